package dev.assay.bench.testdata;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes both suites' {@code input.txt} and {@code expected.txt} files. It touches no other file and deletes none. */
public final class Generate {
    private Generate() {}

    public static void main(String[] args) {
        if (args.length != 1 || args[0].startsWith("-")) {
            System.err.println("Usage: java -cp benchmarks.jar " + Generate.class.getName() + " DIRECTORY");
            System.exit(2);
        }
        try {
            System.out.println("Wrote " + writeSuites(Path.of(args[0])) + " cases under " + args[0]);
        } catch (IOException e) {
            System.err.println(
                    "Cannot write the suites: " + e.getMessage() + ". Name a directory that you can write to.");
            System.exit(2);
        }
    }

    static int writeSuites(Path root) throws IOException {
        return write(root.resolve("bunny"), BunnyCases.all()) + write(root.resolve("dots-and-boxes"), DotsCases.all());
    }

    private static int write(Path suite, List<TestCase> cases) throws IOException {
        for (TestCase testCase : cases) {
            Path directory = Files.createDirectories(suite.resolve(testCase.name()));
            Files.writeString(directory.resolve("input.txt"), testCase.input());
            Files.writeString(directory.resolve("expected.txt"), testCase.expected());
        }
        return cases.size();
    }
}
