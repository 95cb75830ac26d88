package dev.assay.grader.batch;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.process.Launch;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import java.util.List;

/**
 * A job whose solution has been built.
 *
 * @param identity the journal's digest of all but the case
 */
record BuiltJob(
        GradingJob job,
        ResultCollector collector,
        CaseJudge caseJudge,
        Program program,
        Launch launch,
        String identity,
        DuplicateRunCache shared) {
    List<TestCase> cases() {
        return job.suite().cases();
    }

    /**
     * Whether a case may be part of a series: several runs in a row that are judged afterwards. A command may not,
     * since its runs can have side effects.
     */
    boolean allowsSeries(int index) {
        Suite suite = job.suite();
        TestCase.CaseConfig caseConfig = cases().get(index).caseConfig();
        return launch.sandboxPaths() != null
                && job.skipRule() == null
                && suite.settings().get(Setting.OUTPUT_FILE).isEmpty()
                && !suite.checkerConfig().hasJuryPrograms()
                && caseConfig.shared() == null
                && caseConfig.args().isEmpty()
                && caseConfig.files() == null
                && caseConfig.limits().isEmpty()
                && cases().get(index).hasInput();
    }
}
