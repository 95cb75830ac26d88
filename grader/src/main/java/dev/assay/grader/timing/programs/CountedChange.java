package dev.assay.grader.timing.programs;

import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.Estimate;
import dev.assay.grader.stats.LikelyRegression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * How a count of instructions changed. Most programs repeat their count exactly, so one pair is enough to compare them.
 *
 * @param margin of {@code difference}, for an alpha
 * @param olds one for each pair, as are {@code news}
 */
record CountedChange(double old, double difference, DoubleUnaryOperator margin, List<Double> olds, List<Double> news) {
    /** A few counts say little about their spread, so their range is widened by at least this factor. */
    private static final double WIDENING = 20;

    /** Counts repeat if they differ by no more than this share, plus a few instructions, as for a longer process id. */
    private static final double REPEATING_SHARE = 1e-5;

    private static final double FEW_INSTRUCTIONS = 500;

    /** The least margin, as a share, of a few counts that do not repeat. They may lie close together by luck. */
    private static final double VARYING_MARGIN = 0.01;

    /** A side's counts beyond the number of pairs only show whether it repeats. */
    static CountedChange of(List<Double> olds, List<Double> news) {
        int pairs = Math.min(olds.size(), news.size());
        Estimate difference = Estimate.of(IntStream.range(0, pairs)
                .mapToDouble(i -> news.get(i) - olds.get(i))
                .toArray());
        List<Double> allOlds = List.copyOf(olds);
        List<Double> allNews = List.copyOf(news);
        return new CountedChange(
                Estimate.of(IntStream.range(0, pairs).mapToDouble(olds::get).toArray())
                        .centre(),
                difference.centre(),
                alpha -> pairs < AlphaSpending.MINIMUM_PAIRS && alpha < 1
                        ? Math.max(roughMargin(allOlds, pairs, alpha), roughMargin(allNews, pairs, alpha))
                        : difference.margin(alpha),
                List.copyOf(olds.subList(0, pairs)),
                List.copyOf(news.subList(0, pairs)));
    }

    private static double roughMargin(List<Double> counts, int pairs, double alpha) {
        // By luck, a difference is W times the range of each of its k pairs in about one of W^k tries.
        double widening = Math.max(WIDENING, Math.pow(alpha, -1.0 / pairs));
        double least = Collections.min(counts);
        double range = Collections.max(counts) - least;
        return repeats(least, range) ? WIDENING * range : Math.max(widening * range, VARYING_MARGIN * least);
    }

    private static boolean repeats(double count, double gap) {
        return gap <= REPEATING_SHARE * count + FEW_INSTRUCTIONS;
    }

    /** The change of two cases together. */
    CountedChange plus(CountedChange other) {
        return new CountedChange(
                old + other.old,
                difference + other.difference,
                alpha -> margin.applyAsDouble(alpha) + other.margin.applyAsDouble(alpha),
                sums(olds, other.olds),
                sums(news, other.news));
    }

    /** For the rounds that both have had. */
    private static List<Double> sums(List<Double> a, List<Double> b) {
        List<Double> sums = new ArrayList<>();
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
            sums.add(a.get(i) + b.get(i));
        }
        return sums;
    }

    /** @param cases how many the run counts */
    Change under(DecisionRule rule, int cases) {
        return LikelyRegression.decide(
                alpha -> rule.onDifference(old, difference, margin.applyAsDouble(alpha)),
                AlphaSpending.alphaAtEnd(cases),
                cases);
    }

    /** Whether the sides agree as closely as two runs of one program. Counts that vary hardly do that by luck. */
    boolean isNone() {
        return repeats(old, Math.abs(difference));
    }
}
