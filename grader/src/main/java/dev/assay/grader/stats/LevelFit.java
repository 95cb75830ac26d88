package dev.assay.grader.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The level of a series of logarithms at each of its places, and the steps and drifts of that level.
 *
 * <p>The series is cut into the flat or sloping segments with the least weighted squared error, plus a penalty for each cut
 * and each slope, by dynamic programming in O(n²). A jump between two segments is a <em>step</em> if it is larger than the
 * threshold. Slopes and smaller jumps are a <em>drift</em> where they add up to more than that.
 */
public final class LevelFit {
    /** The chance of a cut in a series whose level never changes. */
    static final double FALSE_ALARMS = 0.01;

    private static final int LEAST_FOR_SLOPE = 4;

    /** Another place for a cut is ruled out if it adds more than this to the error: three standard deviations. */
    private static final double RULED_OUT = 9;

    private final double[] logs;
    private final double[] weights;
    private final double logThreshold;
    private final List<Segment> segments;
    private final double[] levels;

    /**
     * A step or a drift.
     *
     * @param at the index of the first value that left the old level
     * @param until the index of the first value at the new level; for a step, the same as {@code at}
     * @param earliest for a step, the first index that the values do not rule out for it
     */
    public record Shift(int at, int until, int earliest, int latest) {}

    private record Segment(int from, int to, boolean sloping) {}

    /**
     * @param weights one over each logarithm's variance
     * @param penalty how much of the error a cut or a slope must explain
     * @param threshold as a fraction
     */
    LevelFit(double[] logs, double[] weights, double penalty, double threshold) {
        this.logs = logs;
        this.weights = weights;
        logThreshold = Math.log1p(threshold);
        segments = cut(penalty);
        levels = new double[logs.length];
        for (Segment segment : segments) {
            Sums sums = sums(segment.from(), segment.to());
            for (int i = segment.from(); i < segment.to(); i++) {
                levels[i] = sums.level(i, segment.sloping());
            }
        }
    }

    /** The logarithm of the level. */
    public double level(int index) {
        return levels[index];
    }

    /** In order. */
    public List<Shift> shifts() {
        List<Shift> shifts = new ArrayList<>();
        int from = 0;
        for (int i = 1; i < segments.size(); i++) {
            int at = segments.get(i).from();
            if (Math.abs(levels[at] - levels[at - 1]) > logThreshold) {
                addDrifts(from, at, shifts);
                shifts.add(step(segments.get(i - 1), segments.get(i)));
                from = at;
            }
        }
        addDrifts(from, levels.length, shifts);
        shifts.sort(Comparator.comparingInt(Shift::at));
        return shifts;
    }

    private List<Segment> cut(double penalty) {
        double[] best = new double[logs.length + 1];
        Segment[] last = new Segment[logs.length + 1];
        for (int to = 1; to <= logs.length; to++) {
            best[to] = Double.POSITIVE_INFINITY;
            Sums sums = new Sums(to - 1);
            for (int from = to - 1; from >= 0; from--) {
                sums.add(from);
                // Changes that pass the threshold, and that each stand out from the noise, are steps.
                double steepest = Math.max(logThreshold, Math.sqrt(penalty * (to - from) / sums.weight));
                boolean sloping = to - from >= LEAST_FOR_SLOPE
                        && Math.abs(sums.slope()) <= steepest
                        && sums.error(true) + penalty < sums.error(false);
                double cost = best[from] + (sloping ? 2 : 1) * penalty + sums.error(sloping);
                if (cost < best[to]) {
                    best[to] = cost;
                    last[to] = new Segment(from, to, sloping);
                }
            }
        }
        List<Segment> found = new ArrayList<>();
        for (int to = logs.length; to > 0; to = last[to].from()) {
            found.add(0, last[to]);
        }
        return found;
    }

    private Shift step(Segment before, Segment after) {
        int at = after.from();
        double allowed = errorWithCut(before, at, after) + RULED_OUT;
        int[] possible = IntStream.range(before.from() + 1, after.to())
                .filter(cut -> errorWithCut(before, cut, after) <= allowed)
                .toArray();
        return new Shift(at, at, possible[0], possible[possible.length - 1]);
    }

    private double errorWithCut(Segment before, int cut, Segment after) {
        return sums(before.from(), cut).error(before.sloping())
                + sums(cut, after.to()).error(after.sloping());
    }

    /** A drift goes from a lowest level to a highest one, or back. It ends where the level returns by more than the threshold. */
    private void addDrifts(int from, int to, List<Shift> shifts) {
        for (int sign : new int[] {1, -1}) {
            int start = from;
            int end = from;
            for (int i = from + 1; i <= to; i++) {
                boolean drifted = sign * (levels[end] - levels[start]) > logThreshold;
                boolean over = i == to
                        || (drifted
                                ? sign * (levels[end] - levels[i]) > logThreshold
                                : sign * (levels[i] - levels[start]) <= 0);
                if (over && drifted) {
                    shifts.add(new Shift(start + 1, end, start + 1, end));
                }
                if (over) {
                    start = i;
                    end = i;
                } else if (sign * (levels[i] - levels[end]) > 0) {
                    end = i;
                }
            }
        }
    }

    private Sums sums(int from, int to) {
        Sums sums = new Sums(from);
        IntStream.range(from, to).forEach(sums::add);
        return sums;
    }

    /** For a weighted least-squares line. They are measured from one of its points, so that large weights lose no precision. */
    private final class Sums {
        private final int origin;
        private double weight;
        private double x;
        private double y;
        private double xx;
        private double xy;
        private double yy;

        Sums(int origin) {
            this.origin = origin;
        }

        void add(int index) {
            double w = weights[index];
            double dx = index - origin;
            double dy = logs[index] - logs[origin];
            weight += w;
            x += w * dx;
            y += w * dy;
            xx += w * dx * dx;
            xy += w * dx * dy;
            yy += w * dy * dy;
        }

        double slope() {
            double spread = xx - x * x / weight;
            return spread > 0 ? (xy - x * y / weight) / spread : 0;
        }

        double error(boolean sloping) {
            return yy - y * y / weight - (sloping ? slope() * (xy - x * y / weight) : 0);
        }

        double level(int index, boolean sloping) {
            return logs[origin] + y / weight + (sloping ? slope() * (index - origin - x / weight) : 0);
        }
    }
}
