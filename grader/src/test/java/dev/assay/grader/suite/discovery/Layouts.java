package dev.assay.grader.suite.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds trees of files for tests, and describes what is found in them. */
final class Layouts {
    private Layouts() {}

    /** Makes files that hold their own names. {@code name>target} is a link. */
    static Path make(Path root, String... files) throws IOException {
        for (String file : files) {
            String[] parts = file.split(">", -1);
            Path path = root.resolve(FileNames.path(parts[0]));
            Files.createDirectories(path.getParent());
            if (parts.length > 1) {
                Files.createSymbolicLink(path, Path.of(parts[1]));
            } else {
                Files.writeString(path, file.endsWith(".yaml") ? "" : file);
            }
        }
        return root;
    }

    static Path zip(Path zip, String... files) throws IOException {
        Files.createDirectories(zip.getParent());
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (String file : files) {
                out.putNextEntry(new ZipEntry(file));
                out.write(file.getBytes(UTF_8));
            }
        }
        return zip;
    }

    /** Each case as {@code name=input+answer}, from what the files hold. */
    static List<String> cases(Suite suite) throws IOException {
        List<String> cases = new ArrayList<>();
        for (TestCase test : suite.cases()) {
            cases.add(test.name() + "=" + Files.readString(test.input()) + "+" + Files.readString(test.answer()));
        }
        return cases;
    }

    /** Like {@code A[1 2] B[1]}. */
    static String outline(List<Suite> suites) {
        return suites.stream()
                .map(suite -> suite.name()
                        + suite.cases().stream().map(TestCase::name).collect(Collectors.joining(" ", "[", "]")))
                .collect(Collectors.joining(" "));
    }

    static List<String> findings(Suite suite) {
        return suite.findings().stream()
                .map(finding -> finding.severity().label() + ":" + finding.code() + ":" + finding.path())
                .toList();
    }

    static Supplier<Path> temp(Path directory) {
        return () -> directory.resolve(".unpacked-" + FileTrees.uniqueName());
    }
}
