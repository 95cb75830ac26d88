package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.judge.CaseRunner;
import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Hotspots;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.timing.Benchmark;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.Duet;
import dev.assay.grader.timing.Samples;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The runs of one program on one case. Every run is judged, and it is not run again after a failure. */
final class CaseSampler implements Benchmark {
    static final String CLASH =
            "while the other command was running; if they share a file or a port, use --schedule interleaved";

    final GradingJob job;
    final TestCase test;

    /** The instructions of the runs that were counted, which are never the timed ones. */
    final List<Double> counts = new ArrayList<>();

    /** Empty unless the program was profiled by itself on this case. */
    List<Hotspots> hotspots = List.of();

    private Launch alone;
    private final Runnable prepare;
    private final Worker worker;
    private final BiFunction<Worker, Launch, JudgedRun> judge;
    private final Map<Metric, Samples> solo = new EnumMap<>(Metric.class);
    private DuetEligibility.Probe probe = DuetEligibility.Probe.NONE;
    private @Nullable CaseResult latest;
    private final Set<Integer> statuses = new TreeSet<>();
    private ByteSource output = ByteSource.of(new byte[0]);
    private @Nullable FirstRun firstRun;
    private int runs;
    private long longestNanos;

    /** When a run counts as hung; 0 for never. */
    private LongSupplier hangNanos = () -> 0;

    private boolean mayHaveClashed;

    CaseSampler(
            GradingJob job,
            TestCase test,
            Launch alone,
            Runnable prepare,
            Worker worker,
            BiFunction<Worker, Launch, JudgedRun> judge) {
        this.worker = worker;
        this.job = job;
        this.test = test;
        this.alone = alone;
        this.prepare = prepare;
        this.judge = judge;
        for (Metric metric : ProgramMetrics.ALL) {
            solo.put(metric, new Samples());
        }
    }

    @Override
    public String name() {
        return test.name();
    }

    @Override
    public boolean round(boolean oldFirst) {
        return runAlone(true) != null;
    }

    /** Null if it failed or was interrupted. A warm-up is not {@code timed}, but still shows how it uses the machine. */
    Outcome.@Nullable Usage runAlone(boolean timed) {
        return runAlone(timed, worker);
    }

    /**
     * A solo run on the worker of {@code other}. Runs tend to stay on their supervisor's core, so with a worker each,
     * one side could have the busier or slower core for hundreds of rounds.
     */
    Outcome.@Nullable Usage runOnWorkerOf(CaseSampler other, boolean timed) {
        return runAlone(timed, other.worker);
    }

    private Outcome.@Nullable Usage runAlone(boolean timed, Worker chosen) {
        if (hasFailed()) {
            return null;
        }
        boolean isTraced = !timed && firstRun != null;
        JudgedRun judgedRun = CaseRunner.retryNearLimit(chosen, alone, launch -> {
            FirstRun tracer = isTraced ? firstRun : null;
            firstRun = null;
            Launch bounded = launch.under(bounded(launch.limits()));
            return tracer == null
                    ? prepareAndRun(chosen, bounded)
                    : tracer.run(bounded, next -> prepareAndRun(chosen, next));
        });
        Outcome.Usage usage = accept(judgedRun, "");
        // A traced run waits for its tracer, which says nothing about the program.
        if (usage != null && !isTraced) {
            probe = probe.and(
                    ProgramMetrics.value(Metric.CPU, usage),
                    ProgramMetrics.value(Metric.WALL, usage),
                    (double) Math.max(0, usage.queuedNanos()) / 1e9);
            if (timed) {
                solo.forEach((metric, samples) -> samples.add(ProgramMetrics.value(metric, usage)));
            }
        }
        return usage;
    }

    /** Where no time limit is given, a run that takes far longer than any of the old version's counts as hung. */
    void limitBy(CaseSampler oldVersion, Budget budget) {
        hangNanos = () ->
                oldVersion.longestNanos == 0 || oldVersion.hasFailed() ? 0 : budget.hangNanos(oldVersion.longestNanos);
    }

    private boolean isHung(JudgedRun run) {
        return run.outcome().stop() == StopReason.WALL_LIMIT && alone.limits().wallNanos() == 0;
    }

    private Limits bounded(Limits given) {
        return given.wallNanos() > 0
                ? given
                : new Limits(given.cpuNanos(), hangNanos.getAsLong(), given.memoryBytes(), given.outputBytes());
    }

    private JudgedRun prepareAndRun(Worker chosen, Launch launch) {
        prepare();
        return judge.apply(chosen, launch.measuringQueueing());
    }

    void prepare() {
        prepare.run();
    }

    /** Its part of a duet, after {@link #prepare}. Null if it failed or was interrupted. */
    Outcome.@Nullable Usage runIn(Duet duet) {
        boolean isolated = alone.directory() == null;
        Launch patient = alone.under(bounded(alone.limits()).withWallScaled(probe.slowdown()));
        Outcome.Usage usage = accept(judge.apply(worker, duet.adapt(patient)), isolated ? "" : ", " + CLASH);
        mayHaveClashed = hasFailed() && !isolated;
        return usage;
    }

    private Outcome.@Nullable Usage accept(JudgedRun judgedRun, String hint) {
        if (judgedRun.isCancelled()) {
            return null;
        }
        runs++;
        output = judgedRun.outcome().output();
        statuses.add(judgedRun.outcome().status());
        boolean passed = judgedRun.verdict() == Verdict.AC;
        long wallNanos = judgedRun.outcome().usage().wallNanos();
        longestNanos = Math.max(longestNanos, wallNanos);
        String message = isHung(judgedRun)
                ? "it hung, or is far slower than the baseline, and was stopped after "
                        + Units.time((double) wallNanos / 1e9) + "; --time-limit allows more"
                : judgedRun.message();
        JudgedRun reported = passed
                ? judgedRun
                : judgedRun.withMessage(message + (runs == 1 ? "" : " (in run " + runs + hint + ")"));
        latest = reported.toResult(job.suite().name(), job.source().name(), test.name(), alone.limits());
        return passed ? judgedRun.outcome().usage() : null;
    }

    void traceWarmUp(FirstRun tracer) {
        firstRun = tracer;
    }

    /** Changes how all later runs start. */
    void adapt(UnaryOperator<Launch> change) {
        alone = change.apply(alone);
    }

    /** What its latest run printed. It lasts until its worker's next run. */
    ByteSource output() {
        return output;
    }

    Launch launch() {
        return alone;
    }

    /** The exit statuses of its runs. */
    Set<Integer> statuses() {
        return statuses;
    }

    boolean hasRun() {
        return runs > 0;
    }

    boolean hasFailed() {
        return latest != null && latest.verdict() != Verdict.AC;
    }

    /** Whether it passed before it failed. */
    boolean isFlaky() {
        return hasFailed() && runs > 1;
    }

    /** Whether it failed in a duet, where nothing keeps the other side from its files and ports. */
    boolean mayHaveClashed() {
        return mayHaveClashed;
    }

    DuetEligibility.Probe probe() {
        return probe;
    }

    int soloRuns() {
        return requireNonNull(solo.get(Metric.WALL)).size();
    }

    double[] samples(Metric metric) {
        return metric == Metric.INSTRUCTIONS
                ? counts.stream().mapToDouble(count -> count).toArray()
                : requireNonNull(solo.get(metric)).toArray();
    }

    /** Whether it passed, and has samples of the metric. */
    boolean has(Metric metric) {
        return !hasFailed() && samples(metric).length > 0;
    }

    /** Null if it was not measured. */
    @Nullable
    Double typical(Metric metric) {
        double value =
                soloRuns() == 0 ? -1 : LocationEstimate.of(samples(metric)).value();
        return value < 0 ? null : value;
    }

    /** The run that failed, or else the typical values of the solo runs. Null if it never ran. */
    @Nullable
    CaseResult result() {
        CaseResult last = latest;
        if (last == null || hasFailed() || soloRuns() == 0) {
            return last;
        }
        Double peak = typical(Metric.MEMORY);
        return last.withCpuSeconds(typical(Metric.CPU))
                .withWallSeconds(typical(Metric.WALL))
                .withPeakMemoryBytes(peak == null ? null : Math.round(peak))
                .withMarks(Set.of())
                .withDetail(null)
                .withStudentMessage(null);
    }
}
