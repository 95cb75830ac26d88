package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.SolutionScorer;
import dev.assay.grader.report.view.Gradebook;
import java.util.List;
import org.junit.jupiter.api.Test;

class MissingMarksTest {
    @Test
    void aJudgeErrorLeavesNoScore() {
        SuiteInfo suite = new SuiteInfo("sum", "sum", 1, 1, 1, "", List.of(new SuiteInfo.CaseInfo("1", null, null)));
        SolutionResult planned = SolutionResult.planned("sum", "ann.py", "python", 1, null, null);
        CaseResult failed = CaseResult.notRun("sum", "ann.py", "1", Verdict.JE, "the disk is full");
        assertThat(SolutionScorer.of(suite, planned, List.of(failed)).score()).isNull();
    }

    @Test
    void aSolutionThatWasInterruptedHasNoMark() {
        SolutionResult row = new SolutionResult("sum", "ann.py", Verdict.WA, 25.0, 100, 1, 4, "python", 1, null, null);
        assertThat(Gradebook.lacksMark(row, 2)).isTrue();
        assertThat(Gradebook.lacksMark(row, 4)).isFalse();
    }
}
