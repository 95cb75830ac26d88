package dev.assay.grader.report.view;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.support.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the values of one trend have in common. */
record TrendKey(String name, String metric, String unit) {
    static TrendKey of(Comparison comparison) {
        return new TrendKey(comparison.name(), comparison.metric(), comparison.unit());
    }

    Trend trend(
            List<Trend.Point> points,
            TrendLevels levels,
            int unpairedGaps,
            boolean paired,
            boolean current,
            @Nullable String removedAt) {
        return new Trend(
                Text.visible(name),
                Text.visible(Metric.labelOf(metric)),
                Text.visible(unit),
                points,
                levels.shifts(),
                levels.sinceStart(),
                levels.loss(),
                unpairedGaps,
                paired,
                current,
                removedAt);
    }
}
