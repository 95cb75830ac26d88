package dev.assay.grader.report;

import static dev.assay.grader.report.SampleBenchmarks.change;
import static dev.assay.grader.report.SampleBenchmarks.score;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Overall;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.model.Unit;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.Incomparable;
import dev.assay.grader.timing.importers.JmhMethod;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the terminal, Markdown and the charts' files say of one run of benchmarks, and of a comparison. */
class TimingReportTest {
    private static String markdown(Results results) {
        return Rendered.as(ReportFormat.MARKDOWN, results);
    }

    @Test
    void oneRunSaysWhatWonAndSetsTheMethodsSideBySide() {
        assertThat(markdown(SampleBenchmarks.sorts()))
                .containsOnlyOnce("org.example.collections.bench")
                .contains("`ours` is the fastest at every n: ", "100× faster than `theirs`")
                .contains(
                        "| `ours` | **10.0 ns** | ±1.0% | **fastest** | 24 B |",
                        "| `theirs` | 1.00 µs | ±1.0% | 100× slower |");
    }

    @Test
    void namesEachWinnerAndDoubtsOneWithinTheNoise() {
        assertThat(markdown(SampleBenchmarks.run(List.of(
                        score("A.x", "n=1", 2e8, "ops/s"),
                        score("A.y", "n=1", 1e8, "ops/s"),
                        score("A.x", "n=2", 1e7, "ops/s"),
                        score("A.y", "n=2", 3e7, "ops/s"),
                        score("B.x", "", 100, "ns/op"),
                        score("B.y", "", 101, "ns/op")))))
                .contains("`x` is the fastest at n=1, 2.0× faster than the next; `y` wins at n=2, 3.0× faster.")
                .contains("200M ops/s", "`x` may be the fastest", "The runs cannot tell the first two apart.");
    }

    @Test
    void withoutIntervalsOnlyAClearLeadWins() {
        List<Measurement> all = new ArrayList<>(List.of(
                score("A.near", "", 100, "ns/op"),
                score("A.y", "", 101, "ns/op"),
                score("B.far", "", 100, "ns/op"),
                score("B.y", "", 200, "ns/op")));
        all.replaceAll(one -> one.withLow(null).withHigh(null));
        assertThat(markdown(SampleBenchmarks.run(all))).contains("`near` may be the fastest", "`far` is the fastest");
    }

    @Test
    void theLegendSaysHowTheTimeGrowsAlsoForThroughput() {
        List<Measurement> all = new ArrayList<>();
        for (int n : List.of(10, 100, 1000, 10000)) {
            all.add(score("Rates.square", "n=" + n, 1e9 / n / n, "ops/s"));
            all.add(score("Rates.flat", "n=" + n, 5000, "ops/s"));
        }
        assertThat(ChartFiles.charts(ReportModel.of(SampleBenchmarks.run(all), List.of()))
                        .get(0)
                        .legend())
                .containsExactlyInAnyOrder("square (time ∝ n^2.00 ± 0.00)", "flat");
    }

    @Test
    void noiseIsNotStressedAndDoesNotBuryTheChanges() {
        List<Comparison> rows = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            rows.add(change("A.noisy" + i, Status.INCONCLUSIVE, 1.02, "low", 0.8, "high", 1.3));
        }
        rows.add(change("A.better", Status.IMPROVEMENT, 0.5));
        rows.add(change("A.worse", Status.REGRESSION, 2));
        Results results = SampleBenchmarks.compared(rows);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TerminalReport.print(results, new Screen(new PrintStream(out, true, UTF_8), true, false, 120), false);

        assertThat(out.toString(UTF_8)).containsSubsequence("A.worse", "A.better", "A.noisy0", "30 more inconclusive");
        assertThat(markdown(results))
                .contains("Overall: **no clear change** (geometric mean of 42 benchmarks: 1.019× slower; 99% interval")
                .contains("| 1.020× slower |", "| **2.0× slower** |");
    }

    @Test
    void whatTheBudgetDidNotReachIsCountedAndNotListed() {
        List<Comparison> rows = new ArrayList<>();
        Comparison open = change("A.noisy", Status.INCONCLUSIVE, 1.02).withBasis(Comparison.Basis.SCREENED);
        for (int i = 0; i < 2000; i++) {
            rows.add(open.with()
                    .name("A.late" + i)
                    .basis(null)
                    .pairs(null)
                    .oldValue(null)
                    .newValue(null)
                    .ratio(null)
                    .build());
        }
        rows.add(open);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Screen screen = new Screen(new PrintStream(out, true, UTF_8), true, false, 200);
        TerminalReport.print(SampleBenchmarks.compared(rows), screen, false);

        assertThat(out.toString(UTF_8))
                .containsSubsequence("A.noisy", "and 2000 not run", "1 screened", "1 inconclusive, 2000 not run")
                .doesNotContain("A.late");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            example.com/p.BenchmarkSort/%s/n=%d | BenchmarkSort  | n
            sort/%s/%d                          | sort           | input
            %s/%d/real_time                     | Times by input | input
            My.Sort.%s(N=%d)                    | Sort           | N
            my.sort.%s(n=%d) avgt               | sort           | n
            my.Größe.%s(n=%d) avgt              | Größe          | n
            test_a.py::%s[%d]                   | test_a.py      | case
            """)
    void groupsTheNamesOfOtherHarnesses(String pattern, String title, String parameter) {
        List<Measurement> all = new ArrayList<>();
        for (String method : List.of("quick", "heap")) {
            for (int n : List.of(8, 64)) {
                all.add(SampleRows.measurement(pattern.formatted(method, n), n, "metric", "score", "unit", "ns/op"));
            }
        }
        assertThat(ReportModel.of(SampleBenchmarks.run(all), List.of()).groups().groups())
                .singleElement()
                .satisfies(group -> {
                    assertThat(group.title()).isEqualTo(title);
                    assertThat(group.parameters()).containsExactly(parameter);
                    assertThat(group.methods()).containsExactly("quick", "heap");
                });
    }

    @Test
    void aComparisonOfManyOpensWithTheAnswerAndFitsAScreen() {
        List<Comparison> rows = new ArrayList<>(SampleBenchmarks.compared(131).comparisons());
        for (int i = 0; i < rows.size(); i++) {
            Comparison.Basis basis = i < 10
                    ? Comparison.Basis.MEASURED
                    : i < 30 ? Comparison.Basis.SCREENED : Comparison.Basis.SAME_CODE;
            rows.set(i, rows.get(i).withBasis(basis));
        }
        String whole = markdown(SampleBenchmarks.compared(rows).withUntimedChanges(List.of("a.B.c(int)")));
        String visible = whole.substring(0, whole.indexOf("<details>"));
        assertThat(visible.lines().filter(line -> !line.isEmpty())).hasSizeLessThan(16);
        assertThat(visible)
                .contains("**2.1× slower**", "**20× faster**", "Overall: **1.017× faster** (geometric mean of 131")
                .contains(
                        "10 benchmarks measured, 20 screened, 101 untouched",
                        "No benchmark runs 1 changed method: `a.B.c(int)`");
    }

    @Test
    void theOverallMeanIsOfWallTimeWhereThatWasCompared() {
        assertThat(SampleBenchmarks.compared(List.of(
                                change("A.waits", Status.UNCHANGED, 1, "metric", "cpu", "unit", "s"),
                                change("A.waits", Status.IMPROVEMENT, 0.04, "metric", "wall", "unit", "s"),
                                change("A.computes", Status.UNCHANGED, 1, "metric", "cpu", "unit", "s")))
                        .overall()
                        .ratio())
                .isCloseTo(0.2, within(1e-9));
    }

    @Test
    void aRunThatLeftBenchmarksOutHasNoOverallFigure() {
        Comparison ran = change("A.ran", Status.UNCHANGED, 1);
        Comparison left = Incomparable.NOT_RUN.into(
                new ComparisonId("A.left", null, null, Map.of(), ran.baseline(), ran.candidate())
                        .row("score", Unit.SECONDS, 0.05));

        assertThat(SampleBenchmarks.compared(List.of(ran)).overall()).isNotNull();
        assertThat(SampleBenchmarks.compared(List.of(ran, left)).overall()).isNull();
    }

    @Test
    void theOverallMarginShrinksOnlyWhereErrorsAreIndependent() {
        List<Comparison> rows = new ArrayList<>();
        for (double ratio : List.of(2.0, 8.0, 4.0, 4.0)) {
            rows.add(change("A.m" + rows.size(), Status.REGRESSION, ratio, "low", ratio / 1.21, "high", ratio * 1.21));
        }
        rows.add(change("A.m0", Status.REGRESSION, 100, "metric", "allocation", "unit", "B/op"));
        rows.add(change("A.m0:p0.99", Status.REGRESSION, 100));
        Overall paired = SampleBenchmarks.compared(rows).overall();
        assertThat(paired.benchmarks()).isEqualTo(4);
        assertThat(paired.ratio()).isCloseTo(4, within(1e-9));
        assertThat(paired.high()).isCloseTo(4 * 1.1, within(1e-9));
        rows.replaceAll(one -> one.withPairs(null));
        assertThat(SampleBenchmarks.compared(rows).overall().high()).isCloseTo(4 * 1.21, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(ints = {80, 120})
    void theTerminalKeepsToItsWidth(int columns) {
        for (Results results : List.of(SampleBenchmarks.sorts(), SampleBenchmarks.compared(131))) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            TerminalReport.print(results, new Screen(new PrintStream(out, true, UTF_8), true, false, columns), false);
            assertThat(out.toString(UTF_8)).contains("× slower");
            assertThat(out.toString(UTF_8).lines())
                    .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(columns));
        }
    }

    @Test
    void eachChartIsAFileThatMarkdownShows(@TempDir Path folder) throws Exception {
        List<Measurement> all = new ArrayList<>(SampleBenchmarks.sorts().measurements());
        for (int i = 0; i < 18; i++) {
            all.add(score("Many.m" + i / 2, "n=" + (1 + i % 2), 1 + i, "ns/op"));
        }
        all.add(score("Kinds.m", "kind=<script>", 1, "ns/op"));
        all.add(score("Kinds.m", "kind=b", 2, "ns/op"));
        Reports reports = Reports.open(Map.of(ReportFormat.MARKDOWN, folder.resolve("notes.md")), Map.of())
                .presented("Release <2>", folder.resolve("my charts"));

        assertThat(reports.write(SampleBenchmarks.run(all), List.of(), System.out))
                .isEmpty();

        assertThat(folder.resolve("my charts").toFile().list())
                .containsExactlyInAnyOrder("Sorts.svg", "Many.svg", "Many+1.svg", "Kinds.svg");
        assertThat(Files.readString(folder.resolve("notes.md")))
                .startsWith("## Release &lt;2&gt;")
                .contains("![Sorts](my%20charts/Sorts.svg)");
        var svg = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("my charts/Kinds.svg").toFile());
        assertThat(svg.getDocumentElement().getTextContent())
                .contains("Release <2> · Kinds", "kind=<script>", "prefers-color-scheme: dark");
    }

    @Test
    void namesGoToTheSidesInOrder() {
        assertThat(markdown(SideNames.rename(SampleBenchmarks.compared(9), List.of("3.17", "3.18"))))
                .contains("`3.17` → `3.18`");
    }

    @Test
    void aNameMergesNoSidesAndOneTooManyIsKnown() {
        Results results = SampleBenchmarks.compared(9);
        String taken = results.comparisons().get(0).candidate();
        assertThat(markdown(SideNames.rename(results, List.of(taken))))
                .contains("`" + taken + "` → `" + taken + " (2)`");
        assertThat(SideNames.surplus(results, List.of("a", "b", "c"))).containsExactly("c");
    }

    @Test
    void theMethodHasTheFlagsButNoPropertysValue() {
        JmhMethod method = new JmhMethod();
        method.add("3", "5", "1 s", "4", "200 ms");
        method.addFlags(List.of("-Xmx1g", "-Dpassword=secret"));
        Results run = SampleBenchmarks.sorts()
                .withEnvironment(Environment.UNKNOWN.withMethod(method.lines()).withJava("VM 17"));
        assertThat(markdown(run))
                .contains(
                        "forks: 3 · warm-up: 5 × 1 s · iterations: 4 × 200 ms · JVM flags: -Xmx1g -Dpassword=… · VM 17");
    }
}
