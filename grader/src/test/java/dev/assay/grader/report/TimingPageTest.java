package dev.assay.grader.report;

import static dev.assay.grader.report.SampleBenchmarks.change;
import static dev.assay.grader.report.SampleBenchmarks.score;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Results;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;

/** The page of one run of benchmarks, and of a comparison. */
class TimingPageTest extends BrowserTestBase {
    private static void sortBy(String section, String title) {
        browser.strings(
                "[...document.querySelectorAll(arguments[0] + ' th button')].find(b => b.textContent === arguments[1]).click(); return [];",
                section,
                title);
    }

    @Test
    void oneRunHasOneChartWithANamedLineForEachMethod() throws IOException {
        open(SampleBenchmarks.sorts());
        assertThat(browser.texts(".chart")).hasSize(1);
        assertThat(browser.texts(".chart .wide text")).contains("ours", "theirs", "square", "flat");
        browser.phone();
        assertThat(browser.scrollsSideways()).isFalse();
        assertThat(browser.style(".chart .narrow", "display")).isEqualTo("block");
    }

    @Test
    void everyClassGetsItsChartEvenOfTwoValuesAndEveryRowItsAddress() throws IOException {
        open(SampleBenchmarks.run(IntStream.range(0, 140)
                .mapToObj(i -> score("C" + i / 2 + ".m", "n=" + (1 + i % 2), 5, "ns/op"))
                .toList()));
        assertThat(browser.texts(".chart")).hasSize(70);
        click(".part tr.item:last-child a");
        browser.reload();
        assertThat(browser.texts("tr.linked td:first-child")).containsExactly("2");
    }

    @Test
    void rowsAreShortAndTheHeadingStaysAndTheAddressKeepsTheView() throws IOException {
        open(SampleBenchmarks.compared(131));
        assertThat(find("#comparisons .item").getRect().getHeight()).isLessThan(45);
        assertThat(browser.shownTexts("main").get(0)).containsOnlyOnce("org.example.collections.bench");
        assertThat(browser.texts("#comparisons .group-name")).contains("Class0", "Class1");
        find("#comparisons input").sendKeys("size=10");
        sortBy("#comparisons", "Benchmark");
        sortBy("#comparisons", "Benchmark");
        List<String> names = browser.texts("#comparisons .item .name");
        assertThat(names).isNotEmpty().allMatch(name -> name.contains("size=10)"));
        click("#comparisons .item:last-child .opener");
        assertThat(browser.inView("#comparisons thead")).isTrue();
        // The address changes at most eight times a second.
        browser.driver.executeAsyncScript(
                "const done = arguments[0]; const poll = () => location.hash.startsWith('#comparison:') ? done() : setTimeout(poll, 20); poll();");

        browser.reload();

        assertThat(browser.texts("#comparisons .item .name")).isEqualTo(names);
        assertThat(browser.texts("#comparisons .linked .name")).containsExactly(names.get(names.size() - 1));
    }

    @Test
    void measurementsSortAndScaleByTheirUnitsAndHaveAddresses() throws IOException {
        open(SampleBenchmarks.run(List.of(score("A.quick", "", 898, "ns/op"), score("A.slow", "", 4.99, "ms/op"))));
        sortBy("#measurements", "Value");
        assertThat(browser.texts("#measurements td.number b")).containsExactly("4.99 ms/op", "898 ns/op");
        assertThat(
                        browser.strings(
                                "return [...document.querySelectorAll('#measurements .amount')].map(bar => bar.getAttribute('width'))"))
                .containsExactly("96.60%", "0.02%");
        click("#measurements .item:last-child .opener");
        browser.reload();
        assertThat(browser.texts("#measurements .linked b")).containsExactly("898 ns/op");
    }

    @Test
    void realChangesSortFirstAndAnUnknownIntervalLooksUncertain() throws IOException {
        Results results = SampleBenchmarks.compared(List.of(
                change("A.tiny", Status.UNCHANGED, 1.415, "metric", "allocation", "unit", "B/op", "noiseFloor", 1.0),
                change("A.slower", Status.REGRESSION, 1.2),
                change("A.faster", Status.IMPROVEMENT, 0.5),
                change("A.vague", Status.INCONCLUSIVE, 3, "low", null, "high", null)));
        open(results);
        sortBy("#comparisons", "Change");
        assertThat(browser.texts("#comparisons .item .name"))
                .containsExactly("A.faster score", "A.slower score", "A.vague score", "A.tiny allocation");
        assertThat(browser.texts("#comparisons .interval.uncertain")).hasSize(1);
        assertThat(browser.style("#comparisons .interval.uncertain", "stroke-dasharray"))
                .isNotEqualTo("none");
        assertThat(Rendered.as(ReportFormat.MARKDOWN, results)).contains("| 1.42× more |");

        open(SampleBenchmarks.run(
                List.of(score("A.m", "", 50, "ns/op").withLow(12.4).withHigh(1e15))));
        assertThat(browser.texts("#measurements td")).contains("too wide to tell");
    }

    @Test
    void aPhoneShowsTheWholeSentenceOfWhatWon() throws IOException {
        browser.phone();
        open(SampleBenchmarks.run(IntStream.range(0, 8)
                .mapToObj(i -> score("Class" + i / 4 + ".aMethodWithAVeryLongAndTellingName" + i, "", 1 + i, "ns/op"))
                .toList()));
        assertThat(browser.texts(".group .what").get(0)).contains("4.0× faster");
        assertThat(
                        browser.strings(
                                "const text = document.querySelector('.group .what'); return [String(text.scrollHeight <= text.clientHeight)]"))
                .containsExactly("true");
    }

    @Test
    void aGainComesFirstAndAPhoneShowsItsMethodAndFigures() throws IOException {
        browser.phone();
        open(SampleBenchmarks.compared(List.of(
                change("Lists.other", Status.INCONCLUSIVE, 1.001, "low", 0.9, "high", 1.1),
                change(
                        "CharSequenceUtilsBenchmark.benchmarkToCharArrayCurrent(charSequenceType=StringBuilder, length=1000)",
                        Status.IMPROVEMENT,
                        1 / 22.0))));
        assertThat(browser.texts(".opening.good h1").get(0)).startsWith("1 improvement (22× faster)");
        assertThat(browser.texts(".group .what").get(0))
                .startsWith(
                        "CharSequenceUtilsBenchmark.benchmarkToCharArrayCurrent(charSequenceType=StringBuilder, length=1000) 0.500 ns/op → ");
        assertThat(
                        browser.strings(
                                "const text = document.querySelector('.group .what'); return [String(text.scrollHeight <= text.clientHeight)]"))
                .containsExactly("true");
        assertThat(browser.scrollsSideways()).isFalse();
    }

    @Test
    void aThroughputsDropHasOneFigureAndNearbyStepsDoNotOverprint() throws IOException {
        List<Results> runs = IntStream.range(0, 40)
                .mapToObj(i ->
                        SampleBenchmarks.run(List.of(score("A.m", "", i < 18 ? 8e8 : i < 22 ? 4e8 : 1e8, "ops/s"))))
                .toList();
        browser.open(Rendered.as(ReportFormat.HTML, runs.get(39), runs.subList(0, 39)));
        assertThat(browser.texts("#trends text.step")).containsExactly("4.0× slower");
        assertThat(browser.shownTexts("#trends figure").get(0))
                .contains("2.0× slower", "now 100M ops/s (8.0× slower since")
                .doesNotContain("%");
    }

    @Test
    void aFittedLineThatLeavesItsPlotStaysStraight() throws IOException {
        StringBuilder script = new StringBuilder();
        for (String name : List.of("dom", "format", "chart")) {
            script.append(IOUtils.resourceToString("/dev/assay/grader/report/html/" + name + ".js", UTF_8));
        }
        browser.open("<!DOCTYPE html><title>Plot</title>");
        assertThat(browser.strings(script + """
                const axis = makeScale(1, 100, Math.log, [], String);
                const plot = new Plot('', axis, axis, 100);
                plot.line('fit', [[1, 1], [10, 100], [100, 10000]]);
                return [plot.canvas.querySelector('.fit').getAttribute('d')];
                """)).containsExactly("M0.00 100.0L50.00 0.0L100.00 -100.0");
    }
}
