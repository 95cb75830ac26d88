package dev.assay.grader.stats;

import dev.assay.grader.model.Comparison.Status;
import java.util.function.DoubleFunction;

/**
 * Whether a change that stays undecided is probably a regression. The larger the estimate, the less evidence that
 * takes. Paired runs, counts and saved files all use this rule.
 */
public final class LikelyRegression {
    /** How often noise alone may make any comparison of a run seem probably slower. */
    private static final double RUN_ALARMS = 0.015;

    /** From this ratio on, a comparison's own 95% interval is enough, however many others there are. */
    private static final double LARGE_RATIO = 1.5;

    private static final double LARGE_ALPHA = 0.05;

    /** From this ratio on, the estimate is enough, as after a single pair. */
    private static final double HUGE_RATIO = 4;

    private LikelyRegression() {}

    /**
     * The change at {@code alpha}, marked if it is undecided and probably a regression.
     *
     * @param changeAt the change, with an interval that misses the truth with the given probability
     * @param comparisons how many the whole run makes
     */
    public static Change decide(DoubleFunction<Change> changeAt, double alpha, int comparisons) {
        return decide(changeAt, alpha, comparisons, 0);
    }

    /** @param stall by what share of the old cost the machine alone can delay a run */
    public static Change decide(DoubleFunction<Change> changeAt, double alpha, int comparisons, double stall) {
        Change change = changeAt.apply(alpha);
        if (change.status() != Status.INCONCLUSIVE) {
            return change;
        }
        Double ratio = change.ratio();
        // Only a miss on one side of an interval is an alarm.
        double needed = 2 * RUN_ALARMS / comparisons;
        if (ratio != null && ratio >= Math.max(HUGE_RATIO, 1 + stall) && !change.byPlainMean()) {
            needed = 1;
        } else if (ratio == null || ratio >= LARGE_RATIO) {
            needed = LARGE_ALPHA;
        }
        return changeAt.apply(needed).status() == Status.REGRESSION ? change.withLikelyRegression(true) : change;
    }
}
