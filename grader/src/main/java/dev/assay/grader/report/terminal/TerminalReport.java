package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Screen;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import java.util.List;

/** Shows results to a person. Like every report, it needs the results model alone. */
public final class TerminalReport {
    private TerminalReport() {}

    /** {@code verbose} explains every failure, and not just each solution's first few. */
    public static void print(Results results, Screen screen, boolean verbose) {
        if (results.kind().isBenchmark()) {
            BenchReport.print(results, screen, verbose);
        } else if (results.kind() == RunKind.VALIDATE) {
            ValidateReport.print(results, screen, verbose);
        } else {
            GradeReport.print(results, screen, verbose);
        }
        screen.stream().flush();
    }

    /** Shows what is not an error. A live run does this before it starts, on standard error. */
    public static void printWarnings(List<Finding> findings, Screen screen) {
        for (Finding finding : findings) {
            if (finding.severity() != Finding.Severity.ERROR) {
                screen.print(finding);
            }
        }
    }
}
