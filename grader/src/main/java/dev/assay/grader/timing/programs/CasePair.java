package dev.assay.grader.timing.programs;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.CrossCheck;
import dev.assay.grader.timing.Figure;
import dev.assay.grader.timing.FigureId;
import dev.assay.grader.timing.PairedSeries;
import dev.assay.grader.timing.Presence;
import dev.assay.grader.timing.Sampler;
import dev.assay.grader.timing.SequentialTest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Two programs that Assay times on one case. Its rounds also decide the totals of its suite. */
final class CasePair extends ProgramPair {
    /** Solo rounds give the absolute times. */
    private static final int LEAST_SOLOS = 5;

    final ComparisonId id;

    private record Side(CaseSampler runs, Map<FigureId, Unit> units) implements Sampler {
        @Override
        public Presence presence(FigureId key) {
            return ProgramPair.presence(runs);
        }
    }

    CasePair(SuitePair suitePair, ComparisonId id, CaseSampler old, CaseSampler now) {
        super(
                suitePair.sides(new Side(old, suitePair.units()), new Side(now, suitePair.units()), key -> id),
                suitePair,
                old,
                now,
                LEAST_SOLOS);
        this.id = id;
        track(figures(metric -> 0), figures(metric -> 0));
    }

    private Map<FigureId, Figure> figures(ToDoubleFunction<Metric> values) {
        Map<FigureId, Figure> figures = new LinkedHashMap<>();
        for (Metric metric : suitePair.metrics) {
            figures.put(
                    FigureId.of(metric), new Figure(values.applyAsDouble(metric), metric.unit(), metric.noiseFloor()));
        }
        return figures;
    }

    @Override
    @Nullable
    Map<FigureId, Figure> read(CaseSampler side, Outcome.@Nullable Usage usage, boolean alone) {
        return usage == null ? null : figures(metric -> ProgramMetrics.value(metric, usage));
    }

    @Override
    double timeThreshold() {
        return keys().stream()
                .filter(key -> key.metric() != Metric.MEMORY)
                .mapToDouble(key -> series(key).rule().threshold())
                .min()
                .orElseThrow();
    }

    @Override
    public String name() {
        return id.name();
    }

    @Override
    String nameOf(CaseSampler side) {
        return side.equals(old) ? id.baseline() : id.candidate();
    }

    /** In a duet, CPU time stands for wall time in a total. */
    private FigureId partOf(Metric total) {
        return FigureId.of(total == Metric.WALL && isDuet() ? Metric.CPU : total);
    }

    PairedSeries part(Metric total) {
        return series(partOf(total));
    }

    /** Its part in a total of runs that had a core to themselves. */
    PairedSeries soloPart(Metric total) {
        CrossCheck check = crossCheckOf(partOf(total));
        return check == null ? part(total) : check.plain();
    }

    /** Whether its solo runs contradict its part in a total, or have not been held against it. */
    boolean isUnconfirmed(Metric total) {
        CrossCheck check = crossCheckOf(partOf(total));
        return check != null && (!isCompared(partOf(total)) || check.disagrees());
    }

    @Override
    public List<SequentialTest> sequentialTests() {
        List<SequentialTest> sequentialTests = new ArrayList<>(super.sequentialTests());
        sequentialTests.addAll(suitePair.totals());
        return sequentialTests;
    }

    /** The first case also reserves a comparison for the total of wall time. */
    @Override
    public int reservedComparisons() {
        return super.reservedComparisons()
                + (isDuet() && suitePair.casePairs.get(0).equals(this) ? 1 : 0);
    }

    /** A reason that holds for all cases is given once, with the method. */
    @Override
    protected List<String> notes(FigureId key) {
        List<String> notes = new ArrayList<>(super.notes(key));
        if (whyInterleaved != null && suitePair.casePairs.stream().anyMatch(other -> other.whyInterleaved == null)) {
            notes.add(0, "interleaved because " + whyInterleaved);
        }
        return notes;
    }

    /** After a duet, the old values are those of the baseline's solo runs. */
    @Override
    public List<Comparison> conclude(int comparisons, Consumer<Finding> findings) {
        for (FigureId key : keys()) {
            Double typical = old.typical(key.metric());
            if (typical != null && ranInDuet()) {
                series(key).useSoloOldValue(typical);
            }
        }
        return super.conclude(comparisons, findings);
    }
}
