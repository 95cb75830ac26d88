package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.stats.AlphaSpending;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the page says about its figures and charts. */
class PageFiguresTest extends BrowserTestBase {
    @Test
    void saysWhyABenchmarkHasTwoFiguresAndStatesTheLevel() throws IOException {
        open(SamplePages.duet(), "#comparison:sort");
        assertThat(browser.shownTexts(".other-figures"))
                .satisfiesExactly(
                        text -> assertThat(text).contains("New can differ from the value in Measurements"),
                        text -> assertThat(text).contains("29.3 ms", "116 pairs", "30.2 ms", "24 runs"),
                        text -> assertThat(text).contains("differ from New", "Runs are not the pairs"));
        String level = Math.round(100 * (1 - AlphaSpending.ALPHA)) + "% interval";
        assertThat(browser.shownTexts("#comparisons th")).contains(level);
        assertThat(browser.shownTexts("#measurements th")).contains(level);
    }

    @Test
    void saysWhyALargeChangeIsUnchanged() throws IOException {
        Comparison tiny = SampleRows.comparison("start", Comparison.Status.UNCHANGED, 1.5, 0.1, "noiseFloor", 0.5);
        open(SampleResults.run("bench").set("comparisons", List.of(tiny)).build(), "#comparison:start");
        assertThat(browser.shownTexts("#comparisons .item").get(0)).contains("1.50× slower < 500 ms", "unchanged");
        assertThat(browser.shownTexts("#comparisons .detail").get(0)).contains("too small to measure");
    }

    @Test
    void explainsNothingWhereFiguresAgreeAndDrawsNoNoise() throws IOException {
        var cases = IntStream.range(0, 12)
                .mapToObj(i -> SampleRows.input("c" + i, 10L << i, ""))
                .toList();
        var results = IntStream.range(0, 12)
                .mapToObj(i -> SampleRows.result("a.c", "c" + i, Verdict.AC, 0.001 * (1 + i * 7 % 3)))
                .toList();
        open(RecordBuilder.from(SampleResults.gated())
                .setAll("suites", List.of(SampleRows.suite(cases)), "results", results)
                .build());
        assertThat(browser.texts("section > h2"))
                .contains("Measurements")
                .anyMatch(title -> title.matches("Time and memory in .+"));
        assertThat(browser.texts(".other-figures, #growth")).isEmpty();
    }
}
