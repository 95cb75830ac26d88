package dev.assay.grader.measure.programs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.Duet;
import dev.assay.grader.measure.MeasurementSession;
import dev.assay.grader.measure.MeasurementSession.DefaultTime;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.ScheduleSummary;
import dev.assay.grader.measure.Stage;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The part of a {@link BenchRun} that measures when the programs are harnesses, which report figures of their own. */
final class SelfTimedRun {
    /** One run of a harness measures all its benchmarks, so it gets more time than one case does. */
    private static final DefaultTime TIME_TO_COMPARE =
            new DefaultTime(Duration.ofSeconds(60), Duration.ofSeconds(15), Duration.ofSeconds(60));

    /** Other work on the machine can make a duet seem invalid, so such a probe is repeated. */
    private static final int FURTHER_PROBES = 2;

    private final BenchPlan plan;
    private final WorkDirectory work;
    private final Progress progress;
    private final Consumer<Finding> findings;
    private final ScheduleSummary schedules;
    private final List<Measurement> measurements = new ArrayList<>();

    SelfTimedRun(BenchPlan plan, WorkDirectory work, Progress progress, Consumer<Finding> findings) {
        this.plan = plan;
        this.work = work;
        this.progress = progress;
        this.findings = findings;
        this.schedules = new ScheduleSummary(plan.schedule(), "command");
    }

    /**
     * Measures one stage.
     *
     * @param singles programs that have no built baseline
     * @throws InputException if a program, other than an old version, gives no figures in its first run
     */
    List<Comparison> measure(
            List<SuitePair> suitePairs,
            List<TimedProgram> singles,
            MeasurementSession measuring,
            @Nullable Duet duet,
            Stage stage) {
        Map<TimedProgram, Harness> harnesses = new LinkedHashMap<>();
        Set<Harness> oldVersions = new HashSet<>();
        List<HarnessPair> pairs = new ArrayList<>();
        List<Comparison> comparisons = new ArrayList<>();
        for (SuitePair suitePair : suitePairs) {
            TimedProgram old = suitePair.old;
            TimedProgram now = suitePair.now;
            if (now == null || !now.isBuilt() || (old != null && !old.isBuilt())) {
                comparisons.addAll(suitePair.conclude(1));
                continue;
            }
            // An old version runs first, since its time bounds the new one's. Otherwise the candidate does, as it is
            // more likely to fail.
            if (old != null && plan.versions()) {
                harnesses.computeIfAbsent(old, this::harness);
            }
            Harness candidate = harnesses.computeIfAbsent(now, this::harness);
            Harness baseline = old == null ? null : harnesses.computeIfAbsent(old, this::harness);
            pairs.add(new HarnessPair(plan, suitePair, baseline, candidate));
            if (baseline != null && plan.versions()) {
                oldVersions.add(baseline);
            }
        }
        List<Benchmark> benchmarks = new ArrayList<>();
        for (TimedProgram single : singles) {
            if (single.isBuilt()) {
                benchmarks.add(harnesses.computeIfAbsent(single, this::harness));
            }
        }
        warmUp(List.copyOf(harnesses.values()), oldVersions, measuring);
        name(pairs);
        for (HarnessPair pair : pairs) {
            pair.start(pair.isAlive() ? choose(pair, duet, measuring) : null);
            if (!pair.sequentialTests().isEmpty()) {
                benchmarks.add(pair);
            }
        }
        boolean compares = benchmarks.stream().anyMatch(HarnessPair.class::isInstance);
        int count = measuring.measure(
                benchmarks, compares ? TIME_TO_COMPARE : BenchRun.TIME_FOR_ONE_PROGRAM, findings, stage);
        pairs.forEach(pair -> comparisons.addAll(pair.conclude(count, findings)));
        for (Harness harness : harnesses.values()) {
            report(harness, oldVersions.contains(harness));
            measurements.addAll(harness.measurements(plan));
        }
        return comparisons;
    }

    private Harness harness(TimedProgram program) {
        return new Harness(program, work.newDirectory().resolve("results.json"));
    }

    /** The first run names the figures. It may also compile the harness, so its length forecasts nothing. */
    private void warmUp(List<Harness> harnesses, Set<Harness> oldVersions, MeasurementSession measuring) {
        progress.begin("Warming up", harnesses.size());
        for (Harness harness : harnesses) {
            measuring.requireTimeLeft();
            boolean ran = harness.runAlone(false);
            InputException unreadable = harness.unreadable();
            if (unreadable != null && !oldVersions.contains(harness)) {
                throw unreadable;
            }
            progress.advance(harness.name(), !ran);
        }
    }

    private static void name(List<HarnessPair> pairs) {
        Map<String, Integer> uses = new HashMap<>();
        for (HarnessPair pair : pairs) {
            pair.keys().stream().map(pair.now::nameOf).distinct().forEach(name -> uses.merge(name, 1, Integer::sum));
        }
        pairs.forEach(pair -> pair.name(name -> uses.getOrDefault(name, 0) > 1));
    }

    /** The duet, or null to interleave. */
    private @Nullable Duet choose(HarnessPair pair, @Nullable Duet duet, MeasurementSession measuring) {
        String lasting = pair.lastingObjection();
        if (plan.schedule() == PairingMode.DUET && lasting != null) {
            throw new InputException(
                    "--schedule",
                    "a duet compares CPU time only, and " + lasting,
                    "leave --schedule out, or use --schedule interleaved");
        }
        boolean probes = duet != null && lasting == null;
        for (int i = 0; probes && i < FURTHER_PROBES && pair.isAlive() && pair.objection() != null; i++) {
            measuring.requireTimeLeft();
            pair.now.runAlone(false);
            requireNonNull(pair.old).runAlone(false);
        }
        String objection = duet == null ? "programs cannot be pinned to a core here" : pair.objection();
        if (plan.schedule() == PairingMode.DUET && objection != null) {
            findings.accept(
                    ScheduleSummary.unsuitableDuet("a duet compares CPU time only, and hides that " + objection));
        }
        boolean together = objection == null || plan.schedule() == PairingMode.DUET;
        schedules.add(
                together ? PairingMode.DUET : PairingMode.INTERLEAVED,
                requireNonNullElse(objection, "the harness reports CPU time, and is single-threaded and CPU-bound"));
        return together ? duet : null;
    }

    /** An old version's failure is no fault of the change, and gets a warning. */
    private void report(Harness harness, boolean oldVersion) {
        List<Finding> own = new ArrayList<>(harness.findings);
        InputException unreadable = harness.unreadable();
        if (unreadable != null) {
            Diagnostic first = unreadable.diagnostics().get(0);
            own.add(Finding.error(FindingCode.FAILED_RUNS, null, null, first.problem(), first.fix()));
        }
        for (Finding finding : own) {
            String message = harness.name() + ": " + finding.message();
            findings.accept(
                    oldVersion && finding.severity() == Finding.Severity.ERROR
                            ? Finding.warning(
                                    FindingCode.BASELINE_FAILED,
                                    null,
                                    null,
                                    message + ", so a slowdown cannot be detected there",
                                    "nothing, if the change adds or fixes these benchmarks")
                            : new Finding(finding.severity(), finding.code(), null, null, message, finding.fix()));
        }
    }

    List<Measurement> measurements() {
        return measurements;
    }

    Environment addTo(Environment environment) {
        return schedules.addTo(environment).withMethod("figures", "as the harness reports them, one for each process");
    }
}
