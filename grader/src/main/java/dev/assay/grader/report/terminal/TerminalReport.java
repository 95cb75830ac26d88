package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Screen;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.report.view.ReportModel;
import java.util.List;

/** Prints results for a person to read. Like every report, it needs only the results. */
public final class TerminalReport {
    private TerminalReport() {}

    /** {@code verbose} explains every failure, and not just each solution's first few. */
    public static void print(Results results, Screen screen, boolean verbose) {
        print(results, List.of(), screen, verbose);
    }

    /** @param history earlier runs, oldest first, whose trends come before the results */
    public static void print(Results results, List<Results> history, Screen screen, boolean verbose) {
        ReportModel model = ReportModel.of(results, history);
        if (!history.isEmpty()) {
            TrendTables.printOverview(model.trends(), screen, verbose);
        }
        TerminalSection section = switch (results.kind()) {
            case GRADE -> new GradeSection(screen, verbose);
            case OTHER ->
                results.measurements().isEmpty()
                        ? new GradeSection(screen, verbose)
                        : new BenchSection(screen, verbose);
            case MUTATE -> new MutateSection(screen, verbose);
            case STRESS -> new StressSection(screen, verbose);
            case VALIDATE -> new ValidateSection(screen, verbose);
            case GENERATE -> new GenerateSection(screen, verbose);
            case BENCH, COMPARE, GATE -> new BenchSection(screen, verbose);
            case BISECT -> new BisectSection(screen, verbose);
            case HISTORY -> new HistorySection(screen, verbose);
        };
        section.print(model);
        screen.stream().flush();
    }

    /** Prints the warnings and notes. A live run does this before it starts, on standard error. */
    public static void printWarnings(List<Finding> findings, Screen screen) {
        for (Finding finding : findings) {
            if (finding.severity() != Finding.Severity.ERROR) {
                screen.print(finding);
            }
        }
    }
}
