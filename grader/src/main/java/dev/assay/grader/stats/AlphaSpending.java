package dev.assay.grader.stats;

/**
 * When a growing sample is looked at, and how the risk of a wrong interval is shared out.
 *
 * <p>A run may err with probability {@link #RISK} in all. Each comparison gets an equal share. It keeps half of that for
 * the moment when time runs out, and spreads the other half over its early looks, of which there may be any number. The
 * shares add up to the whole, so stopping at the first look that settles the matter costs no validity.
 */
public final class AlphaSpending {
    public static final double RISK = 0.01;

    /** The pairs at the first look. Fewer say too little about their own spread. */
    public static final int MINIMUM_PAIRS = 5;

    private static final double GROWTH = 1.5;

    private AlphaSpending() {}

    /** The pairs at an early look, counted from 0: 5, 8, 11, 17, 25 and so on. */
    public static long pairsAt(int look) {
        return Math.round(MINIMUM_PAIRS * Math.pow(GROWTH, look));
    }

    /** The terms 4 / ((k + 4)(k + 5)) add up to 1, and fall slowly over the looks that most runs reach. */
    public static double riskAt(int look, int comparisons) {
        return riskAtEnd(comparisons) * 4 / ((look + 4.0) * (look + 5.0));
    }

    public static double riskAtEnd(int comparisons) {
        return RISK / 2 / comparisons;
    }
}
