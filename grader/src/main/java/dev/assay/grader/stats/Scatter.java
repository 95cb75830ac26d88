package dev.assay.grader.stats;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;

/**
 * Estimates of the standard deviation of the noise in a series whose level may change. Noise goes back and forth, and a real
 * change lasts. So a series that moves one way has no <em>turns</em>, however large its changes are.
 */
final class Scatter {
    /** Turns the median absolute difference of two normal values into their standard deviation. */
    private static final double MEDIAN_TO_SIGMA = 1.0483;

    /** The mean square of the turns of standard normal values. */
    private static final double SQUARED_TURN = 0.782;

    /** A few turns can be small by chance, so this many times their size still passes for noise. */
    private static final double TURN_ALLOWANCE = 2;

    private Scatter() {}

    /** From the median difference of neighbours. It is too large if half of the values are real changes. */
    static double ofNeighbours(double[] logs) {
        double[] jumps = new double[logs.length - 1];
        Arrays.setAll(jumps, i -> Math.abs(logs[i + 1] - logs[i]));
        return MEDIAN_TO_SIGMA * StatUtils.percentile(jumps, 50);
    }

    /** The most noise that the turns bear out. */
    static double mostByTurns(double[] logs) {
        double squares =
                Arrays.stream(turns(logs)).map(turn -> turn * turn).average().orElse(0);
        return TURN_ALLOWANCE * Math.sqrt(squares / SQUARED_TURN);
    }

    /** The same without the largest tenth of the turns, so that a few real changes of direction do not count. */
    static double mostByUsualTurns(double[] logs) {
        double[] turns = turns(logs);
        return turns.length < 2 ? 0 : TURN_ALLOWANCE * turns[turns.length - 2 - turns.length / 10];
    }

    /** Each value as the median of itself and its two neighbours. The first and the last stay as they are. */
    static double[] withoutTurns(double[] logs) {
        double[] smooth = logs.clone();
        for (int i = 1; i + 1 < logs.length; i++) {
            double low = Math.min(logs[i - 1], logs[i + 1]);
            double high = Math.max(logs[i - 1], logs[i + 1]);
            smooth[i] = Math.max(low, Math.min(high, logs[i]));
        }
        return smooth;
    }

    /** How far each inner value lies outside the range of its two neighbours, sorted. */
    private static double[] turns(double[] logs) {
        double[] smooth = withoutTurns(logs);
        return IntStream.range(1, logs.length - 1)
                .mapToDouble(i -> Math.abs(logs[i] - smooth[i]))
                .sorted()
                .toArray();
    }
}
