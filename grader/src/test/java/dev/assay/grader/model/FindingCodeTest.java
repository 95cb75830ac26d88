package dev.assay.grader.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FindingCodeTest {
    private static final Pattern NAME = Pattern.compile("[\\w-]+");

    /** Only classes that assert something count, so sample data does not. */
    @Test
    void everyCodeIsNamedByATest() throws IOException {
        Set<String> named = new HashSet<>();
        try (Stream<Path> tree = Files.walk(Path.of("src/test/java"))) {
            for (Path file : tree.filter(path -> path.toString().matches(".*(Test|IT)\\.java"))
                    .toList()) {
                NAME.matcher(Files.readString(file)).results().forEach(name -> named.add(name.group()));
            }
        }
        assertThat(Arrays.stream(FindingCode.values())
                        .filter(code -> !named.contains(code.name()) && !named.contains(code.label())))
                .as("codes that no test asserts; add a row for each to FindingCodesTest")
                .isEmpty();
    }
}
