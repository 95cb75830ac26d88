package dev.assay.grader.report.view;

import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Student;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.NaturalOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Each solution's marks over all suites, for {@code --gradebook} and for the page.
 *
 * @param maxScores the most that each suite gives, in the order of the model's suites; 0 if it has no bound
 * @param rows in the natural order of their names
 */
public record Gradebook(List<Double> maxScores, List<Row> rows) {
    /** The solutions of one name, by their suites' names. */
    public record Row(String name, Map<String, SolutionView> bySuite) {
        /** Null if it has no score on that suite, or if the score must not count. */
        public @Nullable Double mark(String suite) {
            SolutionView solution = bySuite.get(suite);
            return solution == null || lacksMark(solution) ? null : solution.score();
        }

        /** Whether some suite could not be judged, so that there is no total. */
        public boolean isIncomplete() {
            return bySuite.values().stream().anyMatch(Gradebook::lacksMark);
        }

        public @Nullable Double total() {
            return isIncomplete()
                    ? null
                    : bySuite.values().stream()
                            .map(SolutionView::score)
                            .filter(Objects::nonNull)
                            .reduce(Double::sum)
                            .orElse(null);
        }

        /** Why its marks must be checked. A reason that holds for only some of several suites names them. */
        public List<String> review() {
            Map<String, List<String>> suites = new LinkedHashMap<>();
            bySuite.forEach((suite, solution) -> solution.summary()
                    .review()
                    .forEach(one -> suites.computeIfAbsent(one.reason(), unused -> new ArrayList<>())
                            .add(suite)));
            List<String> reasons = new ArrayList<>();
            suites.forEach((reason, names) ->
                    reasons.add(names.size() == bySuite.size() ? reason : String.join(", ", names) + ": " + reason));
            return reasons;
        }

        public int passed() {
            return bySuite.values().stream().mapToInt(SolutionView::passed).sum();
        }

        public int cases() {
            return bySuite.values().stream().mapToInt(SolutionView::cases).sum();
        }

        /** The student is late if any of the submissions is. What no download says is null. */
        public Student student() {
            return bySuite.values().stream()
                    .map(one -> one.summary().student())
                    .filter(Objects::nonNull)
                    .max(Comparator.comparing(one -> Boolean.TRUE.equals(one.late())))
                    .orElse(new Student(null, null, null));
        }
    }

    public static Gradebook of(ReportModel model) {
        Map<String, Row> rows = new TreeMap<>(NaturalOrder.INSTANCE);
        List<Double> maxScores = new ArrayList<>();
        for (SuiteView suite : model.suites()) {
            double most = 0;
            for (SolutionView solution : suite.solutions()) {
                rows.computeIfAbsent(solution.name(), name -> new Row(name, new LinkedHashMap<>()))
                        .bySuite()
                        .put(suite.name(), solution);
                most = Math.max(most, solution.summary().maxScore());
            }
            maxScores.add(most);
        }
        return new Gradebook(maxScores, List.copyOf(rows.values()));
    }

    /** It counts every suite, whether or not a student submitted a solution for it. */
    public double maxScore() {
        return maxScores.stream().reduce(0.0, Double::sum);
    }

    /** Whether any mark must be checked before it counts. */
    public boolean needsReview() {
        return rows.stream().anyMatch(row -> !row.review().isEmpty());
    }

    /** Whether any solution came in a course system's download. */
    public boolean hasStudents() {
        return rows.stream()
                .flatMap(row -> row.bySuite().values().stream())
                .anyMatch(one -> one.summary().student() != null);
    }

    /**
     * Whether the mark stays empty, because the machine or the suite failed and not the solution. That is so after a judge
     * error, where the solution's language is not installed, and if only some of its cases have a result, as after Ctrl-C.
     */
    public static boolean lacksMark(SolutionResult row, int caseResults) {
        return row.verdict() == Verdict.JE
                || (caseResults > 0 && caseResults < row.cases())
                || (row.verdict() == Verdict.SKIPPED && row.language() != null && row.score() == null);
    }

    private static boolean lacksMark(SolutionView solution) {
        return lacksMark(solution.summary(), solution.results().size());
    }

    /** The error for a report that has more than the run. {@code target} is what must be deleted to start anew. */
    public static Optional<Diagnostic> refusal(String flag, String problem, String target) {
        return Optional.of(new Diagnostic(
                flag,
                problem + ", so no existing report was replaced",
                "to regrade, save the run with --json regrade.json and join it: assay report class.json regrade.json "
                        + flag + " PATH; to start anew, delete " + target));
    }
}
