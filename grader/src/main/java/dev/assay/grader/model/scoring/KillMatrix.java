package dev.assay.grader.model.scoring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Validation.Catch;
import dev.assay.grader.model.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which cases catch which wrong solutions. */
final class KillMatrix {
    private KillMatrix() {}

    /** Cases that are links to the same files count once. A case in an ignored group does not count, and nor does one that no right solution passes. */
    static List<Catch> catches(SuiteInfo suite, List<ExpectationFindings.Run> runs) {
        Set<String> ignored = new HashSet<>(ignoredCases(suite));
        ignored.addAll(doubtfulCases(runs));
        Map<String, String> sameAs = new HashMap<>();
        suite.cases().forEach(test -> sameAs.put(test.name(), requireNonNullElse(test.sameAs(), test.name())));
        Map<String, @Nullable Double> points = new HashMap<>();
        suite.cases().forEach(test -> points.put(test.name(), test.points()));
        List<Catch> catches = new ArrayList<>();
        for (ExpectationFindings.Run run : runs) {
            Verdict verdict = run.row().verdict();
            if (!run.expectation().isWrong() || run.row().asExpected() == null || verdict == Verdict.CE) {
                continue;
            }
            List<CaseResult> failures = run.results().stream()
                    .filter(result ->
                            losesPoints(result, points.get(result.caseName())) && !ignored.contains(result.caseName()))
                    .toList();
            if (failures.isEmpty() && Boolean.TRUE.equals(run.row().asExpected())) {
                // It missed the best score, but no case has a maximum to compare its score with.
                continue;
            }
            Set<String> runsSeen = new HashSet<>();
            List<String> failed = failures.stream()
                    .map(CaseResult::caseName)
                    .filter(name -> runsSeen.add(sameAs.getOrDefault(name, name)))
                    .toList();
            long judged = run.results().stream()
                    .filter(result -> result.verdict() != Verdict.SKIPPED)
                    .count();
            catches.add(new Catch(
                    run.row().solution(), failed, judged == suite.cases().size()));
        }
        return catches;
    }

    /** The cases that a right solution fails and none passes. They may be broken, and then catch everything. */
    static Set<String> doubtfulCases(List<ExpectationFindings.Run> runs) {
        List<CaseResult> results = runs.stream()
                .filter(run -> run.expectation().isRight() && run.row().verdict() != Verdict.CE)
                .flatMap(run -> run.results().stream())
                .toList();
        Set<String> doubtful = results.stream()
                .filter(result -> result.verdict().isFailure())
                .map(CaseResult::caseName)
                .collect(Collectors.toCollection(HashSet::new));
        results.stream()
                .filter(result -> result.verdict() == Verdict.AC)
                .forEach(result -> doubtful.remove(result.caseName()));
        return doubtful;
    }

    /** Whether the solution failed the case, or a checker gave it less than the case's points. */
    private static boolean losesPoints(CaseResult result, @Nullable Double points) {
        Double score = result.score();
        return result.verdict().isFailure() || (score != null && points != null && score < points - 1e-6);
    }

    private static Set<String> ignoredCases(SuiteInfo suite) {
        Set<String> groups = new HashSet<>();
        for (Scoring.Group group : suite.scoring() == null
                ? List.<Scoring.Group>of()
                : suite.scoring().groups()) {
            if (group.ignored() || groups.contains(group.parent())) {
                groups.add(group.name());
            }
        }
        return suite.cases().stream()
                .filter(test -> groups.contains(test.group()))
                .map(SuiteInfo.CaseInfo::name)
                .collect(Collectors.toSet());
    }

    /**
     * A small set of cases that catches every wrong solution. It repeatedly picks the case that catches the most
     * solutions not yet caught, and then drops redundant picks. The smallest such set is NP-hard to find, and this one
     * is within a logarithmic factor of it.
     */
    static List<String> cover(SuiteInfo suite, List<Catch> catches) {
        Map<String, BitSet> caught = new LinkedHashMap<>();
        suite.cases().forEach(test -> caught.put(test.name(), new BitSet(0)));
        BitSet uncaught = new BitSet();
        for (int i = 0; i < catches.size(); i++) {
            for (String name : catches.get(i).cases()) {
                caught.computeIfAbsent(name, unknown -> new BitSet()).set(i);
                uncaught.set(i);
            }
        }
        caught.values().removeIf(BitSet::isEmpty);
        Map<String, BitSet> picks = new LinkedHashMap<>();
        while (!uncaught.isEmpty()) {
            Map.Entry<String, BitSet> best = Collections.max(
                    caught.entrySet(),
                    Comparator.comparingLong(entry ->
                            entry.getValue().stream().filter(uncaught::get).count()));
            picks.put(best.getKey(), best.getValue());
            uncaught.andNot(best.getValue());
        }
        for (String name : List.copyOf(picks.keySet())) {
            BitSet own = requireNonNull(picks.remove(name));
            BitSet alone = (BitSet) own.clone();
            picks.values().forEach(alone::andNot);
            if (!alone.isEmpty()) {
                picks.put(name, own);
            }
        }
        return caught.keySet().stream().filter(picks::containsKey).toList();
    }
}
