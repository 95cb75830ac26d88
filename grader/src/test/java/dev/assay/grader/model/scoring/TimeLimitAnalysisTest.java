package dev.assay.grader.model.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.contest.validate.ReferenceRun;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.SuiteInfoCaseInfoBuilder;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.suite.Expectations;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeLimitAnalysisTest {
    private static final Validation.TimeRule NEW_FORMAT = new Validation.TimeRule(2, 1, 2, 1.5, true);

    @ParameterizedTest
    @CsvSource({"0.001, 5, 1, 1", "0.2, 5, 1, 1", "0.21, 5, 1, 2", "0.3, 2, 0.25, 0.75", "0, 2, 0.5, 0.5"})
    void aLimitIsRoundedUp(double slowest, double multiplier, double resolution, double limit) {
        assertThat(TimeLimitAnalysis.limitFor(slowest, new Validation.TimeRule(multiplier, resolution, 2, 2, false)))
                .isEqualTo(limit);
    }

    @ParameterizedTest
    @CsvSource({
        "0.5, 1.5, 1, false, ''",
        "0.6, 1.5, 1, false, time-limit-tight",
        "0.5, 1.2, 1, false, time-limit-loose",
        "0.5, 1.2, 1, true, no-time-limit-fits",
        "1.5, 4.6, 3, false, ''",
        "1.6, 4.4, 3, false, time-limit-tight time-limit-loose"
    })
    void timesNearTheLimitAreFlagged(double right, double slow, double factor, boolean inferred, String codes) {
        SuiteInfo suite = new SuiteInfo(
                        "s",
                        "s",
                        1,
                        0,
                        0,
                        "",
                        List.of(SuiteInfoCaseInfoBuilder.builder().name("1").build()),
                        null,
                        null,
                        null)
                .with(new Validation(false, NEW_FORMAT, inferred, null, null, List.of(), List.of(), List.of()));
        List<ExpectationFindings.Run> runs =
                List.of(run("accepted", right, factor), run("time_limit_exceeded", slow, factor));
        Validation validation = new Validation(
                false,
                NEW_FORMAT,
                inferred,
                TimeLimitAnalysis.slowestRight(suite, runs),
                TimeLimitAnalysis.fastestTooSlow(suite, runs, 1.5),
                List.of(),
                List.of(),
                List.of());

        assertThat(TimeLimitAnalysis.findings(suite, validation).stream()
                        .map(Finding::code)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(codes);
    }

    private static ExpectationFindings.Run run(String folder, double seconds, double limit) {
        CaseResult raw =
                new CaseResult("s", folder, "1", Verdict.AC, seconds, seconds, null, null, null, Set.of(), null, null);
        return new ExpectationFindings.Run(
                SolutionResult.planned("s", folder, null, limit, null, null),
                new Expectation(folder, List.of(Expectations.ofFolder(folder)), null),
                List.of(ReferenceRun.underLimit(raw, limit)));
    }
}
