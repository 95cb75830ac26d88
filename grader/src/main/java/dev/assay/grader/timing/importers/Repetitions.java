package dev.assay.grader.timing.importers;

import java.util.List;
import org.hipparchus.stat.StatUtils;

/** The values that one process gave for one benchmark. */
final class Repetitions {
    /** Most repetitions of one benchmark lie within this factor of their median, even on a busy machine. */
    private static final double MAX_SPREAD = 3;

    private Repetitions() {}

    static double median(List<Double> values) {
        return StatUtils.percentile(
                values.stream().mapToDouble(Double::doubleValue).toArray(), 50);
    }

    /** @param floor a difference that is too small to count */
    static boolean mostAgree(List<Double> values, double floor) {
        double median = median(values);
        long near = values.stream()
                .filter(value -> Math.max(value, median) <= MAX_SPREAD * Math.min(value, median) + floor)
                .count();
        return 2 * near > values.size();
    }
}
