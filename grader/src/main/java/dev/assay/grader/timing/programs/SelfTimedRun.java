package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.timing.Benchmark;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.Duet;
import dev.assay.grader.timing.FigureId;
import dev.assay.grader.timing.MeasurementSession;
import dev.assay.grader.timing.MeasurementSession.DefaultTime;
import dev.assay.grader.timing.PairedBenchmark;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Presence;
import dev.assay.grader.timing.Sampler;
import dev.assay.grader.timing.ScheduleSummary;
import dev.assay.grader.timing.Stage;
import dev.assay.grader.timing.sides.SideCheck;
import java.io.IOException;
import java.io.UncheckedIOException;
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
    private final @Nullable SideCheck selector;
    private final ScheduleSummary schedules;
    private final List<Measurement> measurements = new ArrayList<>();

    /** @param old null if the old version has no such command */
    private record Match(SuitePair suitePair, @Nullable Harness old, Harness now) {
        Map<FigureId, Harness.Reported> figures() {
            Map<FigureId, Harness.Reported> figures = new HashMap<>(old == null ? Map.of() : old.figures);
            figures.putAll(now.figures);
            return figures;
        }

        /** @param uses how many matches have a benchmark of each name. A shared name gets the candidate's added. */
        PairedBenchmark.Sides sides(Map<String, Integer> uses) {
            ComparisonId programs = suitePair.totalId();
            Map<FigureId, Harness.Reported> figures = figures();
            return suitePair.sides(requireNonNullElse(old, Sampler.Idle.ABSENT), now, key -> {
                String name = now.nameOf(key);
                return new ComparisonId(
                        name + (uses.getOrDefault(name, 0) > 1 ? " [" + programs.candidate() + "]" : ""),
                        null,
                        null,
                        now.paramsOf(requireNonNull(figures.get(key))),
                        programs.baseline(),
                        programs.candidate());
            });
        }

        List<Comparison> withoutPairs(Map<String, Integer> uses) {
            return figures().isEmpty()
                    ? suitePair.withoutRuns(
                            Presence.ABSENT,
                            now.sampler.hasRun() ? Presence.failed(false, "measured nothing") : Presence.NOT_RUN,
                            Sampler.unitsOf(List.of(Metric.SCORE)))
                    : sides(uses).withoutPairs();
        }
    }

    SelfTimedRun(
            BenchPlan plan,
            WorkDirectory work,
            Progress progress,
            Consumer<Finding> findings,
            @Nullable SideCheck selector) {
        this.selector = selector;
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
        List<Match> matches = new ArrayList<>();
        List<Comparison> comparisons = new ArrayList<>();
        for (SuitePair suitePair : suitePairs) {
            TimedProgram old = suitePair.old;
            TimedProgram now = suitePair.now;
            if (now == null || !now.isBuilt() || (old != null && !old.isBuilt())) {
                comparisons.addAll(suitePair.conclude(1, findings));
                continue;
            }
            // An old version runs first, since its time bounds the new one's. Otherwise the candidate does, as it is
            // more likely to fail.
            if (old != null && plan.versions()) {
                harnesses.computeIfAbsent(old, this::harness);
            }
            Harness candidate = harnesses.computeIfAbsent(now, this::harness);
            Harness baseline = old == null ? null : harnesses.computeIfAbsent(old, this::harness);
            matches.add(new Match(suitePair, baseline, candidate));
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
        comparisons.addAll(compare(matches, benchmarks, measuring, duet, stage));
        for (Harness harness : harnesses.values()) {
            report(harness, oldVersions.contains(harness));
            measurements.addAll(harness.measurements(plan));
        }
        return comparisons;
    }

    /** Measures the matches, beside the harnesses that are timed {@code alone}. */
    private List<Comparison> compare(
            List<Match> matches,
            List<Benchmark> alone,
            MeasurementSession measuring,
            @Nullable Duet duet,
            Stage stage) {
        List<Benchmark> benchmarks = new ArrayList<>(alone);
        Map<String, Integer> uses = new HashMap<>();
        for (Match match : matches) {
            match.figures().keySet().stream()
                    .map(match.now()::nameOf)
                    .distinct()
                    .forEach(name -> uses.merge(name, 1, Integer::sum));
        }
        Map<Match, HarnessPair> pairs = new LinkedHashMap<>();
        List<Match> same = matches.stream().filter(this::hasSameCode).toList();
        for (Match match : matches) {
            Harness old = match.old();
            if (old != null && !same.contains(match) && !match.figures().isEmpty()) {
                HarnessPair pair = new HarnessPair(match.sides(uses), match.suitePair(), old, match.now());
                pairs.put(match, pair);
                if (!pair.hasFailed()) {
                    start(pair, List.of(match.now(), old), duet, measuring);
                }
                if (!pair.sequentialTests().isEmpty()) {
                    benchmarks.add(pair);
                }
            }
        }
        boolean compares = benchmarks.stream().anyMatch(HarnessPair.class::isInstance);
        int count = measuring.measure(
                benchmarks, compares ? TIME_TO_COMPARE : BenchRun.TIME_FOR_ONE_PROGRAM, findings, stage);
        List<Comparison> comparisons = new ArrayList<>();
        for (Match match : matches) {
            HarnessPair pair = pairs.get(match);
            if (same.contains(match)) {
                comparisons.addAll(match.sides(uses).sameCode());
            } else {
                comparisons.addAll(pair == null ? match.withoutPairs(uses) : pair.conclude(count, findings));
            }
        }
        pairs.values()
                .forEach(pair ->
                        pair.addTo(schedules, "the harness reports CPU time, and is single-threaded and CPU-bound"));
        return comparisons;
    }

    /** Hooks are not traced, and may start a server or leave files. */
    private boolean hasSameCode(Match match) {
        Harness old = match.old();
        Harness now = match.now();
        String command = now.program.job.source().command();
        try {
            return selector != null
                    && command != null
                    && old != null
                    && !old.sampler.hasFailed()
                    && !now.sampler.hasFailed()
                    && !now.figures.isEmpty()
                    && old.units().equals(now.units())
                    && !match.suitePair().hasHooks()
                    && selector.ranTheSame(command);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Harness harness(TimedProgram program) {
        return new Harness(program, work.newDirectory().resolve("results.json"), plan.thresholds());
    }

    /** The first run names the figures. It may also compile the harness, so its length forecasts nothing. */
    private void warmUp(List<Harness> harnesses, Set<Harness> oldVersions, MeasurementSession measuring) {
        progress.begin("Warming up", harnesses.size());
        for (Harness harness : harnesses) {
            if (!measuring.hasTimeToPrepare()) {
                return;
            }
            boolean ran = harness.runAlone(false);
            InputException unreadable = harness.unreadable();
            if (unreadable != null && !oldVersions.contains(harness)) {
                throw unreadable;
            }
            progress.advance(harness.name(), !ran);
        }
    }

    /** Chooses the schedule. */
    private void start(HarnessPair pair, List<Harness> sides, @Nullable Duet duet, MeasurementSession measuring) {
        String lasting = pair.lastingObjection();
        if (plan.schedule() == PairingMode.DUET && lasting != null) {
            throw new InputException(
                    "--schedule",
                    "a duet compares CPU time only, and " + lasting,
                    "leave --schedule out, or use --schedule interleaved");
        }
        boolean probes = duet != null && lasting == null;
        for (int i = 0; probes && i < FURTHER_PROBES && !pair.hasFailed() && pair.objection() != null; i++) {
            if (measuring.hasTimeToPrepare()) {
                sides.forEach(side -> side.runAlone(false));
            }
        }
        String objection = pair.objection();
        if (plan.schedule() == PairingMode.DUET && objection != null) {
            findings.accept(
                    ScheduleSummary.unsuitableDuet("a duet compares CPU time only, and hides that " + objection));
        }
        pair.start(duet);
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
