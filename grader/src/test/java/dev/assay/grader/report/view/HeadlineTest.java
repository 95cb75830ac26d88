package dev.assay.grader.report.view;

import static dev.assay.grader.model.SampleRows.result;
import static dev.assay.grader.model.SampleRows.solution;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeadlineTest {
    @Test
    void aSolutionThatWasNotRunInFullIsNotSaidToHaveFailed() {
        Results results = SampleResults.run("grade")
                .set("complete", false)
                .set("results", List.of(result("a.c", "1", Verdict.AC, 0.1), result("b.c", "1", Verdict.WA, 0.1)))
                .set(
                        "solutions",
                        List.of(
                                solution("a.c", Verdict.SKIPPED, 1, 2),
                                solution("b.c", Verdict.WA, 0, 2),
                                solution("c.c", Verdict.SKIPPED, 0, 2)))
                .build();

        assertThat(Headline.of(ReportModel.of(results, List.of())))
                .isEqualTo("Incomplete run: 1 of 3 solutions failed, 2 of 3 solutions not run in full");
    }
}
