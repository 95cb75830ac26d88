package dev.assay.grader.timing.jmh;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.run.Machine;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Benchmark;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.Lanes;
import dev.assay.grader.timing.MeasurementSession;
import dev.assay.grader.timing.MeasurementSession.DefaultTime;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Screening;
import dev.assay.grader.timing.Thresholds;
import dev.assay.grader.timing.changes.ClassPathFiles;
import dev.assay.grader.timing.changes.Impact;
import dev.assay.grader.timing.changes.ProjectFiles;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times the benchmarks of one jar, or compares those of later jars with the first one's. */
public final class JmhRun {
    private static final DefaultTime DEFAULT_TIME =
            new DefaultTime(Duration.ofMinutes(3), Duration.ofSeconds(20), Duration.ofSeconds(45));

    /** The most of a budget that goes to benchmarks which have no old version. */
    private static final double PROBING_SHARE = 0.25;

    private static final long BYTES_OF_LANE = 6L << 30;

    /** JMH's {@code -p NAME=VALUES}, with or without a space or a {@code =}, in options that are joined by NUL. */
    private static final Pattern PARAMETER = Pattern.compile("(?:^|\0)--?p(?!rof)[\0=]?([^\0=]+)=");

    private final JmhJar.Setup setup;
    private final PairingMode schedule;
    private final Thresholds thresholds;
    private final Progress progress;
    private final Interruption interruption;
    private final Runners runners;
    private @Nullable ProjectFiles project;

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

    /** Times only what the change between two versions with these files can touch. With null, it times everything. */
    public JmhRun selectingBy(@Nullable ProjectFiles files) {
        project = files;
        return this;
    }

    /**
     * Runs the jars.
     *
     * @param versions whether the sources are old and new versions in turn, of which an old one may be absent
     * @param explains whether to profile each change, or each benchmark of a single jar, once all measuring has ended
     */
    public Results run(List<JmhJar.Source> sources, boolean versions, Budget budget, boolean explains)
            throws IOException {
        List<JmhJar> jars =
                sources.stream().map(source -> new JmhJar(setup, source)).toList();
        BenchmarkMatcher matcher = new BenchmarkMatcher(thresholds);
        List<String> code = codeOfShard(sources, versions, budget);
        try {
            SharedCore sharedCore = schedule != PairingMode.INTERLEAVED && jars.size() > 1 ? sharedCore() : null;
            for (int i = 0; i < jars.size(); i++) {
                if (versions && i % 2 == 0 && jars.get(i).isAbsent()) {
                    matcher.warn(
                            FindingCode.BASELINE_ABSENT,
                            "the build made no " + jars.get(i).name + ", so its benchmarks count as new",
                            "nothing, if the change adds this jar");
                } else {
                    jars.get(i).list();
                }
            }
            matcher.matchAll(jars, versions, budget.shard());
            requireKnownParameters(jars);
            if (project != null) {
                matcher.skipUntouched(BenchmarkSelector.select(matcher.pairs, setup, project, budget, progress));
            }
            for (int i = 1; (versions || budget.time() == null) && i < jars.size(); i += versions ? 2 : 1) {
                jars.get(i).hangs.limitBy(jars.get(versions ? i - 1 : 0).hangs, budget);
            }
            Results results = results(
                    matcher,
                    measure(matcher, sharedCore, budgetFor(jars, budget, matcher), versions ? 2 : jars.size()),
                    budget,
                    code);
            return explains ? explained(results, matcher, jars.size() == 1) : results;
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
        return results(matcher, 1, budget, code);
    }

    private Results explained(Results results, BenchmarkMatcher matcher, boolean alone) {
        Results profiled = alone
                ? results.withMeasurements(
                        ForkProfiler.withHotspots(results.measurements(), matcher.singles, setup.session(), progress))
                : results.withComparisons(
                        ForkProfiler.explain(results.comparisons(), matcher.pairs, setup.session(), progress));
        return profiled.withComplete(!interruption.isRequested());
    }

    /** JMH itself ignores a {@code -p} that no benchmark has, and so would run other sizes than were meant. */
    private void requireKnownParameters(List<JmhJar> jars) {
        Set<String> known = new TreeSet<>();
        jars.forEach(jar ->
                jar.specs.values().forEach(spec -> known.addAll(spec.params().keySet())));
        Matcher given = PARAMETER.matcher(String.join("\0", setup.options()));
        while (given.find()) {
            String name = given.group(1);
            if (!known.contains(name)) {
                throw new InputException(
                        "--jmh",
                        "no chosen benchmark has the parameter " + Text.quote(name),
                        Spelling.closest(name, known)
                                .map(meant -> "did you mean " + Text.quote(meant) + "?")
                                .orElse(known.isEmpty() ? "leave this -p out" : "use one of " + Text.some(known, 10)));
            }
        }
    }

    /** What the shards of one run must have in common. Those of two versions go by their commits, since each builds its own. */
    private static List<String> codeOfShard(List<JmhJar.Source> sources, boolean versions, Budget budget)
            throws IOException {
        if (versions || budget.shard().count() == 1) {
            return List.of();
        }
        List<String> digests = new ArrayList<>();
        for (JmhJar.Source source : sources) {
            try (ClassPathFiles files = source.open()) {
                digests.add(files.digestOfClasses());
            }
        }
        return digests;
    }

    private Results results(BenchmarkMatcher matcher, int comparisons, Budget budget, List<String> code)
            throws IOException {
        List<String> work = new ArrayList<>(setup.options());
        work.addAll(code);
        work.add(schedule.label());
        matcher.names.forEach(name -> work.add(name + " " + thresholds.of(name, Metric.SCORE.jsonName())));
        return budget.asShard(
                matcher.results(setup.session().environment(), !interruption.isRequested(), schedule, comparisons),
                work);
    }

    /** JMH's {@code -f} applies only to a single jar. With the common {@code -f 1}, a comparison could never fail. */
    private static Budget budgetFor(List<JmhJar> jars, Budget requested, BenchmarkMatcher matcher) {
        Integer forks = jars.get(jars.size() - 1).forks;
        if (jars.size() == 1 && requested.runs() == null && (forks != null || requested.time() == null)) {
            return requested.withRuns(
                    Math.max(1, Math.min(Budget.MAX_RUNS, requireNonNullElse(forks, AlphaSpending.MINIMUM_PAIRS))));
        }
        if (forks != null) {
            matcher.note(
                    FindingCode.FORKS_IGNORED,
                    "JMH's -f does not apply: forks are added until each comparison is decided, or as --runs says");
        }
        return requested;
    }

    /** Null where no duet is possible, unless one was asked for. */
    private @Nullable SharedCore sharedCore() throws IOException {
        SharedCore core = SharedCore.find(setup);
        if (core != null || schedule == PairingMode.AUTO) {
            return core;
        }
        throw new InputException(
                "--schedule",
                "a duet of JMH forks needs the supervisor, and the program taskset",
                "use --schedule interleaved, or install util-linux; assay doctor checks the supervisor");
    }

    /** @param jarsOfBaseline how many jars share a baseline, with that one. Pairs that share a side cannot run at once. */
    private int measure(BenchmarkMatcher matcher, @Nullable SharedCore sharedCore, Budget budget, int jarsOfBaseline) {
        Lanes lanes = new Lanes(sharedCore == null || jarsOfBaseline > 2 ? 1 : laneCount());
        matcher.pairs.forEach(pair -> pair.use(schedule, sharedCore, budget, lanes));
        boolean screens = Screening.isNeeded(budget, matcher.pairs.size(), matcher.roundNanos());
        matcher.fitInto(budget, screens);
        Coverage<ForkPairs> pairs = new Coverage<>(matcher.pairs.stream()
                .map(pair -> new Coverage.Entry<>(pair, pair.now.spec.method(), pair.impact))
                .toList());
        Coverage<ForkSampler> singles = new Coverage<>(matcher.singles.stream()
                .map(single -> new Coverage.Entry<>(single, single.spec.method(), Impact.UNKNOWN))
                .toList());
        int comparisons = 1;
        try (MeasurementSession measuring = new MeasurementSession(budget, runners, progress, interruption, lanes)) {
            progress.begin("Probing", matcher.newBenchmarks.size());
            for (ForkSampler added : matcher.newBenchmarks) {
                if (measuring.isWithin(PROBING_SHARE)) {
                    ForkPlan plan = screens ? ForkPlan.brief(added) : ForkPlan.full(added);
                    progress.advance(added.name(), added.runAlone(plan) == null);
                }
            }
            if (screens) {
                measuring.screen(pairs.inOrder(), pairs.reach(), DEFAULT_TIME, matcher::add);
            } else {
                List<Benchmark> benchmarks = new ArrayList<>(singles.inOrder());
                benchmarks.addAll(pairs.inOrder());
                comparisons = measuring.measure(benchmarks, DEFAULT_TIME, matcher::add);
            }
        }
        if (!interruption.isRequested()) {
            singles.gaps(ForkSampler::wasReached).ifPresent(matcher::add);
            if (screens) {
                pairs.gaps(ForkPairs::wasReached).ifPresent(matcher::add);
            }
        }
        return comparisons;
    }

    /** A pair's forks start and warm up on two cores, and each may grow a large heap. */
    private static int laneCount() {
        long byMemory = requireNonNullElse(Machine.memoryBytes(), 0L) / BYTES_OF_LANE;
        return (int) Math.max(1, Math.min(Machine.cores() / 2, byMemory));
    }
}
