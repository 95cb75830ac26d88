package dev.assay.grader.generate;

import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Starts the cache keys of work on a case. */
final class CaseKeys {
    private CaseKeys() {}

    /** A digest of the case's input, files and settings, which does not depend on its name. */
    static Digest of(TestCase test) throws IOException {
        TestCase.CaseConfig config = test.caseConfig();
        Digest digest = new Digest()
                .addContent(test.input())
                .add(config.runSettings().toString())
                .add(new TreeMap<>(config.validatorArgs()).toString());
        Path files = config.files();
        if (files != null) {
            try (Stream<Path> tree = Files.walk(FileTrees.real(files))) {
                for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                    digest.add(file.toString()).addContent(file);
                }
            }
        }
        return digest;
    }
}
