package dev.assay.grader.stats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The typical size of a cost that is never negative. Its interval is 99%, with no correction for other intervals. */
public record LocationEstimate(Estimate estimate) {
    /** There must be a sample. */
    public static LocationEstimate of(double[] samples) {
        return new LocationEstimate(Estimate.of(samples));
    }

    public static LocationEstimate sum(List<LocationEstimate> parts) {
        return new LocationEstimate(
                Estimate.sum(parts.stream().map(LocationEstimate::estimate).toList()));
    }

    public double value() {
        return estimate.centre();
    }

    /** Null after a single sample. */
    public @Nullable Double low() {
        return end(-1);
    }

    public @Nullable Double high() {
        return end(1);
    }

    /** Symmetric in the logarithm, since noise multiplies a cost. */
    private @Nullable Double end(int side) {
        double factor = Math.exp(
                value() > 0 ? estimate.log().margin(AlphaSpending.ALPHA) : estimate.margin(AlphaSpending.ALPHA));
        return Double.isFinite(factor * value()) ? value() * Math.pow(factor, side) : null;
    }
}
