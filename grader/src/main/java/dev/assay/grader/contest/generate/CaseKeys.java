package dev.assay.grader.contest.generate;

import dev.assay.grader.judge.RunKey;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.Digest;
import java.io.IOException;
import java.util.TreeMap;

/** Starts the cache keys of work on a case. */
final class CaseKeys {
    private CaseKeys() {}

    /** A digest of the case's input, files and settings, which does not depend on its name. */
    static Digest of(TestCase test) throws IOException {
        TestCase.CaseConfig config = test.caseConfig();
        return new Digest()
                .addContent(test.input())
                .add(RunKey.ofCase(test.with(config.runSettings())))
                .add(new TreeMap<>(config.validatorArgs()).toString());
    }
}
