package dev.assay.grader.timing.jmh;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.MeasurementSession;
import dev.assay.grader.timing.Screening;
import dev.assay.grader.timing.changes.Impact;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The order in which a budget reaches benchmarks, and what it did not reach. Each touched method must get a measurement:
 * the method of a benchmark that runs changed code, and each changed method that one runs. If the builds were not compared,
 * every benchmark's method counts as touched. A method that only may run changed code comes later, and must get one too.
 */
final class Coverage<B> {
    private final List<Entry<B>> entries = new ArrayList<>();
    private final Screening.Reach reach;

    /** @param method that of the benchmark, without its parameters and mode */
    record Entry<B>(B benchmark, String method, Impact impact) {
        /** The touched methods that a measurement of it covers. */
        @SuppressWarnings("ReferenceEquality") // A benchmark that is only in doubt has an equal impact.
        Stream<String> touched() {
            return impact == Impact.UNKNOWN || impact.tier() == Impact.Tier.MEASURE
                    ? Stream.concat(Stream.of(method), impact.methods().stream())
                    : Stream.empty();
        }
    }

    /**
     * First come those that cover the touched methods, and then one for each other method. Second values of parameters
     * follow, then third ones, and so on.
     */
    Coverage(List<Entry<B>> all) {
        Set<String> covered = new HashSet<>();
        Map<String, Integer> values = new HashMap<>();
        Map<Entry<B>, Integer> ranks = new HashMap<>();
        for (Entry<B> entry : all) {
            if (covered.addAll(entry.touched().toList())) {
                ranks.put(entry, 0);
                values.merge(entry.method(), 1, Integer::sum);
            }
        }
        all.forEach(entry -> ranks.computeIfAbsent(entry, one -> values.merge(one.method(), 1, Integer::sum)));
        int touched = Collections.frequency(ranks.values(), 0);
        reach = new Screening.Reach(touched, touched + Collections.frequency(ranks.values(), 1));
        entries.addAll(all);
        entries.sort(Comparator.<Entry<B>>comparingInt(entry -> ranks.getOrDefault(entry, 0))
                .thenComparing(entry -> entry.impact().tier() != Impact.Tier.MEASURE));
    }

    List<B> inOrder() {
        return entries.stream().map(Entry::benchmark).toList();
    }

    /** How many of the first cover all touched methods, and how many all methods. */
    Screening.Reach reach() {
        return reach;
    }

    /** Empty if all were reached. It is an error if a method was not. */
    Optional<Finding> gaps(Predicate<B> reached) {
        List<Entry<B>> measured = entries.stream()
                .filter(entry -> reached.test(entry.benchmark()))
                .toList();
        if (measured.size() == entries.size()) {
            return Optional.empty();
        }
        Set<String> missed = new TreeSet<>();
        entries.stream().flatMap(Entry::touched).forEach(missed::add);
        measured.stream().flatMap(Entry::touched).forEach(missed::remove);
        // A trace misses rare paths, so it cannot excuse a method that can reach the change.
        Set<String> unreached = new TreeSet<>();
        entries.forEach(entry -> unreached.add(entry.method()));
        measured.forEach(entry -> unreached.remove(entry.method()));
        missed.addAll(unreached);
        String coverage = "it covered " + measured.size() + " of " + Text.count(entries.size(), "benchmark") + ", and "
                + methods(measured) + " of their " + Text.count(methods(entries), "method");
        return Optional.of(
                missed.isEmpty()
                        ? Finding.warning(
                                FindingCode.PARTLY_MEASURED,
                                null,
                                null,
                                "the budget reached every touched method, but not every benchmark: " + coverage,
                                "to reach the rest, raise --budget or split the run with --shard")
                        : MeasurementSession.notMeasured(Text.some(missed, 3) + " had a measurement; " + coverage));
    }

    private static <B> long methods(List<Entry<B>> some) {
        return some.stream().map(Entry::method).distinct().count();
    }
}
