package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.LikelyRegression;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Checks a comparison whose way of measuring is precise, but can be biased, against a few pairs that are measured in a
 * plainer and noisier way. One pair is enough if it agrees.
 */
public final class CrossCheck {
    private static final int MOST_PAIRS = 8;

    /** Plain pairs are noisy, so they contradict "no slowdown" only from this change on, or twice the threshold. */
    private static final double LEAST_SLOWDOWN = 0.1;

    /** The plain pairs overrule one true regression in 1,000. */
    private static final double OVERRULING_ALPHA = 0.002;

    private final PairedSeries checked;
    private final PairedSeries plain;
    private final String how;

    /** @param how how the plain pairs differ, as in "pairs without a cache" */
    public CrossCheck(PairedSeries checked, String how) {
        this.checked = checked;
        this.plain = new PairedSeries(checked.id, Metric.SCORE, checked.unit, checked.rule(), PairingMode.INTERLEAVED);
        this.how = how;
    }

    /** The plain pairs, in the unit of the checked series. */
    public PairedSeries plain() {
        return plain;
    }

    public boolean wantsPair() {
        return checked.allPairsPerPart() >= AlphaSpending.MINIMUM_PAIRS
                && plain.size() < MOST_PAIRS
                && (plain.size() == 0 || disagrees());
    }

    /** Whether the plain pairs so far contradict the others. */
    public boolean disagrees() {
        return checked.size() > 0
                && plain.size() > 0
                && !agrees(checked, plain, checked.changeOfAll(1).ratio());
    }

    /** What the comparison's note should say; null unless the check is still to be made. */
    public @Nullable String note() {
        return plain.size() == 0 && wantsPair() ? "it was not checked against pairs " + how : null;
    }

    private static boolean agrees(SequentialTest checked, SequentialTest plain, @Nullable Double ratio) {
        Double plainRatio = plain.change(1).ratio();
        if (ratio == null || plainRatio == null) {
            return true;
        }
        double threshold = Math.max(checked.rule().threshold(), checked.rule().floor() / checked.oldValue());
        if (ratio > 1 + threshold) {
            return plainRatio > 1 + threshold / 2;
        }
        if (ratio < 1 / (1 + threshold)) {
            return plainRatio < 1 / (1 + threshold / 2);
        }
        return plainRatio < 1 + Math.max(LEAST_SLOWDOWN, 2 * threshold);
    }

    /**
     * The checked series' row, undecided if the plain pairs disagree. It then fails if they probably show a regression, or
     * if it does and they cannot rule that out.
     */
    public Comparison conclude(Comparison row, int comparisons) {
        return conclude(row, comparisons, checked, plain, how);
    }

    /** The same for a total, whose plain pairs are those of its parts. */
    public static Comparison conclude(
            Comparison row, int comparisons, SequentialTest checked, SequentialTest plain, String how) {
        Double ratio = row.ratio();
        if (checked.allPairsPerPart() < AlphaSpending.MINIMUM_PAIRS
                || plain.pairsPerPart() == 0
                || ratio == null
                || agrees(checked, plain, ratio)) {
            return row;
        }
        Change other = LikelyRegression.decide(plain::change, AlphaSpending.alphaAtEnd(comparisons), comparisons);
        Double high = plain.change(OVERRULING_ALPHA).high();
        boolean likely = other.likelyRegression()
                || other.status() == Comparison.Status.REGRESSION
                || (row.gotWorse() && (high == null || high >= ratio));
        return row.undecided(
                String.format(Locale.ROOT, "pairs %s gave %.2f times the cost", how, other.ratio()), likely);
    }
}
