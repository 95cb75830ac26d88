package dev.assay.grader.batch;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.process.Launch;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import java.util.List;

/**
 * An entry whose solution has been built.
 *
 * @param identity the journal's digest of all but the case
 */
record BuiltJob(
        GradingJob entry,
        ResultCollector collector,
        CaseJudge caseJudge,
        Program program,
        Launch launch,
        String identity,
        DuplicateRunCache shared) {
    List<TestCase> cases() {
        return entry.suite().cases();
    }

    /** Whether a case may run in a series, unjudged until later ones have run. A command's runs may have side effects. */
    boolean allowsSeries(int index) {
        Suite suite = entry.suite();
        TestCase.CaseConfig caseConfig = cases().get(index).caseConfig();
        return launch.view() != null
                && entry.skipRule() == null
                && suite.settings().get(Setting.OUTPUT_FILE).isEmpty()
                && !suite.judging().hasTools()
                && caseConfig.shared() == null
                && caseConfig.args().isEmpty();
    }
}
