package dev.assay.grader.report;

import static dev.assay.grader.model.SampleCommits.commit;
import static dev.assay.grader.model.SampleCommits.row;
import static dev.assay.grader.model.SampleRows.measurement;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CommitResult.Revision;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleCommits;
import dev.assay.grader.model.SampleResults;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendPageTest extends BrowserTestBase {
    /** Eight runs outside a checkout, which all start in one minute. */
    private static void openRuns(IntFunction<List<Measurement>> measured) throws IOException {
        List<Results> runs = IntStream.range(0, 8)
                .mapToObj(i -> SampleResults.run("bench")
                        .set(
                                "environment",
                                RecordBuilder.from(Environment.UNKNOWN)
                                        .set("startedAt", "2026-03-04T05:06:0" + i + "Z")
                                        .build())
                        .set("measurements", measured.apply(i))
                        .build())
                .toList();
        browser.open(Rendered.as(ReportFormat.HTML, runs.get(7), runs.subList(0, 7)));
    }

    @Test
    void runsOfOneMinuteHaveNamesOfTheirOwn() throws IOException {
        openRuns(i -> List.of(measurement("sort", i < 4 ? 1 : 2)));
        assertThat(browser.texts("#trends .marker title").stream().map(tip -> tip.replaceFirst(": .*", "")))
                .hasSize(8)
                .doesNotHaveDuplicates();
        assertThat(browser.texts("#trends svg text")).contains("run 1", "run 8");
        assertThat(browser.texts("#trends .status")).containsExactly("▲2.0× slower from run 5, 2026-03-04 05:06 UTC");
        assertThat(find("#summary").getText()).contains("run 5", "not paired").doesNotContain("commit");
    }

    @Test
    void aBenchmarkThatTheLastRunsLackIsRemovedAndNotWorse() throws IOException {
        openRuns(i -> i < 6
                ? List.of(measurement("kept", 1), measurement("dropped", i < 3 ? 1 : 2))
                : List.of(measurement("kept", 1)));
        assertThat(browser.texts("#trends figcaption").get(1))
                .contains("dropped", "removed at run 7")
                .doesNotContain("now");
        assertThat(find("#summary").getText()).doesNotContain("dropped", "worsened");
    }

    @Test
    void aStepNamesItsCommitAndSubjectAndFitsAPhone() throws IOException {
        String subject = "<b>Parse</b> numbers " + "very".repeat(30) + " slowly";
        browser.phone();
        open(SampleCommits.history(
                commit("c1", "c0", row("parse", 1.0, 1.0)),
                commit(new Revision("c2", subject, "c1", 2), "c0", 2, row("parse", 2.0, 2.2))));
        assertThat(find("h1").getText())
                .isEqualTo("1 step in 2 commits, 1 worsened trend (1.10× slower since its start)");
        assertThat(browser.texts("#trends .key li").get(0)).contains("1.10× slower from c2", subject);
        click("#trends summary");
        assertThat(browser.texts("#trends tbody tr"))
                .hasSize(3)
                .last()
                .asString()
                .contains("c2", subject, "1.10× slower");
        assertThat(browser.scrollsSideways()).isFalse();
    }
}
