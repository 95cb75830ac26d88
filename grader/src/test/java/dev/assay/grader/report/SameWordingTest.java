package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.report.view.ReportModel;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The terminal and the report files describe one run in the same words. */
class SameWordingTest {
    private static String terminal(Results results) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TerminalReport.print(results, Screen.plain(new PrintStream(out, true, UTF_8)), false);
        return out.toString(UTF_8);
    }

    @Test
    void oneComparisonReadsTheSameInEveryFormat() {
        Comparison slower = RecordBuilder.from(SampleRows.comparison("sort", Comparison.Status.REGRESSION, 2.3, 0.1))
                .set("metric", "wall")
                .set("oldValue", 0.0004)
                .set("newValue", 0.00092)
                .set("threshold", 0.125)
                .build();
        Results results =
                SampleResults.run("bench").set("comparisons", List.of(slower)).build();

        assertThat(List.of(
                        terminal(results),
                        Rendered.as(ReportFormat.MARKDOWN, results),
                        Rendered.as(ReportFormat.JUNIT, results),
                        Rendered.as(ReportFormat.HTML, results)))
                .allSatisfy(report -> assertThat(report)
                        .contains("wall time", "400 µs", "920 µs", "2.3× slower", "2.2× to 2.4× slower", "12.5%"));
    }

    @Test
    void aLikelyRegressionFailsAndEveryFormatSaysThatItIsUndecided() {
        Comparison likely = SampleRows.comparison("sort", Comparison.Status.REGRESSION, 1.3, 0.1)
                .undecided("it was not steady");
        Results results =
                SampleResults.run("bench").set("comparisons", List.of(likely)).build();
        ByteArrayOutputStream annotations = new ByteArrayOutputStream();
        GitHubActions.annotate(ReportModel.of(results, List.of()), "", new PrintStream(annotations, true, UTF_8));

        assertThat(likely.status()).isEqualTo(Comparison.Status.INCONCLUSIVE);
        assertThat(ExitCode.of(results)).isEqualTo(ExitCode.FAILED);
        assertThat(terminal(results)).contains("undecided, likely regression", "✗ 1 likely regression (undecided)");
        assertThat(Rendered.as(ReportFormat.MARKDOWN, results)).contains("❌", "Undecided, but probably worse");
        assertThat(Rendered.as(ReportFormat.JUNIT, results)).contains("<failure", "undecided, likely regression");
        assertThat(Rendered.as(ReportFormat.HTML, results)).contains("Undecided, but probably worse");
        assertThat(annotations.toString(UTF_8)).startsWith("::error ").contains("undecided, likely regression");
    }

    @Test
    void theTerminalEndsWithTheTitleOfTheOtherReports() {
        Results withoutSummaries = SampleResults.run("grade")
                .set("results", SampleResults.graded().results())
                .build();
        for (Results results : List.of(SampleResults.graded(), SampleResults.gated(), withoutSummaries)) {
            String title = Rendered.as(ReportFormat.MARKDOWN, results)
                    .lines()
                    .findFirst()
                    .orElseThrow();

            assertThat(terminal(results).lines().toList()).last().asString().startsWith(title.replace("## ❌", "✗"));
        }
    }
}
