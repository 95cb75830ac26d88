package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The results of grading: failures in detail, then a table for each suite, then one line that sums up. */
final class GradeReport {
    private GradeReport() {}

    static void print(Results results, Screen screen, boolean verbose) {
        Map<String, Map<String, List<CaseResult>>> rows = results.bySolution();
        Map<String, SuiteInfo> suites = new HashMap<>();
        for (SuiteInfo suite : results.suites()) {
            suites.put(suite.name(), suite);
        }
        Map<String, SolutionTable> tables = new LinkedHashMap<>();
        Failures failures = new Failures(screen, verbose);
        for (SolutionResult solution : results.solutions()) {
            List<CaseResult> own =
                    rows.getOrDefault(solution.suite(), Map.of()).getOrDefault(solution.solution(), List.of());
            failures.print(solution, own);
            tables.computeIfAbsent(solution.suite(), name -> new SolutionTable(screen, suites.get(name)))
                    .add(solution, own);
        }
        for (Map.Entry<String, SolutionTable> table : tables.entrySet()) {
            table.getValue().print(table.getKey());
        }
        int errors = 0;
        for (Finding finding : results.findings()) {
            if (finding.severity() == Finding.Severity.ERROR) {
                screen.print(finding);
                errors++;
            }
        }
        printNearLimits(results, screen);
        screen.print(closingLine(results, errors));
    }

    private static void printNearLimits(Results results, Screen screen) {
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

    private static Line closingLine(Results results, int errors) {
        Map<Verdict, Integer> counts = new TreeMap<>();
        int reused = 0;
        for (CaseResult result : results.results()) {
            counts.put(result.verdict(), counts.getOrDefault(result.verdict(), 0) + 1);
            reused += result.marks().contains(CaseResult.Mark.REUSED) ? 1 : 0;
        }
        boolean fine = ExitCode.of(results) == ExitCode.OK;
        Line line = Line.of(fine ? Style.GREEN : Style.RED, fine ? "✓ " : "✗ ")
                .add(
                        Style.BOLD,
                        (results.complete() ? "" : "Incomplete: ") + counts.getOrDefault(Verdict.AC, 0) + " of "
                                + Text.count(results.results().size(), "run") + " passed");
        counts.remove(Verdict.AC);
        for (Map.Entry<Verdict, Integer> count : counts.entrySet()) {
            line.add(", ").add(Style.of(count.getKey()), count.getValue() + " " + count.getKey());
        }
        Double elapsed = results.environment().elapsedSeconds();
        return line.add(Style.RED, errors > 0 ? "; " + Text.count(errors, "error") + " above" : "")
                .add(
                        Style.DIM,
                        (reused > 0 ? " · " + reused + " reused" : "")
                                + (elapsed == null ? "" : " · " + Units.time(elapsed)));
    }
}
