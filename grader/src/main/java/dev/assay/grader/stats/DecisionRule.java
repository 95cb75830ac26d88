package dev.assay.grader.stats;

import dev.assay.grader.model.Comparison.Status;
import org.jspecify.annotations.Nullable;

/**
 * Which changes matter.
 *
 * @param threshold as a fraction: 0.05 is 5%
 * @param floor a change smaller than this, in the cost's unit, is no change; 0 for none
 */
public record DecisionRule(double threshold, double floor) {
    /** An interval whose ends are further than this factor from its estimate says nothing, and is not given. */
    private static final double WIDEST = Math.log(1e6);

    /** Decides on the logarithm of new cost over old cost, which is known to within {@code margin}. */
    public Change onLogRatio(double oldCost, double logRatio, double margin) {
        double ratio = Math.exp(logRatio);
        if (!(margin < WIDEST)) {
            return new Change(ratio, null, null, Status.INCONCLUSIVE, false);
        }
        double low = Math.exp(logRatio - margin);
        double high = Math.exp(logRatio + margin);
        return decide(oldCost, oldCost * (ratio - 1), oldCost * (low - 1), oldCost * (high - 1));
    }

    /** Decides on new cost minus old cost. This is for costs that can be 0, and so have no logarithm. */
    public Change onDifference(double oldCost, double difference, double margin) {
        if (Double.isInfinite(margin)) {
            return new Change(ratio(oldCost, difference), null, null, Status.INCONCLUSIVE, false);
        }
        return decide(oldCost, difference, difference - margin, difference + margin);
    }

    /** Whether a cost that grew by this much is past the threshold and the floor. */
    public boolean isWorse(double oldCost, double difference) {
        return difference > Math.max(oldCost * threshold, floor);
    }

    private Change decide(double oldCost, double difference, double low, double high) {
        double worse = Math.max(oldCost * threshold, floor);
        double better = -Math.max(oldCost * threshold / (1 + threshold), floor);
        Status status = Status.INCONCLUSIVE;
        if (low > 0 && difference > worse) {
            status = Status.REGRESSION;
        } else if (high < 0 && difference < better) {
            status = Status.IMPROVEMENT;
        } else if (low >= better && high <= worse) {
            status = Status.UNCHANGED;
        }
        return new Change(
                ratio(oldCost, difference),
                ratio(oldCost, low),
                ratio(oldCost, high),
                status,
                status == Status.UNCHANGED || low > worse || high < better);
    }

    private static @Nullable Double ratio(double oldCost, double difference) {
        return oldCost > 0 ? Math.max(0, 1 + difference / oldCost) : null;
    }
}
