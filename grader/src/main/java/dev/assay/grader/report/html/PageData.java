package dev.assay.grader.report.html;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.report.view.ComparisonView;
import dev.assay.grader.report.view.FindingGroup;
import dev.assay.grader.report.view.Growth;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.ShortNames;
import dev.assay.grader.report.view.Trend;
import dev.assay.grader.support.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the page's script draws; types.js describes the same records. Control characters in every text are already spelt out.
 *
 * @param textsLeftOut how many messages, details and inputs did not fit
 */
record PageData(
        List<SuiteData> suites,
        @Nullable ClassData gradebook,
        int textsLeftOut,
        List<FindingData> findings,
        List<ComparisonData> comparisons,
        List<CausesData> causes,
        List<MeasurementData> measurements,
        List<Growth> growth,
        List<Trend> trends) {
    /** The suites' part of the page stays within this, unless their verdicts and numbers alone need more. */
    private static final long ROOM_BYTES = 13_000_000;

    private static final long MIN_TEXT_ROOM_BYTES = 1_000_000;

    record FindingData(
            Finding.Severity severity,
            String code,
            String place,
            String message,
            @Nullable String fix,
            List<FindingData> repeats) {}

    /**
     * The texts are formatted here, so that they read the same as in the other formats.
     *
     * @param noiseFloor null unless it is why the row is unchanged
     */
    record ComparisonData(
            String name,
            String label,
            String metric,
            String unit,
            boolean moreIsBetter,
            String baseline,
            String candidate,
            String status,
            @Nullable Double ratio,
            @Nullable Double low,
            @Nullable Double high,
            double threshold,
            String thresholdText,
            String before,
            String after,
            String change,
            String interval,
            boolean certain,
            String basis,
            boolean paired,
            @Nullable String note,
            @Nullable String noiseFloor,
            List<Double> oldSamples,
            List<Double> newSamples) {}

    /**
     * @param cost what it sorts by, and the length of its bar
     * @param scale the same for all measurements whose costs can be compared
     */
    record MeasurementData(
            String name,
            String label,
            String program,
            String metric,
            String unit,
            double value,
            double cost,
            String scale,
            @Nullable Double low,
            @Nullable Double high,
            String valueText,
            String interval,
            List<Double> samples) {}

    static PageData of(ReportModel model) {
        SizeBudget sizeBudget = new SizeBudget();
        List<SuiteData> suites = model.suites().stream()
                .map(suite -> SuiteData.of(suite, sizeBudget))
                .toList();
        ClassData gradebook = ClassData.of(model);
        long fixedBytes =
                suites.stream().mapToLong(SuiteData::bytes).sum() + (gradebook == null ? 0 : gradebook.bytes());
        return new PageData(
                suites,
                gradebook,
                sizeBudget.grant(Math.max(MIN_TEXT_ROOM_BYTES, ROOM_BYTES - fixedBytes)),
                FindingGroup.of(model.results().findings()).stream()
                        .map(group -> finding(group.first(), group.repeats()))
                        .toList(),
                model.comparisons().stream()
                        .map(one -> comparison(one, model.shortNames()))
                        .toList(),
                CausesData.of(model),
                model.measurements().stream()
                        .map(one -> measurement(one, model.shortNames()))
                        .toList(),
                Growth.of(model),
                model.trends());
    }

    private static FindingData finding(Finding one, List<Finding> repeats) {
        return new FindingData(
                one.severity(),
                Text.visible(one.code()),
                Text.visible(ReportModel.placeOf(one)),
                Text.visibleLines(one.message()),
                visible(one.fix()),
                repeats.stream().map(repeat -> finding(repeat, List.of())).toList());
    }

    private static ComparisonData comparison(Comparison one, ShortNames names) {
        ComparisonView view = new ComparisonView(one);
        return new ComparisonData(
                Text.visible(one.name()),
                Text.visible(names.of(one.name())),
                Text.visible(view.metric()),
                Text.visible(one.unit()),
                new Unit(one.unit()).moreIsBetter(),
                Text.visible(one.baseline()),
                Text.visible(one.candidate()),
                view.status(),
                one.ratio(),
                one.low(),
                one.high(),
                one.threshold(),
                view.threshold(),
                Text.visible(view.oldValue()),
                Text.visible(view.newValue()),
                view.change(),
                view.interval(),
                view.hasInterval(),
                Text.visible(view.basis()),
                one.pairs() != null
                        && one.oldSamples().size() == one.newSamples().size(),
                visible(one.note()),
                view.isBelowNoiseFloor() ? Text.visible(view.noiseFloor()) : null,
                one.oldSamples(),
                one.newSamples());
    }

    private static MeasurementData measurement(Measurement one, ShortNames names) {
        return new MeasurementData(
                Text.visible(one.name()),
                Text.visible(names.of(one.name())),
                Text.visible(one.program()),
                Text.visible(Metric.labelOf(one.metric())),
                Text.visible(one.unit()),
                one.value(),
                one.cost(),
                new Unit(one.unit()).isScore() ? Unit.SECONDS.symbol() : Text.visible(one.unit()),
                one.low(),
                one.high(),
                Text.visible(Numbers.column(one.value(), one.unit())),
                Text.visible(Numbers.interval(one)),
                one.samples());
    }

    static @Nullable String visible(@Nullable String text) {
        return text == null ? null : Text.visibleLines(text);
    }
}
