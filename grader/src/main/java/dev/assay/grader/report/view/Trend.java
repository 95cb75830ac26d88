package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One metric of one benchmark over several commits or runs. Its texts are ready to show.
 *
 * @param points oldest first; a run that lacks the benchmark has no point
 * @param sinceStart from the first level to the last; null if they are the same
 * @param loss from the best level to the last; null if the last is as good
 * @param unpairedGaps in a paired trend, the places where the two sides were never timed against each other
 * @param paired whether each value was measured against a fixed commit, so that the machine's speed has no part in it
 * @param current whether the last point is from the last run that timed anything
 * @param removedAt if the last run lacks the benchmark, the label of the run after its last point
 */
public record Trend(
        String name,
        String metric,
        String unit,
        List<Point> points,
        List<Shift> shifts,
        @Nullable Shift sinceStart,
        @Nullable Shift loss,
        int unpairedGaps,
        boolean paired,
        boolean current,
        @Nullable String removedAt) {
    /** Older runs are left out of trends. */
    static final int MAX_RUNS = 200;

    /** Stands for 0, which has no logarithm. */
    static final double NEARLY_ZERO = 1e-30;

    private static final int NAMED_SHIFTS = 3;

    /** What every report says of trends that are not paired. */
    public static final String UNPAIRED =
            "These runs were not paired, so a change of the machine's speed looks like a step,"
                    + " and can hide one. assay history measures each commit against a fixed one.";

    /** What every report says of paired trends. */
    public static final String PAIRED =
            "Each value is a commit's ratio to a fixed commit, times the median of the fixed one.";

    /**
     * One run's value.
     *
     * @param label names the run, and no other
     * @param tick a shorter form of the label, for an axis
     * @param subject of its commit; empty if that is not known
     */
    public record Point(
            String label,
            String tick,
            String subject,
            double value,
            @Nullable Double low,
            @Nullable Double high) {
        /** The label and the subject. */
        public String title() {
            return subject.isEmpty() ? label : label + " " + subject;
        }
    }

    /**
     * A change of level: a step at one point, or a drift over several.
     *
     * @param at the index of the first point that left the old level
     * @param until the index of the first point at the new level
     * @param ratio new cost over old cost
     * @param before the old level, in the trend's unit
     * @param doubt what else may have made it; null if nothing
     */
    public record Shift(
            int at,
            int until,
            double ratio,
            double before,
            double after,
            @Nullable String doubt) {
        public boolean isDrift() {
            return until > at;
        }

        public boolean isWorse() {
            return ratio > 1;
        }
    }

    /** The size of a shift. Where a level is 0, the ratio gives only the direction. */
    public String change(Shift shift) {
        return shift.before() == 0
                ? "from 0"
                : shift.after() == 0 ? "to 0" : ChangeWords.ofUnit(unit).of(shift.ratio());
    }

    /** Whether a slowdown is still there, in whole or in part. A paired wall time ends when the program no longer waits. */
    boolean hasWorsened() {
        return loss != null && removedAt == null && (current || !paired);
    }

    boolean hasImproved() {
        return sinceStart != null && loss == null && current;
    }

    /** Where it stands against its start. */
    public String standing() {
        return standing("");
    }

    String standingInWords() {
        return standing(" since its start");
    }

    private String standing(String since) {
        if (sinceStart == null) {
            return shifts.isEmpty() ? "no change found" : "back at its start";
        }
        return change(sinceStart) + since + (isUnconfirmed() ? ", unconfirmed" : "");
    }

    /** Whether all its changes rest on single runs that were not paired, and so may be noise. */
    private boolean isUnconfirmed() {
        return !paired && shifts.stream().allMatch(shift -> shift.doubt() != null);
    }

    double ratioToStart() {
        return sinceStart == null ? 1 : sinceStart.ratio();
    }

    /** The commit or run at which a step came, with its subject, or those over which a drift went; and any doubt. */
    public String placeOf(Shift shift) {
        String place = shift.isDrift()
                ? "in a drift over " + points.get(shift.at() - 1).tick() + ".."
                        + points.get(shift.until()).tick()
                : "at " + points.get(shift.at()).title();
        return place + (shift.doubt() == null ? "" : " (" + shift.doubt() + ")");
    }

    /** {@code 20 ms → 22 ms}. */
    public String levelsOf(Shift shift) {
        return Numbers.value(shift.before(), unit) + " → " + Numbers.value(shift.after(), unit);
    }

    /** The loss of a trend that has worsened. */
    public Shift lost() {
        return requireNonNull(loss);
    }

    /** What a worsened trend has lost since when, where that leaves it against its start, and the largest shifts since. */
    public String lossInWords() {
        Shift lost = lost();
        List<Shift> since = shifts.stream().filter(one -> one.at() >= lost.at()).toList();
        String largest = since.stream()
                .sorted(Comparator.comparingDouble(one -> -Math.abs(Math.log(one.ratio()))))
                .limit(NAMED_SHIFTS)
                .sorted(Comparator.comparingInt(Shift::at))
                .map(one -> change(one) + " " + placeOf(one))
                .collect(Collectors.joining("; "));
        return levelsOf(lost) + " since " + points.get(lost.at() - 1).label()
                + (lost.at() == 1 ? ", its start" : ", " + standingInWords())
                + ": " + largest
                + (since.size() > NAMED_SHIFTS ? "; and " + (since.size() - NAMED_SHIFTS) + " more" : "");
    }

    /** The last value, or that there is none any more. */
    public String now() {
        if (removedAt != null) {
            return "removed at " + removedAt;
        }
        Point last = points.get(points.size() - 1);
        return current ? Numbers.column(last.value(), unit) : "not measured after " + last.label();
    }
}
