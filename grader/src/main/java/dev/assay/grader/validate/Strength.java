package dev.assay.grader.validate;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.results.CaseResult;
import dev.assay.grader.results.SuiteInfo;
import dev.assay.grader.results.Validation.Catch;
import dev.assay.grader.results.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Which cases catch which wrong solutions. */
final class Strength {
    private Strength() {}

    /** A case that links make a repeat of another counts once. */
    static List<Catch> catches(SuiteInfo suite, List<Review.Run> runs) {
        List<Catch> catches = new ArrayList<>();
        for (Review.Run run : runs) {
            Verdict verdict = run.row().verdict();
            if (!run.expectation().isWrong() || run.row().asExpected() == null || verdict == Verdict.CE) {
                continue;
            }
            List<String> failed = run.results().stream()
                    .filter(result ->
                            result.verdict().isFailure() && !result.marks().contains(CaseResult.Mark.SHARED))
                    .map(CaseResult::caseName)
                    .toList();
            long judged = run.results().stream()
                    .filter(result -> result.verdict() != Verdict.SKIPPED)
                    .count();
            catches.add(new Catch(
                    run.row().solution(), failed, judged == suite.cases().size()));
        }
        return catches;
    }

    /**
     * Picks the case that catches most of the solutions still free, until none is; then drops each pick that the others
     * make needless. The least such set is NP-hard to find, and this one is within a logarithmic factor of it.
     */
    static List<String> cover(SuiteInfo suite, List<Catch> catches) {
        Map<String, BitSet> caught = new LinkedHashMap<>();
        suite.cases().forEach(test -> caught.put(test.name(), new BitSet(0)));
        BitSet free = new BitSet();
        for (int i = 0; i < catches.size(); i++) {
            for (String name : catches.get(i).cases()) {
                caught.computeIfAbsent(name, unknown -> new BitSet()).set(i);
                free.set(i);
            }
        }
        caught.values().removeIf(BitSet::isEmpty);
        Map<String, BitSet> picks = new LinkedHashMap<>();
        while (!free.isEmpty()) {
            Map.Entry<String, BitSet> best = Collections.max(
                    caught.entrySet(),
                    Comparator.comparingLong(
                            entry -> entry.getValue().stream().filter(free::get).count()));
            picks.put(best.getKey(), best.getValue());
            free.andNot(best.getValue());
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
