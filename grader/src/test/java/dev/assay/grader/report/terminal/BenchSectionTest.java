package dev.assay.grader.report.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.ComparisonBuilder;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.MeasurementBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.view.ReportModel;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("it changes the default locale")
class BenchSectionTest {
    private static Comparison row(
            String caseName, String metric, double old, double ratio, double margin, Status status) {
        return ComparisonBuilder.builder()
                .name(caseName == null ? "sort (total)" : "sort/" + caseName)
                .suite("sort")
                .caseName(caseName)
                .baseline("a.c")
                .candidate("b.c")
                .metric(metric)
                .unit(metric.equals("cpu") ? "s" : "B")
                .oldValue(old)
                .newValue(old * ratio)
                .ratio(ratio)
                .low(ratio - margin)
                .high(ratio + margin)
                .pairs(12)
                .schedule("duet")
                .threshold(0.05)
                .status(status)
                .note(status == Status.INCONCLUSIVE ? "about 40 pairs would settle it" : null)
                .noiseFloor(metric.equals("cpu") ? 1e-4 : null)
                .build();
    }

    @Test
    void showsWhatChangedAndWhatIsInconclusiveInAnyLocale() {
        List<Comparison> rows = List.of(
                row("small", "cpu", 0.00085, 1.0, 0.08, Status.UNCHANGED),
                row("small", "memory", 2e6, 1.0, 0.01, Status.UNCHANGED),
                row("mid", "cpu", 0.02, 1.02, 0.05, Status.INCONCLUSIVE),
                row("big", "cpu", 1.5, 2.5, 0.1, Status.REGRESSION),
                row(null, "cpu", 1.52, 1.07, 0.01, Status.REGRESSION));
        Measurement total = MeasurementBuilder.builder()
                .name("sort (total)")
                .suite("sort")
                .program("a.c")
                .metric("cpu")
                .unit("s")
                .value(1.52)
                .low(1.5)
                .high(1.54)
                .samples(List.of(1.5, 1.54))
                .build();
        Results results = ResultsBuilder.builder()
                .command("bench")
                .complete(true)
                .environment(Environment.UNKNOWN.withMethod("schedule", "duet, as asked"))
                .comparisons(rows)
                .measurements(List.of(total))
                .build();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            TerminalReport.print(results, new Screen(new PrintStream(out, true, UTF_8), false, false, 140), false);
        } finally {
            Locale.setDefault(usual);
        }

        assertThat(out.toString(UTF_8)).isEqualTo("""
                a.c on sort · 99% intervals
                         CPU time         Runs
                  total    1.52 s  ±1.3%     2

                a.c → b.c on sort · threshold 5%
                                       Old      New         Change  99% interval                                       Pairs
                  small  CPU time   850 µs   850 µs      no change  1.087× faster to 1.080× slower                        12  unchanged (< 100 µs)
                  mid    CPU time  20.0 ms  20.4 ms  1.020× slower  1.031× faster to 1.070× slower      ┊ ━━━━●━━━━       12  inconclusive
                  big    CPU time   1.50 s   3.75 s    2.5× slower  2.4× to 2.6× slower                 ┊   ·   ┊   ▶     12  regression
                  total  CPU time   1.52 s   1.63 s  1.070× slower  1.060× to 1.080× slower             ┊   ·   ┊━●       12  regression
                  and 1 more unchanged (-v shows all)

                Schedule: duet, as asked.
                ? sort/mid, CPU time: about 40 pairs would settle it
                  raise --budget, --runs or --threshold to settle it
                Overall: 1.37× slower (geometric mean of 3 benchmarks; 99% interval 1.32× to 1.41× slower).
                ✗ 2 regressions, 1 inconclusive, 2 unchanged
                """);
    }

    @Test
    void theTotalOfASingleCaseIsNotCountedAgain() {
        List<Comparison> rows = List.of(
                row("only", "cpu", 1.5, 2, 0.1, Status.REGRESSION), row(null, "cpu", 1.5, 2, 0.1, Status.REGRESSION));
        Results results = ResultsBuilder.builder()
                .command("bench")
                .complete(true)
                .environment(Environment.UNKNOWN)
                .comparisons(rows)
                .build();
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        TerminalReport.print(results, Screen.plain(new PrintStream(out, true, UTF_8)), false);

        assertThat(out.toString(UTF_8)).contains("only", "total").endsWith("✗ 1 regression, 0 inconclusive\n");
        assertThat(ReportModel.of(results, List.of()).comparisons(Status.REGRESSION))
                .containsExactly(rows.get(0));
    }
}
