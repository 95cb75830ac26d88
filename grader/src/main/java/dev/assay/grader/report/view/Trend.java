package dev.assay.grader.report.view;

import dev.assay.grader.model.Results;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One metric of one benchmark over several commits or runs. Its texts are ready to show.
 *
 * @param points oldest first; a run that lacks the benchmark has no point
 * @param paired whether each value was measured against a fixed commit, so that the machine's speed has no part in it
 * @param current whether the last point is from the last run that timed anything
 * @param removedAt if the last run lacks the benchmark, the label of the run after its last point
 */
public record Trend(
        String name,
        String metric,
        String unit,
        List<Point> points,
        List<Step> steps,
        boolean paired,
        boolean current,
        @Nullable String removedAt) {
    /** Older runs are left out of trends. */
    static final int MAX_RUNS = 200;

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
     * A change of level.
     *
     * @param at the index of the first point at the new level
     * @param ratio new cost over old cost
     * @param before the old level, in the trend's unit
     * @param doubt which other commits may have made it; null if there are none
     */
    public record Step(
            int at,
            double ratio,
            double before,
            double after,
            @Nullable String doubt) {
        /** Its size. Where a level is 0, the ratio gives only the direction. */
        public String change() {
            return before == 0 ? "from 0" : after == 0 ? "to 0" : Numbers.change(ratio);
        }
    }

    /** A trend for each benchmark that has at least two values. Those with steps come first, and removed ones last. */
    static List<Trend> of(List<Results> history, Results latest) {
        List<Trend> trends;
        if (latest.commits().isEmpty()) {
            List<Results> runs = new ArrayList<>(history);
            runs.add(latest);
            trends = PairedTrends.shareABase(runs) ? PairedTrends.ofGates(runs) : UnpairedTrends.of(runs);
        } else {
            trends = PairedTrends.ofCommits(latest.commits());
        }
        return trends.stream()
                .sorted(Comparator.<Trend, Boolean>comparing(trend -> trend.removedAt() != null)
                        .thenComparing(trend -> trend.steps().isEmpty()))
                .toList();
    }

    /** Only for a trend that has steps. */
    public Step latestStep() {
        return steps.get(steps.size() - 1);
    }

    /** Whether it is still measured, and its latest step is for the worse. */
    boolean hasWorsened() {
        return current && !steps.isEmpty() && latestStep().ratio() > 1;
    }

    /** The commit or run at which a step came, with its subject and any doubt. */
    public String placeOf(Step step) {
        return points.get(step.at()).title() + (step.doubt() == null ? "" : " (" + step.doubt() + ")");
    }

    /** {@code 20 ms → 22 ms}. */
    public String levelsOf(Step step) {
        return Numbers.value(step.before(), unit) + " → " + Numbers.value(step.after(), unit);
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
