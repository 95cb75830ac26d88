package dev.assay.grader.report.terminal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.console.Table;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One suite's closing table: each solution's verdict, and how near it came to the limits. */
public final class SolutionTable {
    private static final int GAUGE = 6;
    private static final int COLUMNS_FOR_GAUGES = 100;
    private static final double NEAR = 0.8;

    private final Screen screen;
    private final @Nullable SuiteInfo suite;
    private final List<SolutionResult> solutions = new ArrayList<>();
    private final Table table =
            new Table("<<><>><<>>", "Verdict", "Solution", "Passed", "", "Time", "", "Slowest case", "", "Memory", "");

    /** {@code suite} is null if the results do not describe it. */
    public SolutionTable(Screen screen, @Nullable SuiteInfo suite) {
        this.screen = screen;
        this.suite = suite;
    }

    public void add(SolutionResult solution, List<CaseResult> results) {
        solutions.add(solution);
        CaseResult slowest = null;
        double cpu = -1;
        long memory = -1;
        for (CaseResult result : results) {
            if (requireNonNullElse(result.cpuSeconds(), -1.0) > cpu) {
                slowest = result;
                cpu = requireNonNull(result.cpuSeconds());
            }
            memory = Math.max(memory, requireNonNullElse(result.peakMemoryBytes(), -1L));
        }
        Verdict verdict = solution.verdict();
        Line label = Line.of(
                Style.of(verdict), (verdict == Verdict.AC ? "✓ " : verdict == Verdict.SKIPPED ? "– " : "✗ ") + verdict);
        Line name = Line.of(Text.shorten(solution.solution(), 48));
        Line passed = Line.of(solution.passed() + "/" + solution.cases());
        if (slowest == null) {
            String why = requireNonNullElse(solution.message(), "")
                    .lines()
                    .findFirst()
                    .orElse("");
            table.add(label, name, passed, Line.of(Style.DIM, verdict == Verdict.CE ? why.split(": ")[0] : why));
            return;
        }
        double timeShare = solution.timeLimitSeconds() > 0 ? cpu / solution.timeLimitSeconds() : -1;
        double memoryShare = suite != null && memory >= 0 && suite.memoryLimitBytes() > 0
                ? (double) memory / (double) suite.memoryLimitBytes()
                : -1;
        table.add(
                label,
                name,
                passed,
                gauge(timeShare),
                Line.of(Units.time(cpu)),
                percent(timeShare),
                Line.of(Text.shorten(slowest.caseName(), 32)),
                gauge(memoryShare),
                Line.of(memory < 0 ? "" : Units.size(memory)),
                percent(memoryShare));
    }

    private static Style inkOf(double share) {
        return share > 1 ? Style.RED : share > NEAR ? Style.YELLOW : Style.DIM;
    }

    private static Line percent(double share) {
        return Line.of(inkOf(share), share < 0 ? "" : Math.round(100 * share) + "%");
    }

    private Line gauge(double share) {
        if (share < 0 || !screen.colour() || screen.columns() < COLUMNS_FOR_GAUGES) {
            return new Line();
        }
        int filled = (int) Math.min(GAUGE, Math.round(share * GAUGE));
        return Line.of(share > NEAR ? inkOf(share) : Style.GREEN, "━".repeat(filled))
                .add(Style.DIM, "─".repeat(GAUGE - filled));
    }

    public void print(String suiteName) {
        screen.print(heading(suiteName, suite));
        table.print(screen);
        screen.blank();
        if (suite != null && suite.scoring() != null) {
            GroupTable.print(screen, suite, solutions);
        }
    }

    static Line heading(String suiteName, @Nullable SuiteInfo suite) {
        Line heading = Line.of(Style.BOLD, suiteName);
        if (suite != null) {
            heading.add(
                    Style.DIM,
                    "  " + Text.count(suite.cases().size(), "case") + " · " + Units.time(suite.timeLimitSeconds())
                            + " · " + Units.size(suite.memoryLimitBytes()) + " · " + suite.judging());
        }
        return heading;
    }
}
