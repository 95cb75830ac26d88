package dev.assay.grader.classroom.regrades;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Student;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.run.merge.ShardMerger;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins a class's results with later runs that graded some of its submissions again. */
public final class Regrades {
    private final Map<Key, GradedSolution> rows = new LinkedHashMap<>();
    private final RowNames rowNames = new RowNames();
    private final Set<Finding> findings = new LinkedHashSet<>();
    private final Set<String> regraded = new LinkedHashSet<>();

    private record Key(String suite, String solution) {}

    private record GradedSolution(SolutionResult summary, List<CaseResult> results) {
        /** A student who sends one problem again has not withdrawn the others, and half a run replaces no whole one. */
        boolean replaces(GradedSolution earlier) {
            return hasScore() || summary.verdict() == Verdict.JE || !earlier.hasScore();
        }

        private boolean hasScore() {
            return summary.score() != null && (results.isEmpty() || results.size() >= summary.cases());
        }
    }

    private record Worth(String caseName, @Nullable Double points) {}

    private Regrades() {}

    /**
     * Whether the latest of these runs of {@code grade} lacks marks that the others can supply. Runs of different cases or
     * points are a history instead.
     */
    public static boolean canJoin(List<Results> oldestFirst) {
        Map<String, List<Worth>> cases = new HashMap<>();
        for (Results run : oldestFirst) {
            if (run.suites().isEmpty()) {
                return false;
            }
            for (SuiteInfo suite : run.suites()) {
                List<Worth> names = suite.cases().stream()
                        .map(test -> new Worth(test.name(), test.points()))
                        .toList();
                if (!cases.computeIfAbsent(suite.name(), name -> names).equals(names)) {
                    return false;
                }
            }
        }
        return !leftOut(oldestFirst).isEmpty();
    }

    /** The solutions for which an earlier run of {@code grade} has a row that the latest does not replace. */
    private static Set<String> leftOut(List<Results> oldestFirst) {
        Set<String> names = new LinkedHashSet<>();
        if (oldestFirst.stream().allMatch(run -> run.kind() == RunKind.GRADE)) {
            Map<Key, GradedSolution> latest = new HashMap<>();
            for (GradedSolution row : rowsOf(oldestFirst.get(oldestFirst.size() - 1))) {
                latest.put(new Key(row.summary().suite(), row.summary().solution()), row);
            }
            for (Results run : oldestFirst) {
                for (GradedSolution row : rowsOf(run)) {
                    GradedSolution later = latest.get(
                            new Key(row.summary().suite(), row.summary().solution()));
                    if (later == null || !later.replaces(row)) {
                        names.add(row.summary().solution());
                    }
                }
            }
        }
        return names;
    }

    /** The latest run, with a warning if it lacks solutions that the others have. */
    public static Results latest(List<Results> oldestFirst) {
        Results latest = oldestFirst.get(oldestFirst.size() - 1);
        Set<String> leftOut = leftOut(oldestFirst);
        return leftOut.isEmpty()
                ? latest
                : latest.plusFindings(List.of(Finding.warning(
                        FindingCode.RUNS_NOT_JOINED,
                        null,
                        null,
                        "the runs differ in their cases or points, so only the latest is shown; it lacks "
                                + Text.some(leftOut, 8),
                        "to join a regrade to a class, grade it on the same cases, with the same points")));
    }

    /** Each solution's latest result, under the name that it had first. {@link #canJoin} must hold. */
    public static Results join(List<Results> oldestFirst) {
        Regrades joined = new Regrades();
        Map<String, SuiteInfo> suites = new LinkedHashMap<>();
        for (Results run : oldestFirst) {
            run.suites().forEach(suite -> suites.merge(suite.name(), suite, Regrades::hidingBoth));
            joined.add(run);
        }
        if (!joined.regraded.isEmpty()) {
            joined.findings.add(Finding.note(
                    FindingCode.REGRADED,
                    null,
                    null,
                    "a later run replaced the results of " + Text.some(joined.regraded, 20)));
        }
        List<GradedSolution> rows = new ArrayList<>(joined.rows.values());
        List<String> order = List.copyOf(suites.keySet());
        rows.sort(Comparator.comparingInt(row -> order.indexOf(row.summary().suite())));
        return ResultsBuilder.builder()
                .command(RunKind.GRADE.command())
                .complete(oldestFirst.stream().allMatch(Results::complete))
                .environment(ShardMerger.environment(oldestFirst))
                .suites(List.copyOf(suites.values()))
                .results(rows.stream().flatMap(row -> row.results().stream()).toList())
                .solutions(rows.stream().map(GradedSolution::summary).toList())
                .findings(List.copyOf(joined.findings))
                .build();
    }

    /** A case that any run hides stays hidden. */
    private static SuiteInfo hidingBoth(SuiteInfo first, SuiteInfo later) {
        List<SuiteInfo.CaseInfo> cases = new ArrayList<>(first.cases());
        for (int i = 0; i < cases.size(); i++) {
            if (later.cases().get(i).isHidden()) {
                cases.set(i, cases.get(i).asHidden());
            }
        }
        return first.withCases(cases);
    }

    private static List<GradedSolution> rowsOf(Results run) {
        Map<String, Map<String, List<CaseResult>>> results = run.bySolution();
        return run.solutions().stream()
                .map(row -> new GradedSolution(
                        row, results.getOrDefault(row.suite(), Map.of()).getOrDefault(row.solution(), List.of())))
                .toList();
    }

    private void add(Results run) {
        List<Finding> own = new ArrayList<>(run.findings());
        Map<String, String> names = rowNames.namesFor(run.solutions());
        for (GradedSolution later : rowsOf(run)) {
            SolutionResult row = later.summary();
            String name = names.getOrDefault(row.solution(), row.solution());
            Key key = new Key(row.suite(), name);
            GradedSolution earlier = rows.get(key);
            if (earlier != null && !later.replaces(earlier)) {
                own.removeIf(finding -> finding.is(FindingCode.ABSENT_HAND_IN) && isAbout(finding, row));
                // A later file that could not be read or matched may have been meant to replace it.
                rows.put(key, new GradedSolution(earlier.summary().plusReview(row.review()), earlier.results()));
                continue;
            }
            if (earlier != null) {
                regraded.add(name);
                findings.removeIf(finding -> isAbout(finding, earlier.summary()));
            }
            Student student = row.student() != null || earlier == null
                    ? row.student()
                    : earlier.summary().student();
            rows.put(
                    key,
                    new GradedSolution(
                            row.withSolution(name).withOrigin(row.entryPoint(), student),
                            later.results().stream()
                                    .map(result -> result.of(row.suite(), name))
                                    .toList()));
        }
        for (Finding finding : own) {
            String solution = finding.solution();
            findings.add(solution == null ? finding : finding.about(names.getOrDefault(solution, solution)));
        }
    }

    private static boolean isAbout(Finding finding, SolutionResult row) {
        return row.solution().equals(finding.solution())
                && (finding.suite() == null || row.suite().equals(finding.suite()));
    }
}
