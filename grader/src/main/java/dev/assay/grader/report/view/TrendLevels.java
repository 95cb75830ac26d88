package dev.assay.grader.report.view;

import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.ChangePoints;
import dev.assay.grader.stats.LevelFit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fitted level at each point of a trend, in the trend's unit. It collects the shifts, and says what they add up to. */
final class TrendLevels {
    private final double[] levels;
    private final boolean moreIsBetter;
    private final double threshold;
    private final double floor;
    private final List<Trend.Shift> shifts = new ArrayList<>();

    /**
     * @param threshold the smallest change that counts, as a fraction
     * @param floor the same in the trend's unit
     */
    TrendLevels(double[] levels, boolean moreIsBetter, double threshold, double floor) {
        this.levels = levels;
        this.moreIsBetter = moreIsBetter;
        this.threshold = threshold;
        this.floor = floor;
    }

    /** Fits values that separate runs measured, each at the speed that the machine had then. */
    static TrendLevels ofUnpaired(double[] values, Unit unit) {
        double floor = Metric.noiseFloorIn(unit);
        // Far below the floor a value is rounding error, and its logarithm means nothing.
        double least = Math.max(floor / 10, Trend.NEARLY_ZERO);
        LevelFit fit = ChangePoints.fit(Arrays.stream(values)
                .map(value -> Math.log(value > least ? value : least))
                .toArray());
        double[] fitted = new double[values.length];
        Arrays.setAll(
                fitted,
                i -> fit.level(i) > Math.log(least) + 1e-6 ? Math.exp(fit.level(i)) : Math.min(least, values[i]));
        TrendLevels levels = new TrendLevels(fitted, unit.moreIsBetter(), ChangePoints.THRESHOLD, floor);
        for (LevelFit.Shift shift : fit.shifts()) {
            levels.add(shift.at(), shift.until(), doubt(shift, values.length));
        }
        return levels;
    }

    /** A level that only one run has may be that run's noise. */
    private static @Nullable String doubt(LevelFit.Shift shift, int runs) {
        if (shift.at() == runs - 1) {
            return "no later run confirms it";
        }
        if (shift.until() == 1) {
            return "only the first run has the old level";
        }
        return runs <= 3 ? "three runs are too few to confirm it" : null;
    }

    /** Keeps a {@link LevelFit.Shift}, unless it is below the floor. */
    void add(int at, int until, @Nullable String doubt) {
        if (Math.abs(levels[until] - levels[at - 1]) >= floor) {
            shifts.add(shift(at, until, doubt));
            shifts.sort(Comparator.comparingInt(Trend.Shift::at));
        }
    }

    List<Trend.Shift> shifts() {
        return List.copyOf(shifts);
    }

    /** From the first level to the last; null if they are the same. */
    Trend.@Nullable Shift sinceStart() {
        return shifts.isEmpty() ? null : toTheEnd(1);
    }

    /** What is left of the slowdowns: from the start if the level was never better, and else from its best. */
    Trend.@Nullable Shift loss() {
        Trend.Shift loss = null;
        List<Integer> starts = new ArrayList<>(shifts.isEmpty() ? List.of() : List.of(1));
        shifts.stream().filter(Trend.Shift::isWorse).forEach(one -> starts.add(one.at()));
        for (int at : starts) {
            Trend.Shift rest = toTheEnd(at);
            if (rest != null && rest.isWorse() && (loss == null || rest.ratio() > loss.ratio() * (1 + threshold))) {
                loss = rest;
            }
        }
        return loss;
    }

    private Trend.@Nullable Shift toTheEnd(int at) {
        Trend.Shift all = shift(at, levels.length - 1, null);
        return Math.abs(Math.log(all.ratio())) > Math.log1p(threshold) && Math.abs(all.after() - all.before()) >= floor
                ? all
                : null;
    }

    private Trend.Shift shift(int at, int until, @Nullable String doubt) {
        double before = levels[at - 1];
        double after = levels[until];
        // A level of 0 has no ratio, and JSON has no infinity.
        double ratio = Math.max(after, Trend.NEARLY_ZERO) / Math.max(before, Trend.NEARLY_ZERO);
        return new Trend.Shift(
                at, until, rounded(moreIsBetter ? 1 / ratio : ratio), rounded(before), rounded(after), doubt);
    }

    /** Without the rounding errors of logarithms, by which a doubling would fall short of 2. */
    private static double rounded(double value) {
        return BigDecimal.valueOf(value < 1e300 ? value : 1e300)
                .round(new MathContext(10))
                .doubleValue();
    }
}
