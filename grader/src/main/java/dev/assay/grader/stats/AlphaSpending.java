package dev.assay.grader.stats;

/**
 * When a growing sample is analysed, and how the probability of a wrong interval (alpha) is divided.
 *
 * <p>The probability that any interval of a run is wrong is at most {@link #ALPHA}. Each comparison gets an equal share.
 * It keeps half of its share for the final analysis, when time runs out, and spreads the other half over any number of
 * interim analyses. The shares add up to the whole, so it is valid to stop at the first analysis that decides.
 */
public final class AlphaSpending {
    public static final double ALPHA = 0.01;

    /** The number of pairs at the first analysis. Fewer pairs say too little about their own spread. */
    public static final int MINIMUM_PAIRS = 5;

    private static final double GROWTH = 1.5;

    private AlphaSpending() {}

    /** The number of pairs at an interim analysis, counted from 0: 5, 8, 11, 17, 25 and so on. */
    public static long pairsAt(int analysis) {
        return Math.round(MINIMUM_PAIRS * Math.pow(GROWTH, analysis));
    }

    /** How many interim analyses are due at this number of pairs or earlier. */
    public static int analysesUpTo(long pairs) {
        int analyses = 0;
        while (pairsAt(analyses) <= pairs) {
            analyses++;
        }
        return analyses;
    }

    /** The terms 4 / ((k + 4)(k + 5)) add up to 1, and fall slowly over the analyses that most runs reach. */
    public static double alphaAt(int analysis, int comparisons) {
        return alphaAtEnd(comparisons) * 4 / ((analysis + 4.0) * (analysis + 5.0));
    }

    public static double alphaAtEnd(int comparisons) {
        return ALPHA / 2 / comparisons;
    }
}
