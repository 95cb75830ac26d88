package dev.assay.grader.jmh;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.bench.Benchmark;
import dev.assay.grader.bench.Deadline;
import dev.assay.grader.bench.Duet;
import dev.assay.grader.bench.Effort;
import dev.assay.grader.bench.Schedule;
import dev.assay.grader.bench.Scheduler;
import dev.assay.grader.bench.Thresholds;
import dev.assay.grader.process.Runners;
import dev.assay.grader.program.Commands;
import dev.assay.grader.results.Results;
import dev.assay.grader.stats.Looks;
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
    private final Schedule schedule;
    private final Thresholds thresholds;
    private final Progress progress;
    private final Interruption interruption;
    private final Runners runners;

    public JmhRun(
            JmhJar.Setup setup,
            Schedule schedule,
            Thresholds thresholds,
            Progress progress,
            Interruption interruption) {
        this.setup = setup;
        this.schedule = schedule;
        this.thresholds = thresholds;
        this.progress = progress;
        this.interruption = interruption;
        this.runners = setup.workshop().runners();
    }

    /**
     * Runs the jars.
     *
     * @param versions whether the sources are old and new versions in turn, of which an old one may be absent
     */
    public Results run(List<JmhJar.Source> sources, boolean versions, Effort effort) throws IOException {
        List<JmhJar> jars =
                sources.stream().map(source -> new JmhJar(setup, source)).toList();
        Roster roster = new Roster(thresholds);
        int comparisons = 1;
        boolean together = schedule != Schedule.INTERLEAVED && jars.size() > 1;
        try (Duet duet = together ? Duet.open(runners) : null) {
            Rendezvous.Stage stage = together ? stage(duet) : null;
            for (int i = 0; i < jars.size(); i++) {
                if (versions && i % 2 == 0 && !Files.exists(sources.get(i).file())) {
                    roster.warn(
                            "baseline-absent",
                            "the build made no " + jars.get(i).name + ", so its benchmarks count as new",
                            "nothing, if the change adds this jar");
                } else {
                    jars.get(i).list();
                }
            }
            roster.enter(jars, versions);
            comparisons = measure(roster, stage, effortFor(jars, effort, roster));
        } catch (HostLink.Gone e) {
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
        return roster.results(setup.workshop().environment(), !interruption.isRequested(), schedule, comparisons);
    }

    /** JMH's {@code -f} counts for a lone jar. A habitual {@code -f 1} would leave a comparison unable to fail. */
    private static Effort effortFor(List<JmhJar> jars, Effort asked, Roster roster) {
        Integer forks = jars.get(jars.size() - 1).forks;
        if (jars.size() == 1 && asked.runs() == null && (forks != null || asked.budget() == null)) {
            return new Effort(
                    asked.budget(),
                    Math.max(1, Math.min(Effort.MAX_RUNS, requireNonNullElse(forks, Looks.MINIMUM_PAIRS))));
        }
        if (forks != null) {
            roster.note(
                    "forks-ignored",
                    "JMH's -f does not apply: forks are added until the answer is clear, or as --runs says");
        }
        return asked;
    }

    /** Null where no duet is possible, unless one was asked for. */
    private Rendezvous.@Nullable Stage stage(@Nullable Duet duet) {
        List<Path> taskset = Commands.search(
                "taskset", setup.environment().getOrDefault("PATH", "") + ":/usr/bin:/bin", Path.of("/"));
        if (duet != null && !taskset.isEmpty()) {
            return new Rendezvous.Stage(duet, taskset.get(0));
        }
        if (schedule == Schedule.AUTO) {
            return null;
        }
        throw new InputException(
                "--schedule",
                "a duet of JMH forks needs the supervisor, and the program taskset",
                "use --schedule interleaved, or install util-linux; assay doctor checks the supervisor");
    }

    private int measure(Roster roster, Rendezvous.@Nullable Stage stage, Effort effort) {
        Scheduler scheduler = new Scheduler(effort, progress, runners::isCancelled);
        List<Benchmark> benchmarks = new ArrayList<>(roster.loners);
        benchmarks.addAll(roster.pairs);
        scheduler.requireTime(roster.passNanos() * effort.minimum());
        try (Deadline deadline = new Deadline(effort.budget(), runners::cancel)) {
            progress.begin("Probing", roster.newcomers.size() + (stage == null ? 0L : roster.pairs.size()));
            for (Side newcomer : roster.newcomers) {
                scheduler.requireTime(0);
                progress.advance(newcomer.name(), !newcomer.round(true));
            }
            Random random = new Random();
            for (int i = 0; stage != null && i < roster.pairs.size(); i++) {
                scheduler.requireTime(0);
                roster.pairs.get(i).consider(stage, schedule == Schedule.DUET, random.nextBoolean());
                progress.advance(roster.pairs.get(i).name(), false);
            }
            Duration share = COMPARING.dividedBy(Math.max(1, benchmarks.size()));
            int comparisons = scheduler.run(
                    benchmarks, Collections.min(List.of(LARGEST_CAP, Collections.max(List.of(LEAST_CAP, share)))));
            if (!interruption.isRequested()) {
                deadline.overrun(scheduler).ifPresent(roster::add);
            }
            return comparisons;
        }
    }
}
