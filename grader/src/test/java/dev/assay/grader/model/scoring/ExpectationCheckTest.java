package dev.assay.grader.model.scoring;

import static dev.assay.grader.model.SampleRows.result;
import static dev.assay.grader.model.SampleRows.solution;
import static dev.assay.grader.model.SampleRows.suite;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Scoring.Aggregation;
import dev.assay.grader.model.Scoring.Group;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.SuiteInfoCaseInfoBuilder;
import dev.assay.grader.model.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpectationCheckTest {
    private static final SuiteInfo SUITE = suite(
            List.of(
                    SuiteInfoCaseInfoBuilder.builder()
                            .name("easy/1")
                            .group("easy")
                            .points(10.0)
                            .build(),
                    SuiteInfoCaseInfoBuilder.builder()
                            .name("easy/2")
                            .group("easy")
                            .points(20.0)
                            .build()),
            "scoring",
            new Scoring(
                    true,
                    false,
                    List.of(
                            Group.of(Scoring.ROOT, null, Aggregation.SUM, null, List.of()),
                            Group.of("easy", Scoring.ROOT, Aggregation.SUM, null, List.of())),
                    List.of(),
                    List.of()));
    private static final List<CaseResult> RESULTS =
            List.of(result("a.c", "easy/1", Verdict.AC, 0.1), result("a.c", "easy/2", Verdict.WA, 0.1));

    private static ExpectationCheck check(String cases, double low, double high, List<CaseResult> results) {
        Expectation.Rule rule = new Expectation.Rule(
                cases,
                Expectation.ANY,
                List.of(),
                false,
                new Expectation.Score(low, high, false, false),
                null,
                Expectation.Bound.NONE);
        Expectation expectation = new Expectation("partial", List.of(rule), null);
        return ExpectationCheck.of(SUITE, solution("a.c", Verdict.WA, 1, 2, "expectation", expectation), results);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "easy   | 10 | 10 | ''",
                "easy   | 20 | 30 | scores 10 on easy, and should score 20 to 30",
                "easy/1 | 10 | 10 | ''",
                "easy/* | 10 | 10 | scores 0 on easy/2, and should score 10"
            })
    void aScoreIsDemandedOfEachGroupOrCaseThatThePatternNames(String cases, double low, double high, String reason) {
        ExpectationCheck check = check(cases, low, high, RESULTS);

        assertThat(check.reason()).isEqualTo(reason);
        assertThat(check.met()).isEqualTo(reason.isEmpty());
    }

    @Test
    void aScoreIsNotJudgedWhileACaseHasNoResult() {
        assertThat(check("easy", 20, 30, RESULTS.subList(0, 1)).met()).isNull();
    }
}
