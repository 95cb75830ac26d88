package dev.assay.grader.model;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The geometric mean of a comparison's ratios of times, with one ratio for each benchmark: that of its wall time, if that was
 * compared, since CPU time misses waiting and threads. A benchmark that the change
 * cannot touch counts as exactly 1.
 *
 * <p>The interval is made from the benchmarks' own, on the log scale. Paired benchmarks have independent errors, whose
 * margins add in squares. Runs that were not paired share the machine's drift, so their margins add up in full.
 *
 * @param low null if a benchmark has no interval, and then so is {@code high}
 */
public record Overall(
        double ratio, @Nullable Double low, @Nullable Double high, int benchmarks) {
    /** What makes a name that of a further figure of a benchmark, such as {@code :p0.99}. */
    private static final Pattern LABEL = Pattern.compile("(?<!:):[\\w.][^( ]*");

    /** Null if no time was compared, or if a mean would mislead: some benchmarks did not run, or there are several candidates. */
    static @Nullable Overall of(List<Comparison> comparisons) {
        if (comparisons.stream().anyMatch(Comparison::isNotRun)) {
            return null;
        }
        Set<String> names = new HashSet<>();
        comparisons.forEach(one -> names.add(one.name()));
        Map<String, Comparison> times = new LinkedHashMap<>();
        Set<String> candidates = new HashSet<>();
        for (Comparison one : comparisons) {
            String whole = LABEL.matcher(one.name()).replaceFirst("");
            boolean part = !whole.equals(one.name()) && names.contains(whole);
            boolean total = one.suite() != null && one.caseName() == null;
            if (!part && !total && (one.isSameCode() || isTimeRatio(one))) {
                times.merge(one.name(), one, (first, next) -> Metric.WALL.is(next.metric()) ? next : first);
                candidates.add(one.candidate());
            }
        }
        return candidates.size() == 1 ? mean(times.values()) : null;
    }

    private static boolean isTimeRatio(Comparison one) {
        Double ratio = one.ratio();
        return ratio != null
                && ratio > 0
                && Double.isFinite(ratio)
                && (one.unit().equals("s") || new Unit(one.unit()).isScore());
    }

    private static Overall mean(Collection<Comparison> times) {
        double logs = 0;
        double squares = 0;
        double shared = 0;
        for (Comparison one : times) {
            if (one.ratio() != null) {
                logs += StrictMath.log(one.ratio());
                double margin = one.low() == null || one.high() == null
                        ? Double.NaN
                        : StrictMath.log(one.high() / one.low()) / 2;
                squares += one.pairs() == null ? 0 : margin * margin;
                shared += one.pairs() == null ? margin : 0;
            }
        }
        int count = times.size();
        double ratio = StrictMath.exp(logs / count);
        double factor = StrictMath.exp((Math.sqrt(squares) + shared) / count);
        return Double.isFinite(factor)
                ? new Overall(ratio, ratio / factor, ratio * factor, count)
                : new Overall(ratio, null, null, count);
    }
}
