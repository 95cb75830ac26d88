package dev.assay.grader.report.terminal;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.sections.GroupTable;
import dev.assay.grader.report.sections.SolutionTable;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The results of grading: failures in detail, then a table for each suite, then the headline. */
final class GradeSection extends TerminalSection {
    GradeSection(Screen screen, boolean verbose) {
        super(screen, verbose);
    }

    @Override
    void print(ReportModel model) {
        FailureDetails failures = new FailureDetails(screen, verbose);
        for (SolutionView solution : model.solutions()) {
            failures.print(solution);
        }
        for (SuiteView suite : model.suites()) {
            if (!suite.solutions().isEmpty()) {
                SolutionTable.write(suite, out);
                if (suite.scoring() != null) {
                    GroupTable.write(suite, out);
                }
            }
        }
        printErrors(model);
        printNearLimits(model.results());
        printHeadline(model, verdictCounts(model.results()));
    }

    private void printNearLimits(Results results) {
        for (CaseResult.Mark mark : List.of(CaseResult.Mark.NEAR_TIME_LIMIT, CaseResult.Mark.NEAR_MEMORY_LIMIT)) {
            List<String> near = new ArrayList<>();
            for (CaseResult result : results.results()) {
                if (result.marks().contains(mark)) {
                    near.add(result.solution() + " on " + result.caseName());
                }
            }
            if (!near.isEmpty()) {
                screen.print(Line.of(Style.YELLOW, "! ")
                        .add("Passed close to the " + (mark == CaseResult.Mark.NEAR_TIME_LIMIT ? "time" : "memory")
                                + " limit: " + Text.some(near, 4)));
            }
        }
    }

    /** How many runs had each verdict, unless all were accepted, and how many were reused. */
    private static Line verdictCounts(Results results) {
        Map<Verdict, Integer> counts = new TreeMap<>();
        int reused = 0;
        for (CaseResult result : results.results()) {
            counts.put(result.verdict(), counts.getOrDefault(result.verdict(), 0) + 1);
            reused += result.marks().contains(CaseResult.Mark.REUSED) ? 1 : 0;
        }
        Line line = new Line();
        if (counts.getOrDefault(Verdict.AC, 0) < results.results().size()) {
            String separator = " · ";
            for (Map.Entry<Verdict, Integer> count : counts.entrySet()) {
                line.add(separator).add(Style.of(count.getKey()), count.getValue() + " " + count.getKey());
                separator = ", ";
            }
        }
        return line.add(Style.DIM, reused > 0 ? " · " + reused + " reused" : "");
    }
}
