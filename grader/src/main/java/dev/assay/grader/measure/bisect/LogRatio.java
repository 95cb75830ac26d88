package dev.assay.grader.measure.bisect;

/**
 * The logarithm of a ratio of costs. Logarithms add up along a line of commits.
 *
 * @param margin half the width of its interval; infinite if there is none
 */
record LogRatio(double centre, double margin) {
    static final LogRatio ZERO = new LogRatio(0, 0);

    double low() {
        return centre - margin;
    }

    double high() {
        return centre + margin;
    }

    /** The two must have been measured independently. */
    LogRatio minus(LogRatio other) {
        return new LogRatio(centre - other.centre, Math.hypot(margin, other.margin));
    }
}
