package dev.assay.grader.stats;

import java.util.Arrays;
import java.util.List;
import org.hipparchus.distribution.continuous.TDistribution;

/**
 * The centre of some samples, and how well it is known.
 *
 * @param variance of the centre, not of a sample
 * @param freedom the degrees of freedom of the variance; 0 if nothing is known about it
 */
public record Estimate(double centre, double variance, double freedom) {
    /**
     * A trimmed mean with Tukey and McLaughlin's standard error. A burst of noise spoils a few samples badly, and would
     * widen a plain mean's interval permanently. Trimming starts at 9 samples and tends to a fifth at each end.
     */
    public static Estimate of(double[] samples) {
        return trimmed(samples, Math.max(0, samples.length - 4) / 5);
    }

    private static Estimate trimmed(double[] samples, int cut) {
        double[] sorted = samples.clone();
        Arrays.sort(sorted);
        int count = sorted.length;
        int kept = count - 2 * cut;
        double sum = 0;
        for (int i = cut; i < count - cut; i++) {
            sum += sorted[i];
        }
        if (kept < 2) {
            return new Estimate(sum, 0, 0);
        }
        double winsorized = (sum + cut * (sorted[cut] + sorted[count - cut - 1])) / count;
        double squares = 0;
        for (double sample : sorted) {
            double deviation = Math.max(sorted[cut], Math.min(sorted[count - cut - 1], sample)) - winsorized;
            squares += deviation * deviation;
        }
        // With the usual kept - 1 degrees of freedom, 99.9% intervals of normal samples miss 1.5 times too often.
        return new Estimate(sum / kept, squares / kept / (kept - 1), kept - 1 - 0.6 * cut);
    }

    /** The plain mean, in which every sample counts. */
    public static Estimate ofAll(double[] samples) {
        return trimmed(samples, 0);
    }

    /** The sum of independent estimates, with Welch and Satterthwaite's degrees of freedom. */
    public static Estimate sum(List<Estimate> parts) {
        double centre = 0;
        double variance = 0;
        double spread = 0;
        double least = Double.MAX_VALUE;
        for (Estimate part : parts) {
            centre += part.centre;
            variance += part.variance;
            spread += part.variance * part.variance / part.freedom;
            least = Math.min(least, part.freedom);
        }
        return new Estimate(centre, variance, least > 0 && spread > 0 ? variance * variance / spread : least);
    }

    public Estimate times(double factor) {
        return new Estimate(centre * factor, variance * factor * factor, freedom);
    }

    /** From an estimate of a logarithm to one of the value, to first order. */
    public Estimate exp() {
        return new Estimate(1, variance, freedom).times(Math.exp(centre));
    }

    /** The inverse of {@link #exp}. The centre must be positive. */
    public Estimate log() {
        return new Estimate(Math.log(centre), variance / (centre * centre), freedom);
    }

    /** Half the width of an interval that misses the truth with probability {@code alpha}; infinite if there is none. */
    public double margin(double alpha) {
        if (alpha >= 1) {
            return 0;
        }
        if (freedom <= 0) {
            return Double.POSITIVE_INFINITY;
        }
        return variance == 0
                ? 0
                : -new TDistribution(freedom).inverseCumulativeProbability(alpha / 2) * Math.sqrt(variance);
    }
}
