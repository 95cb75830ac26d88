package dev.assay.grader.report.terminal;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.sections.BisectionSection;
import dev.assay.grader.report.sections.CounterexampleSection;
import dev.assay.grader.report.sections.MutantSection;
import dev.assay.grader.report.sections.TrendSection;
import dev.assay.grader.report.view.BisectionView;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.Trend;
import java.util.List;

/** Prints results for a person to read. Like every report, it needs only the results. */
public final class TerminalReport extends TerminalSection {
    /** Of a history's trends, the first and those with a change get a table of values, up to this many. */
    private static final int VALUE_TABLES = 3;

    private TerminalReport(Screen screen, boolean verbose) {
        super(screen, verbose);
    }

    /** {@code verbose} explains every failure, and not just each solution's first few. */
    public static void print(Results results, Screen screen, boolean verbose) {
        print(results, List.of(), screen, verbose);
    }

    /** @param history earlier runs, oldest first, whose trends come before the results */
    public static void print(Results results, List<Results> history, Screen screen, boolean verbose) {
        ReportModel model = ReportModel.of(results, history);
        TerminalReport report = new TerminalReport(screen, verbose);
        if (!history.isEmpty()) {
            TrendSection.writeOverview(model.trends(), report.out);
        }
        report.print(model);
        screen.stream().flush();
    }

    @Override
    void print(ReportModel model) {
        RunKind kind = model.results().kind();
        switch (kind == RunKind.OTHER && !model.results().measurements().isEmpty() ? RunKind.BENCH : kind) {
            case GRADE, OTHER -> new GradeSection(screen, verbose).print(model);
            case VALIDATE -> new ValidateSection(screen, verbose).print(model);
            case GENERATE -> new GenerateSection(screen, verbose).print(model);
            case BENCH, COMPARE, GATE -> new BenchSection(screen, verbose).print(model);
            case STRESS, MUTATE -> printSearch(model);
            case BISECT -> printBisection(model);
            case HISTORY -> printHistory(model);
        }
    }

    private void printSearch(ReportModel model) {
        CounterexampleSection.write(model, out);
        MutantSection.write(model, out);
        model.results().findings().forEach(screen::print);
        printHeadline(model, new Line());
    }

    private void printBisection(ReportModel model) {
        Bisection bisection = model.results().bisection();
        BenchSection comparisons = new BenchSection(screen, verbose);
        if (bisection == null) {
            comparisons.print(model);
            return;
        }
        BisectionSection.writeSteps(model, out);
        comparisons.printBody(verbose ? model : ReportModel.of(model.results().withMeasurements(List.of()), List.of()));
        BisectionSection.writeAnswer(model, out);
        printHeadline(model, Line.of(" · " + new BisectionView(bisection).range()));
    }

    private void printHistory(ReportModel model) {
        List<Trend> trends = model.trends();
        for (int i = 0; i < trends.size(); i++) {
            if (verbose
                    || i == 0
                    || (i < VALUE_TABLES && !trends.get(i).shifts().isEmpty())) {
                TrendSection.writeValues(trends.get(i), out);
            }
        }
        TrendSection.writeOverview(trends, out);
        printErrors(model);
        printHeadline(model, new Line());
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
