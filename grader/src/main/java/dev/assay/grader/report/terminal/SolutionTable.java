package dev.assay.grader.report.terminal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.console.Table;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.Text;

/** One suite's table: each solution's verdict, and how near it came to the limits. */
final class SolutionTable {
    private static final int GAUGE_WIDTH = 6;
    private static final int COLUMNS_FOR_GAUGES = 100;
    private static final double NEAR = 0.8;

    private final Screen screen;
    private final SuiteView suite;
    private final Table table =
            new Table("<<><>><<>>", "Verdict", "Solution", "Passed", "", "Time", "", "Slowest case", "", "Memory", "");

    SolutionTable(Screen screen, SuiteView suite) {
        this.screen = screen;
        this.suite = suite;
    }

    void print() {
        screen.print(heading(suite));
        for (SolutionView solution : suite.solutions()) {
            add(solution);
        }
        table.print(screen);
        screen.blank();
        if (suite.scoring() != null) {
            GroupTable.print(screen, suite);
        }
    }

    private void add(SolutionView solution) {
        CaseResult slowest = solution.slowestCase();
        Verdict verdict = solution.verdict();
        Line label = Line.of(
                Style.of(verdict), (verdict == Verdict.AC ? "✓ " : verdict == Verdict.SKIPPED ? "– " : "✗ ") + verdict);
        Line name = Line.of(Text.shorten(solution.name(), 48));
        Line passed = Line.of(solution.passed() + "/" + solution.cases());
        if (slowest == null) {
            String why = requireNonNullElse(solution.message(), "")
                    .lines()
                    .findFirst()
                    .orElse("");
            table.add(label, name, passed, Line.of(Style.DIM, verdict == Verdict.CE ? why.split(": ")[0] : why));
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
                gauge(timeShare),
                Line.of(Numbers.time(cpu)),
                percent(timeShare),
                Line.of(Text.shorten(slowest.caseName(), 32)),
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
        if (share < 0 || !screen.colour() || screen.columns() < COLUMNS_FOR_GAUGES) {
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

    static Line heading(SuiteView suite) {
        Line heading = Line.of(Style.BOLD, suite.name());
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
