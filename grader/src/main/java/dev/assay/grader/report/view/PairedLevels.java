package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.report.view.Trends.Version;
import dev.assay.grader.stats.ChangePoints;
import dev.assay.grader.stats.LevelFit;
import dev.assay.grader.stats.PairedSteps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the ratios of one benchmark and metric on one scale, and fits their level.
 *
 * <p>A version's level is its base's level times its ratio to that base. The chain of bases ends at a <em>root</em>: a
 * version that has no ratio of its own. Levels with different roots were never timed in pairs, so they are
 * compared as separate runs are.
 */
final class PairedLevels {
    /** The margin of a ratio that has no interval. It is so wide that the ratio decides nothing. */
    private static final double UNKNOWN_MARGIN = 10;

    private final Map<String, Comparison> rows;
    private final Map<String, Version> versions = new HashMap<>();
    private final Map<String, Level> levels = new HashMap<>();

    /** For each root, what every run says its value is. The machine's speed differs between those runs. */
    private final Map<String, List<Double>> rootValues = new HashMap<>();

    private final List<Version> shown;
    private final Comparison latest;

    /**
     * @param log the logarithm of the value over the root's value
     * @param margin of the version's own ratio
     * @param inherited the sum of the squared margins of the bases between the version and the root
     */
    private record Level(String root, double log, double margin, double inherited) {}

    /** @param rows by version, oldest first; each has a new value or the same code as its base, and one has a value */
    PairedLevels(List<Version> line, Map<String, Comparison> rows) {
        this.rows = rows;
        this.latest = rows.values().stream()
                .filter(row -> !row.isSameCode())
                .reduce((earlier, later) -> later)
                .orElseThrow();
        line.forEach(version -> versions.put(version.id(), version));
        rows.keySet().forEach(this::level);
        rootValues.values().forEach(values -> values.sort(null));
        List<Version> present =
                line.stream().filter(one -> levels.containsKey(one.id())).toList();
        this.shown = present.subList(Math.max(0, present.size() - Trend.MAX_RUNS), present.size());
    }

    private Level level(String id) {
        Level known = levels.get(id);
        if (known != null) {
            return known;
        }
        Level level = new Level(id, 0, 0, 0);
        // Recorded first, so that bases which lead in a circle end here.
        levels.put(id, level);
        Comparison row = rows.get(id);
        if (row == null) {
            return level;
        }
        String baseId = requireNonNull(versions.get(id)).base();
        if (row.isSameCode()) {
            Level base = baseId == null ? level : level(baseId);
            level = new Level(base.root(), base.log(), 0, base.inherited() + base.margin() * base.margin());
            levels.put(id, level);
            return level;
        }
        double value = requireNonNull(row.newValue());
        Double old = row.oldValue();
        if (old == null || baseId == null) {
            rootValues.computeIfAbsent(id, unused -> new ArrayList<>()).add(value);
            return level;
        }
        Level base = level(baseId);
        rootValues.computeIfAbsent(base.root(), unused -> new ArrayList<>()).add(positive(old) / Math.exp(base.log()));
        level = new Level(
                base.root(),
                base.log() + Math.log(positive(value) / positive(old)),
                margin(row),
                base.inherited() + base.margin() * base.margin());
        levels.put(id, level);
        return level;
    }

    private double floor() {
        return requireNonNullElse(latest.noiseFloor(), 0.0);
    }

    private double positive(double value) {
        return value > 0 ? value : Math.max(floor(), Trend.NEARLY_ZERO);
    }

    private static double margin(Comparison row) {
        Double ratio = row.ratio();
        Double high = row.high();
        if (ratio == null || ratio == 0) {
            // A side is 0, so the comparison was decided on the difference.
            return row.status() == Comparison.Status.INCONCLUSIVE ? UNKNOWN_MARGIN : 0;
        }
        return high == null || !(high >= ratio) ? UNKNOWN_MARGIN : Math.min(UNKNOWN_MARGIN, Math.log(high / ratio));
    }

    private double value(String root, double log) {
        List<Double> values = rootValues.getOrDefault(root, List.of(0.0));
        return values.get(values.size() / 2) * Math.exp(log);
    }

    private boolean isZero(Version version) {
        Comparison own = rows.get(version.id());
        if (own != null && !own.isSameCode()) {
            return Objects.equals(own.newValue(), 0.0);
        }
        String id = own == null ? version.id() : version.base();
        return rows.entrySet().stream()
                .anyMatch(row -> Objects.equals(row.getValue().oldValue(), 0.0)
                        && Objects.equals(
                                id, requireNonNull(versions.get(row.getKey())).base()));
    }

    List<Trend.Point> points() {
        List<Trend.Point> points = new ArrayList<>();
        for (Version version : shown) {
            Level level = level(version.id());
            double value = isZero(version) ? 0 : value(level.root(), level.log());
            double factor = Math.exp(level.margin());
            points.add(
                    level.margin() > 0 && level.margin() < UNKNOWN_MARGIN
                            ? version.name().point(value, value / factor, value * factor)
                            : version.name().point(value, null, null));
        }
        return points;
    }

    /** The number of places where the root changes. */
    int gaps() {
        return bounds().size() - 2;
    }

    /** The index at which each part with one root starts, and then the number of points. */
    private List<Integer> bounds() {
        return IntStream.rangeClosed(0, shown.size())
                .filter(i -> i == 0
                        || i == shown.size()
                        || !levelAt(i).root().equals(levelAt(i - 1).root()))
                .boxed()
                .toList();
    }

    private Level levelAt(int index) {
        return level(shown.get(index).id());
    }

    TrendLevels fit() {
        List<Integer> bounds = bounds();
        double[] fitted = new double[shown.size()];
        List<LevelFit> fits = new ArrayList<>();
        for (int part = 0; part + 1 < bounds.size(); part++) {
            int from = bounds.get(part);
            int to = bounds.get(part + 1);
            LevelFit fit = PairedSteps.fit(
                    IntStream.range(from, to).mapToDouble(i -> levelAt(i).log()).toArray(),
                    IntStream.range(from, to)
                            .mapToDouble(i -> levelAt(i).margin())
                            .toArray(),
                    latest.threshold());
            fits.add(fit);
            for (int i = from; i < to; i++) {
                fitted[i] = isZero(shown.get(i)) ? 0 : value(levelAt(i).root(), fit.level(i - from));
            }
        }
        TrendLevels found = new TrendLevels(fitted, moreIsBetter(), latest.threshold(), floor());
        double[] acrossGaps = new double[fits.size()];
        for (int part = 0; part < fits.size(); part++) {
            int from = bounds.get(part);
            addShifts(fits.get(part), from, bounds.get(part + 1), found);
            if (part > 0) {
                acrossGaps[part] = acrossGaps[part - 1] + Math.log(positive(fitted[from]) / positive(fitted[from - 1]));
            }
        }
        for (LevelFit.Shift shift : ChangePoints.fit(acrossGaps).shifts()) {
            found.add(
                    bounds.get(shift.at()),
                    bounds.get(shift.until()),
                    "not paired across the gap, so the cause may be the machine");
        }
        return found;
    }

    /** {@code fit} is of the points in {@code [from, to)}. */
    private void addShifts(LevelFit fit, int from, int to, TrendLevels found) {
        for (LevelFit.Shift shift : fit.shifts()) {
            int at = from + shift.at();
            int until = from + shift.until();
            // The error of a new base is in all the levels that follow it, so their number is no evidence.
            double inherited = levelAt(Math.min(until + 1, to - 1)).inherited()
                    - levelAt(at - 1).inherited();
            double change = fit.level(shift.until()) - fit.level(shift.at() - 1);
            if (change * change > Math.abs(inherited)) {
                found.add(
                        at,
                        until,
                        until > at
                                ? null
                                : doubt(shown.get(from + shift.earliest() - 1), shown.get(from + shift.latest())));
            }
        }
    }

    private boolean moreIsBetter() {
        return rows.values().stream().anyMatch(Comparison::moreIsBetter);
    }

    private static @Nullable String doubt(Version lastOld, Version firstNew) {
        int candidates = firstNew.position() - lastOld.position();
        return candidates < 2
                ? null
                : "or another of the " + candidates + " in " + lastOld.name().tick() + ".."
                        + firstNew.name().tick();
    }
}
