package dev.assay.grader.report.sections;

import static dev.assay.grader.report.console.Table.Trait.NOT_IN_TERMINAL;
import static dev.assay.grader.report.console.Table.Trait.TERMINAL_ONLY;
import static dev.assay.grader.report.console.Table.Trait.UNTITLED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.Text;
import java.util.List;

/** One suite's table: each solution's verdict, and how near it came to the limits. */
public final class SolutionTable {
    static final Limit ROWS = new Limit(Limit.ALL, 100, Limit.ALL);

    private static final int GAUGE_WIDTH = 6;
    private static final int COLUMNS_FOR_GAUGES = 100;
    private static final double NEAR = 0.8;

    private final Document out;
    private final SuiteView suite;
    private final Table table = new Table(List.of(
            Column.left("Verdict"),
            Column.text("Solution", 48),
            Column.right("Passed"),
            Column.right("Score", NOT_IN_TERMINAL),
            Column.left("", TERMINAL_ONLY),
            Column.right("Time"),
            Column.right("Of limit", UNTITLED),
            Column.text("Slowest case", 32),
            Column.left("", TERMINAL_ONLY),
            Column.right("Memory"),
            Column.right("Of limit", UNTITLED)));

    private SolutionTable(SuiteView suite, Document out) {
        this.out = out;
        this.suite = suite;
    }

    public static void write(SuiteView suite, Document out) {
        SolutionTable rows = new SolutionTable(suite, out);
        for (SolutionView solution : out.first(suite.solutions(), ROWS)) {
            rows.add(solution);
        }
        out.heading(heading(suite));
        out.table(rows.table, suite.solutions().size() - rows.table.rows().size());
        out.gap();
    }

    private void add(SolutionView solution) {
        CaseResult slowest = solution.slowestCase();
        Verdict verdict = solution.verdict();
        // The terminal has the scores and the expectations in tables of their own.
        boolean terminal = out.screen() != null;
        String expected = terminal ? null : solution.expectationStatus();
        String sign = verdict == Verdict.AC ? "✓ " : verdict == Verdict.SKIPPED ? "– " : "✗ ";
        Line label = expected == null
                ? Line.of(Style.of(verdict), sign + verdict)
                : Line.of(Style.of(verdict), verdict.name()).add(", " + expected);
        Line name = Line.code(solution.name());
        Line score = Line.of(terminal ? "" : solution.scoreText());
        Line passed = Line.of(solution.passed() + "/" + solution.cases());
        if (slowest == null) {
            // In a file it would stand under the title of the time, and the failures are listed elsewhere.
            table.add(
                    label, name, passed, score, Line.of(Style.DIM, terminal ? solution.briefMessage() : Numbers.NONE));
            return;
        }
        double cpu = requireNonNull(slowest.cpuSeconds());
        long memory = requireNonNullElse(solution.peakMemoryBytes(), -1L);
        double timeLimit = suite.timeLimitSeconds(solution, slowest.caseName());
        double timeShare = timeLimit > 0 ? cpu / timeLimit : -1;
        long memoryLimit = memoryLimitAt(solution, memory);
        double memoryShare = memory >= 0 && memoryLimit > 0 ? (double) memory / (double) memoryLimit : -1;
        table.add(
                label,
                name,
                passed,
                score,
                gauge(timeShare),
                Line.of(Numbers.time(cpu)),
                percent(timeShare),
                Line.code(slowest.caseName()),
                gauge(memoryShare),
                Line.of(memory < 0 ? "" : Numbers.size(memory)),
                percent(memoryShare));
    }

    private static Style styleOf(double share) {
        return share > 1 ? Style.RED : share > NEAR ? Style.YELLOW : Style.DIM;
    }

    private static Line percent(double share) {
        return Line.of(styleOf(share), share < 0 ? "" : Numbers.wholePercent(share));
    }

    private Line gauge(double share) {
        Screen screen = out.screen();
        if (share < 0 || screen == null || !screen.colour() || screen.columns() < COLUMNS_FOR_GAUGES) {
            return new Line();
        }
        int filled = (int) Math.min(GAUGE_WIDTH, Math.round(share * GAUGE_WIDTH));
        return Line.of(share > NEAR ? styleOf(share) : Style.GREEN, "━".repeat(filled))
                .add(Style.DIM, "─".repeat(GAUGE_WIDTH - filled));
    }

    /** The limit of the case on which the solution reached its peak. */
    private long memoryLimitAt(SolutionView solution, long peak) {
        for (CaseResult result : solution.results()) {
            if (requireNonNullElse(result.peakMemoryBytes(), -1L) == peak) {
                return suite.memoryLimitBytes(result.caseName());
            }
        }
        return suite.memoryLimitBytes();
    }

    public static Line heading(SuiteView suite) {
        Line heading = Line.code(Style.BOLD, suite.name());
        SuiteInfo info = suite.info();
        if (info != null) {
            heading.add(
                    Style.DIM,
                    "  " + Text.count(info.cases().size(), "case") + " · " + Numbers.time(info.timeLimitSeconds())
                            + " · " + Numbers.size(info.memoryLimitBytes()) + " · " + info.judging());
        }
        return heading;
    }
}
