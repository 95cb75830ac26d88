package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Unit;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Benchmark;
import dev.assay.grader.timing.Figure;
import dev.assay.grader.timing.FigureId;
import dev.assay.grader.timing.Parameters;
import dev.assay.grader.timing.Presence;
import dev.assay.grader.timing.Sampler;
import dev.assay.grader.timing.Samples;
import dev.assay.grader.timing.Thresholds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The runs of one program that times itself. Each run gives one observation of each of its figures. */
final class Harness implements Benchmark, Sampler {
    /** The share of a benchmark's wall time that may be more than its CPU time and its queueing, in a duet. */
    private static final double MAX_WAITING = 0.25;

    final TimedProgram program;
    final CaseSampler sampler;

    /** Those of its first run. A figure that comes up only later is left out. */
    final Map<FigureId, Reported> figures = new LinkedHashMap<>();

    /** What the harness said of benchmarks that failed or were skipped. */
    final Set<Finding> findings = new LinkedHashSet<>();

    private final HarnessOutput output;
    private final Thresholds thresholds;

    /** Why a run that passed had no figures at all. */
    private @Nullable InputException unreadable;

    private int runs;
    private boolean namedLateFigure;

    /** One metric of one benchmark. */
    static final class Reported {
        final Measurement first;
        final Unit unit;
        final Samples samples = new Samples();

        /** In the latest run. */
        double value;

        /** The first run that lacked it, counted from 1; 0 if none did. */
        int lostInRun;

        /** Of a wall time: the least share of it, in a run alone, that was neither CPU time nor queueing. */
        private double waiting = 1;

        Reported(Measurement first) {
            this.first = first;
            this.unit = new Unit(first.unit());
        }
    }

    /** {@code program} is built, and has no suite. It may write its results to {@code file}. */
    Harness(TimedProgram program, Path file, Thresholds thresholds) {
        this.thresholds = thresholds;
        this.program = program;
        this.sampler = program.samplers.get(0);
        this.output = new HarnessOutput(
                name(), requireNonNullElse(program.job.source().command(), ""), file);
        // Its figures are its own, so it may leave a process behind, as build tools do.
        sampler.adapt(launch -> output.adapt(launch).awaitingBackground(false));
    }

    @Override
    public String name() {
        return program.job.source().name();
    }

    @Override
    public boolean round(boolean oldFirst) {
        return runAlone(true);
    }

    @Nullable
    InputException unreadable() {
        return unreadable;
    }

    /** False if it failed, had no figures, or was interrupted. A warm-up is not {@code sampled}. */
    boolean runAlone(boolean sampled) {
        return unreadable == null && !sampler.hasFailed() && readAlone(sampler.runAlone(false), sampled);
    }

    /** Reads the run that it has just made alone. {@code usage} is null if that failed or was interrupted. */
    boolean readAlone(Outcome.@Nullable Usage usage, boolean sampled) {
        if (usage == null || !read()) {
            explainFailure();
            return false;
        }
        double queued = (double) Math.max(0, usage.queuedNanos()) / (double) Math.max(1, usage.wallNanos());
        figures.forEach((key, figure) -> {
            Reported cpu = figures.get(new FigureId(key.name(), Metric.CPU));
            if (key.metric() == Metric.WALL && cpu != null && queued < 1) {
                figure.waiting = Math.min(figure.waiting, 1 - cpu.value / (figure.value * (1 - queued)));
            }
            if (sampled) {
                figure.samples.add(figure.value);
            }
        });
        return true;
    }

    /** Reads the run that it has just passed in a duet. */
    boolean readFromDuet() {
        if (!read()) {
            return false;
        }
        figures.forEach((key, figure) -> {
            if (key.metric().isValidInDuet()) {
                figure.samples.add(figure.value);
            }
        });
        return true;
    }

    private boolean read() {
        runs++;
        Map<FigureId, Measurement> reported = new HashMap<>();
        try {
            Results results = output.read(sampler.output());
            keepFindings(results);
            Set<String> names =
                    results.measurements().stream().map(Measurement::name).collect(Collectors.toSet());
            for (Measurement measurement : Measurement.forHistory(results)) {
                FigureId key = new FigureId(
                        thresholds.currentName(measurement.name(), names),
                        Metric.named(measurement.metric()).orElse(Metric.COUNTER));
                reported.putIfAbsent(key, measurement);
                if (runs == 1) {
                    figures.putIfAbsent(key, new Reported(measurement));
                } else if (!figures.containsKey(key) && !namedLateFigure) {
                    namedLateFigure = true;
                    findings.add(Finding.note(
                            FindingCode.LINES_IGNORED,
                            null,
                            null,
                            "figures that the first run lacked are left out, such as " + Text.quote(key.name())));
                }
            }
        } catch (InputException e) {
            unreadable = e;
        }
        figures.forEach((key, figure) -> {
            Measurement now = reported.get(key);
            if (now != null && new Unit(now.unit()).convertsTo(figure.unit)) {
                figure.value = now.valueIn(figure.unit);
            } else if (figure.lostInRun == 0) {
                figure.lostInRun = runs;
            }
        });
        return unreadable == null;
    }

    /** A harness that exits with an error often says in its figures which benchmark failed. */
    private void explainFailure() {
        try {
            if (sampler.hasFailed()) {
                keepFindings(output.read(sampler.output()));
            }
        } catch (InputException e) {
            // The run's own verdict says enough.
        }
    }

    /**
     * It does not matter whether one process's repetitions are steady, since the rounds measure the spread. Ignored lines
     * are named once, since they may differ in every run.
     */
    private void keepFindings(Results results) {
        boolean namedLines = findings.stream().anyMatch(finding -> finding.is(FindingCode.LINES_IGNORED));
        results.findings().stream()
                .filter(finding -> !finding.is(FindingCode.NOT_STEADY))
                .filter(finding -> !(namedLines && finding.is(FindingCode.LINES_IGNORED)))
                .forEach(findings::add);
    }

    /** The latest values of the figures that every run had. */
    Map<FigureId, Figure> latest() {
        Map<FigureId, Figure> latest = new LinkedHashMap<>();
        figures.forEach((key, figure) -> {
            if (figure.lostInRun == 0) {
                latest.put(key, new Figure(figure.value, figure.unit, figure.first.noiseFloorWith(figure.first)));
            }
        });
        return latest;
    }

    @Override
    public Map<FigureId, Unit> units() {
        Map<FigureId, Unit> units = new LinkedHashMap<>();
        figures.forEach((key, figure) -> units.put(key, figure.unit));
        return units;
    }

    @Override
    public Presence presence(FigureId key) {
        Presence runs = ProgramPair.presence(sampler);
        Reported figure = figures.get(key);
        if (runs.state() == Presence.State.FLAKY && figure == null) {
            return Presence.failed(false, "failed");
        }
        if (runs.state() != Presence.State.MEASURED) {
            return runs;
        }
        if (figure == null) {
            return new Presence(Presence.State.ABSENT, "did not report it");
        }
        return figure.lostInRun == 0 ? runs : Presence.failed(true, "did not report it in run " + figure.lostInRun);
    }

    /** Whether it gives CPU times, and no other time than the wall time beside each. */
    boolean reportsCpuTime() {
        for (Map.Entry<FigureId, Reported> entry : figures.entrySet()) {
            FigureId key = entry.getKey();
            boolean hasCpu = figures.containsKey(new FigureId(key.name(), Metric.CPU));
            // With UseRealTime, Google Benchmark takes its rates from the wall time too.
            if (key.name().contains("/real_time") || (entry.getValue().unit.isScore() && !hasCpu)) {
                return false;
            }
        }
        return figures.keySet().stream().anyMatch(key -> key.metric() == Metric.CPU);
    }

    /** A benchmark whose CPU time leaves out much of its wall time, as when it sleeps or has helper threads. */
    @Nullable
    String waitingBenchmark() {
        return figures.entrySet().stream()
                .filter(entry -> entry.getKey().metric() == Metric.WALL && entry.getValue().waiting > MAX_WAITING)
                .map(entry -> entry.getKey().name())
                .findFirst()
                .orElse(null);
    }

    /** The benchmark's name with the values of the command's parameters. */
    String nameOf(FigureId key) {
        return Parameters.append(key.name(), program.variant.params());
    }

    /** The benchmark's own parameters, and the command's. */
    Map<String, String> paramsOf(Reported figure) {
        Map<String, String> params = new LinkedHashMap<>(figure.first.params());
        params.putAll(program.variant.params());
        return params;
    }

    /** Of the figures that every run had. */
    List<Measurement> measurements(BenchPlan plan) {
        List<Measurement> measurements = new ArrayList<>();
        figures.forEach((key, figure) -> {
            double[] samples = figure.samples.toArray();
            if (samples.length > 0 && figure.lostInRun == 0 && !sampler.hasFailed()) {
                LocationEstimate estimate = LocationEstimate.of(samples);
                measurements.add(new Measurement(
                        nameOf(key),
                        null,
                        null,
                        paramsOf(figure),
                        plan.program(program.job),
                        key.metric().jsonName(),
                        figure.unit.symbol(),
                        estimate.value(),
                        estimate.low(),
                        estimate.high(),
                        Arrays.stream(samples).boxed().toList(),
                        figure.first.noiseFloor(),
                        false,
                        figure.first.origin(),
                        List.of()));
            }
        });
        return measurements;
    }
}
