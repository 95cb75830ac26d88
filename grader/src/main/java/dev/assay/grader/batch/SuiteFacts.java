package dev.assay.grader.batch;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes suites for the results model. */
public final class SuiteFacts {
    private static final int INPUT_START = 300;
    private static final int INPUTS_SHOWN = 2000;

    private SuiteFacts() {}

    /**
     * @param results the suite's, so that the inputs of its failures are kept however many cases it has
     * @param withInputs whether to look at the inputs, which only report files show
     */
    public static SuiteInfo of(Suite suite, CaseJudge caseJudge, List<CaseResult> results, boolean withInputs) {
        Set<String> failed = new HashSet<>();
        for (CaseResult result : withInputs ? results : List.<CaseResult>of()) {
            if (result.detail() != null || (result.verdict().isFailure() && failed.size() < INPUTS_SHOWN)) {
                failed.add(result.caseName());
            }
        }
        List<SuiteInfo.CaseInfo> cases = new ArrayList<>(suite.cases().size());
        for (TestCase test : suite.cases()) {
            boolean shown = suite.cases().size() <= INPUTS_SHOWN / 2 || failed.contains(test.name());
            cases.add(withInputs ? describe(test, shown) : of(test, null, null));
        }
        Settings settings = suite.settings();
        return new SuiteInfo(
                suite.name(),
                suite.origin().toString(),
                Units.seconds(settings.timeLimit()),
                settings.memoryLimitBytes(),
                settings.outputLimitBytes(),
                caseJudge.describe(),
                cases,
                suite.rules().scoring(),
                null);
    }

    static SuiteInfo.CaseInfo of(TestCase test, @Nullable Long inputBytes, @Nullable String inputStart) {
        return new SuiteInfo.CaseInfo(
                test.name(),
                inputBytes,
                inputStart,
                test.caseConfig().group(),
                test.caseConfig().points(),
                test.caseConfig().shared());
    }

    private static SuiteInfo.CaseInfo describe(TestCase test, boolean shown) {
        try {
            byte[] start = shown ? ByteSource.of(test.input()).head(INPUT_START) : null;
            return of(test, Files.size(test.input()), start == null ? null : Text.decode(start, 0, start.length));
        } catch (IOException e) {
            return of(test, null, null); // Its run has reported that.
        }
    }
}
