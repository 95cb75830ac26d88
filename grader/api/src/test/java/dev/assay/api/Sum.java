package dev.assay.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;

/** A solution for the tests. It adds two numbers, and is wrong on purpose if the first is 13. */
public final class Sum {
    private Sum() {}

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long first = in.nextLong();
        if (first < 0) {
            System.out.println(new long[1 << 26].length);
        }
        System.out.println(first + in.nextLong() + (first == 13 ? 1 : 0));
    }

    /** Writes a suite in {@code home}, with one case for each first number, and returns a request for it. */
    public static Request suite(Path home, long... firsts) throws IOException {
        Path suite = Files.createDirectories(home.resolve("sum"));
        for (int i = 1; i <= firsts.length; i++) {
            Files.writeString(suite.resolve(i + ".in"), firsts[i - 1] + " 2\n");
            Files.writeString(suite.resolve(i + ".ans"), firsts[i - 1] + 2 + "\n");
        }
        return Request.of(Path.of("sum"))
                .directory(home)
                .environment("ASSAY_CACHE", home.resolve("cache").toString());
    }
}
