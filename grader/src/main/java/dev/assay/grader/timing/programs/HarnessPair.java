package dev.assay.grader.timing.programs;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.timing.Figure;
import dev.assay.grader.timing.FigureId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Two programs that time themselves. A round is one run of each, and gives a pair to every figure that both report. */
final class HarnessPair extends ProgramPair {
    /** A run is long, and holds many repetitions. */
    private static final int LEAST_SOLOS = 1;

    private final Harness oldHarness;
    private final Harness newHarness;

    /** Both harnesses have had their warm-up, which names the figures. */
    HarnessPair(Sides sides, SuitePair suitePair, Harness old, Harness now) {
        super(sides, suitePair, old.sampler, now.sampler, LEAST_SOLOS);
        this.oldHarness = old;
        this.newHarness = now;
        track(old.latest(), now.latest());
    }

    private Harness harness(CaseSampler side) {
        return side.equals(old) ? oldHarness : newHarness;
    }

    @Override
    @Nullable
    Map<FigureId, Figure> read(CaseSampler side, Outcome.@Nullable Usage usage, boolean alone) {
        Harness harness = harness(side);
        return (alone ? harness.readAlone(usage, true) : usage != null && harness.readFromDuet())
                ? harness.latest()
                : null;
    }

    /** New waiting in one benchmark is only a small part of the whole run. */
    @Override
    double timeThreshold() {
        double[] thresholds = keys().stream()
                .filter(key -> key.metric() == Metric.CPU)
                .mapToDouble(key -> isCompared(key) ? series(key).rule().threshold() : 1)
                .sorted()
                .toArray();
        return thresholds.length == 0 ? 1 : thresholds[0] / thresholds.length;
    }

    @Override
    public String name() {
        return newHarness.name();
    }

    @Override
    String nameOf(CaseSampler side) {
        return harness(side).name();
    }

    @Override
    boolean hasFailed() {
        return super.hasFailed() || oldHarness.unreadable() != null || newHarness.unreadable() != null;
    }

    @Override
    @Nullable
    String lastingObjection() {
        return oldHarness.reportsCpuTime() && newHarness.reportsCpuTime()
                ? super.lastingObjection()
                : "the harness goes by the wall clock";
    }

    @Override
    @Nullable
    String objection() {
        String waiting =
                newHarness.waitingBenchmark() != null ? newHarness.waitingBenchmark() : oldHarness.waitingBenchmark();
        return waiting == null || lastingObjection() != null
                ? super.objection()
                : waiting + " waits, or works outside its own thread";
    }

    /** It has too few solo rounds to compare wall time in a duet that does not fit. */
    @Override
    protected boolean measures(Metric metric) {
        return metric.isValidInDuet() || !isDuet();
    }

    @Override
    protected Comparison withDoubts(FigureId key, Comparison row) {
        return key.metric() == Metric.CPU && isDuet() && objection() != null
                ? row.undecided("a duet hides waiting and parallel work: use --schedule interleaved")
                : super.withDoubts(key, row);
    }
}
