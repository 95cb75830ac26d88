package dev.assay.bench.grader;

import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.PairedSeries;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.importers.SavedResults;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.DecisionRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * Draws runs from the recorded pairs of forks of one benchmark, and counts what Assay decides. If both jars had the same
 * code, every regression or improvement is a false alarm. The pairs are used as they are, so a bias in them counts too.
 */
public final class FalseAlarms {
    private static final int RUNS = 20_000;

    /** A benchmark's score shares the error rate with its allocation. */
    private static final int COMPARISONS = 2;

    private static final ComparisonId ID = new ComparisonId("resampled", null, null, Map.of(), "old", "new");

    private FalseAlarms() {}

    private record Pair(double oldCost, double newCost) {}

    /** Takes the most pairs that a run has time for, and then files of Assay's results. */
    public static void main(String[] args) {
        List<Pair> recorded = new ArrayList<>();
        for (int i = 1; i < args.length; i++) {
            read(Path.of(args[i]), recorded);
        }
        if (recorded.isEmpty() || !args[0].matches("[1-9]\\d{0,3}")) {
            System.err.println("Usage: FalseAlarms PAIRS RESULTS.json...   (the files must compare JMH scores)");
            System.exit(2);
        }
        int pairs = Integer.parseInt(args[0]);
        Random random = new Random(1);
        for (int percent : new int[] {5, 2}) {
            Map<Comparison.Status, Integer> counts = new EnumMap<>(Comparison.Status.class);
            for (int run = 0; run < RUNS; run++) {
                counts.merge(decide(recorded, pairs, percent / 100.0, random), 1, Integer::sum);
            }
            System.out.printf(
                    Locale.ROOT,
                    "%d runs of up to %d of %d recorded pairs, threshold %d%%: %s%n",
                    RUNS,
                    pairs,
                    recorded.size(),
                    percent,
                    counts);
        }
    }

    private static void read(Path file, List<Pair> recorded) {
        for (Comparison row : SavedResults.read(file).comparisons()) {
            Unit unit = new Unit(row.unit());
            for (int i = 0;
                    Metric.SCORE.is(row.metric()) && i < row.oldSamples().size();
                    i++) {
                recorded.add(new Pair(
                        unit.toCost(row.oldSamples().get(i)),
                        unit.toCost(row.newSamples().get(i))));
            }
        }
    }

    private static Comparison.Status decide(List<Pair> recorded, int pairs, double threshold, Random random) {
        PairedSeries series =
                new PairedSeries(ID, Metric.SCORE, Unit.SECONDS, new DecisionRule(threshold, 0), PairingMode.DUET);
        while (series.size() < pairs && !series.isSettled()) {
            Pair pair = recorded.get(random.nextInt(recorded.size()));
            series.add(pair.oldCost(), pair.newCost());
            series.analyseIfDue(COMPARISONS);
        }
        return series.conclude(COMPARISONS, null).status();
    }
}
