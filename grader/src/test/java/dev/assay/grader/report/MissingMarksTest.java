package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SolutionResultBuilder;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.SuiteInfoCaseInfoBuilder;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.SolutionScorer;
import dev.assay.grader.report.view.Gradebook;
import java.util.List;
import org.junit.jupiter.api.Test;

class MissingMarksTest {
    @Test
    void aJudgeErrorLeavesNoScore() {
        SuiteInfo suite = new SuiteInfo(
                "sum",
                "sum",
                1,
                1,
                1,
                "",
                List.of(SuiteInfoCaseInfoBuilder.builder().name("1").build()),
                null,
                null,
                null);
        SolutionResult planned = SolutionResult.planned("sum", "ann.py", "python", 1, null, null);
        CaseResult failed = CaseResult.notRun("sum", "ann.py", "1", Verdict.JE, "the disk is full");
        assertThat(SolutionScorer.of(suite, planned, List.of(failed)).score()).isNull();
    }

    @Test
    void aSolutionThatWasInterruptedHasNoMark() {
        SolutionResult row = SolutionResultBuilder.builder()
                .suite("sum")
                .solution("ann.py")
                .verdict(Verdict.WA)
                .score(25.0)
                .maxScore(100)
                .passed(1)
                .cases(4)
                .language("python")
                .timeLimitSeconds(1)
                .build();
        assertThat(Gradebook.lacksMark(row, 2)).isTrue();
        assertThat(Gradebook.lacksMark(row, 4)).isFalse();
    }
}
