package dev.assay.grader.measure.jmh;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.Budget;
import dev.assay.grader.measure.Deadline;
import dev.assay.grader.measure.Duet;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.RoundScheduler;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.program.build.Commands;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Times the benchmarks of one jar, or compares those of later jars with the first one's. */
public final class JmhRun {
    /** Without a budget, the benchmarks share this much time, within the two bounds below. */
    private static final Duration COMPARING = Duration.ofMinutes(3);

    private static final Duration LEAST_CAP = Duration.ofSeconds(20);
    private static final Duration LARGEST_CAP = Duration.ofSeconds(45);

    private final JmhJar.Setup setup;
    private final PairingMode schedule;
    private final Thresholds thresholds;
    private final Progress progress;
    private final Interruption interruption;
    private final Runners runners;

    public JmhRun(
            JmhJar.Setup setup,
            PairingMode schedule,
            Thresholds thresholds,
            Progress progress,
            Interruption interruption) {
        this.setup = setup;
        this.schedule = schedule;
        this.thresholds = thresholds;
        this.progress = progress;
        this.interruption = interruption;
        this.runners = setup.session().runners();
    }

    /**
     * Runs the jars.
     *
     * @param versions whether the sources are old and new versions in turn, of which an old one may be absent
     */
    public Results run(List<JmhJar.Source> sources, boolean versions, Budget effort) throws IOException {
        List<JmhJar> jars =
                sources.stream().map(source -> new JmhJar(setup, source)).toList();
        BenchmarkMatcher benchmarkMatcher = new BenchmarkMatcher(thresholds);
        int comparisons = 1;
        boolean together = schedule != PairingMode.INTERLEAVED && jars.size() > 1;
        try (Duet duet = together ? Duet.open(runners) : null) {
            ForkBarrier.SharedCore stage = together ? stage(duet) : null;
            for (int i = 0; i < jars.size(); i++) {
                if (versions && i % 2 == 0 && !Files.exists(sources.get(i).file())) {
                    benchmarkMatcher.warn(
                            FindingCode.BASELINE_ABSENT,
                            "the build made no " + jars.get(i).name + ", so its benchmarks count as new",
                            "nothing, if the change adds this jar");
                } else {
                    jars.get(i).list();
                }
            }
            benchmarkMatcher.enter(jars, versions);
            comparisons = measure(benchmarkMatcher, stage, effortFor(jars, effort, benchmarkMatcher));
        } catch (JmhHostClient.Gone e) {
            if (!interruption.isRequested()) {
                throw new InputException(
                        "--jmh",
                        "JMH did not start: " + e.getMessage(),
                        "check that java -jar runs the jar on this JDK");
            }
        } finally {
            for (JmhJar jar : jars) {
                jar.close();
            }
        }
        return benchmarkMatcher.results(
                setup.session().environment(), !interruption.isRequested(), schedule, comparisons);
    }

    /** JMH's {@code -f} counts for a lone jar. A habitual {@code -f 1} would leave a comparison unable to fail. */
    private static Budget effortFor(List<JmhJar> jars, Budget asked, BenchmarkMatcher benchmarkMatcher) {
        Integer forks = jars.get(jars.size() - 1).forks;
        if (jars.size() == 1 && asked.runs() == null && (forks != null || asked.budget() == null)) {
            return new Budget(
                    asked.budget(),
                    Math.max(1, Math.min(Budget.MAX_RUNS, requireNonNullElse(forks, AlphaSpending.MINIMUM_PAIRS))));
        }
        if (forks != null) {
            benchmarkMatcher.note(
                    FindingCode.FORKS_IGNORED,
                    "JMH's -f does not apply: forks are added until the answer is clear, or as --runs says");
        }
        return asked;
    }

    /** Null where no duet is possible, unless one was asked for. */
    private ForkBarrier.@Nullable SharedCore stage(@Nullable Duet duet) {
        List<Path> taskset = Commands.search(
                "taskset", setup.environment().getOrDefault("PATH", "") + ":/usr/bin:/bin", Path.of("/"));
        if (duet != null && !taskset.isEmpty()) {
            return new ForkBarrier.SharedCore(duet, taskset.get(0));
        }
        if (schedule == PairingMode.AUTO) {
            return null;
        }
        throw new InputException(
                "--schedule",
                "a duet of JMH forks needs the supervisor, and the program taskset",
                "use --schedule interleaved, or install util-linux; assay doctor checks the supervisor");
    }

    private int measure(BenchmarkMatcher benchmarkMatcher, ForkBarrier.@Nullable SharedCore stage, Budget effort) {
        RoundScheduler scheduler = new RoundScheduler(effort, progress, runners::isCancelled);
        List<Benchmark> benchmarks = new ArrayList<>(benchmarkMatcher.loners);
        benchmarks.addAll(benchmarkMatcher.pairs);
        scheduler.requireTime(benchmarkMatcher.passNanos() * effort.minimum());
        try (Deadline deadline = new Deadline(effort.budget(), runners::cancel)) {
            progress.begin(
                    "Probing",
                    benchmarkMatcher.newcomers.size() + (stage == null ? 0L : benchmarkMatcher.pairs.size()));
            for (ForkSampler newcomer : benchmarkMatcher.newcomers) {
                scheduler.requireTime(0);
                progress.advance(newcomer.name(), !newcomer.round(true));
            }
            Random random = new Random();
            for (int i = 0; stage != null && i < benchmarkMatcher.pairs.size(); i++) {
                scheduler.requireTime(0);
                benchmarkMatcher.pairs.get(i).consider(stage, schedule == PairingMode.DUET, random.nextBoolean());
                progress.advance(benchmarkMatcher.pairs.get(i).name(), false);
            }
            Duration share = COMPARING.dividedBy(Math.max(1, benchmarks.size()));
            int comparisons = scheduler.run(
                    benchmarks, Collections.min(List.of(LARGEST_CAP, Collections.max(List.of(LEAST_CAP, share)))));
            if (!interruption.isRequested()) {
                deadline.overrun(scheduler).ifPresent(benchmarkMatcher::add);
            }
            return comparisons;
        }
    }
}
