package dev.assay.grader.measure;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.Change;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assembles a {@link Comparison} from named parts. A part that is not given stays null or empty. */
public final class ComparisonBuilder {
    private final ComparisonId id;
    private final String metric;
    private final Unit unit;
    private final double threshold;
    private @Nullable Double oldValue;
    private @Nullable Double newValue;
    private List<Double> oldSamples = List.of();
    private List<Double> newSamples = List.of();
    private @Nullable Integer pairs;
    private @Nullable String schedule;
    private @Nullable String note;
    private @Nullable Double noiseFloor;

    /** @param threshold as a fraction */
    public ComparisonBuilder(ComparisonId id, String metric, Unit unit, double threshold) {
        this.id = id;
        this.metric = metric;
        this.unit = unit;
        this.threshold = threshold;
    }

    public ComparisonBuilder baseline(double value, List<Double> samples) {
        oldValue = value;
        oldSamples = samples;
        return this;
    }

    public ComparisonBuilder candidate(double value, List<Double> samples) {
        newValue = value;
        newSamples = samples;
        return this;
    }

    /** Records that the two sides were measured in pairs. */
    public ComparisonBuilder paired(int pairs, String schedule) {
        this.pairs = pairs;
        this.schedule = schedule;
        return this;
    }

    /** @param floor in the unit of the values; 0 for none */
    public ComparisonBuilder noiseFloor(double floor) {
        noiseFloor = floor > 0 ? floor : null;
        return this;
    }

    public ComparisonBuilder note(@Nullable String note) {
        this.note = note;
        return this;
    }

    /** The row of a benchmark whose two sides cannot be compared. */
    public Comparison incomparable(Incomparable reason) {
        return compared(new Change(null, null, null, reason.status, false));
    }

    public Comparison compared(Change change) {
        return new Comparison(
                id.name(),
                id.suite(),
                id.caseName(),
                id.params(),
                id.baseline(),
                id.candidate(),
                metric,
                unit.symbol(),
                oldValue,
                newValue,
                change.ratio(),
                change.low(),
                change.high(),
                pairs,
                schedule,
                threshold,
                change.status(),
                note,
                oldSamples,
                newSamples,
                noiseFloor,
                List.of(),
                null,
                change.likelyRegression());
    }
}
