package dev.assay.grader.run.batch;

import dev.assay.grader.judge.CaseRunner;
import dev.assay.grader.suite.TestCase;
import java.util.List;

/**
 * A job whose solution has been built.
 *
 * @param identity the journal's digest of all but the case
 */
record BuiltJob(
        GradingJob job, ResultCollector collector, CaseRunner runner, String identity, DuplicateRunCache shared) {
    List<TestCase> cases() {
        return job.suite().cases();
    }

    /** Whether a case may run ahead in a series. One that may yet be skipped, or that shares its run, may not. */
    boolean allowsSeries(int index) {
        TestCase test = cases().get(index);
        return job.skipRule() == null && test.caseConfig().shared() == null && runner.allowsSeries(test);
    }
}
