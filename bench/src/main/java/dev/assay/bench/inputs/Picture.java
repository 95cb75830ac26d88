package dev.assay.bench.inputs;

import java.util.Arrays;
import java.util.List;

/** The rows of characters that both problems' inputs are made of. */
final class Picture {
    private Picture() {}

    static List<String> rows(char[][] picture) {
        return Arrays.stream(picture).map(String::new).toList();
    }

    static char[][] characters(List<String> rows) {
        return rows.stream().map(String::toCharArray).toArray(char[][]::new);
    }
}
