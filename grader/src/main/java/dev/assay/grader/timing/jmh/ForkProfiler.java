package dev.assay.grader.timing.jmh;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Hotspots;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.profile.Explainer;
import dev.assay.grader.timing.profile.FlightRecorder;
import dev.assay.grader.timing.profile.NoProfile;
import dev.assay.grader.timing.profile.Profile;
import dev.assay.grader.timing.profile.Quantity;
import dev.assay.grader.timing.profile.Round;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Profiles one benchmark in one or two jars. Each profile comes from a new fork, which runs alone under Flight Recorder. Only
 * what it does after its warm-up counts.
 */
final class ForkProfiler implements Explainer.Profiler {
    /** About 1,000 samples of time. */
    private static final Duration PROFILED = Duration.ofMillis(1200);

    private static final Duration EXTRA_WARM_UP = Duration.ofSeconds(2);

    private final @Nullable ForkSampler old;
    private final ForkSampler now;
    private final Quantity quantity;
    private final Session session;
    private final WarmUp warmUp = new WarmUp();

    private ForkProfiler(@Nullable ForkSampler old, ForkSampler now, Quantity quantity, Session session) {
        this.old = old;
        this.now = now;
        this.quantity = quantity;
        this.session = session;
        warmUp.limit(EXTRA_WARM_UP.toNanos());
    }

    /** The comparisons in their order, with the changes of time and of allocation explained. */
    static List<Comparison> explain(
            List<Comparison> comparisons, List<ForkPairs> pairs, Session session, Progress progress) {
        return new Explainer(progress, session.runners()::isCancelled)
                .explain(
                        comparisons,
                        change -> pairs.stream()
                                .filter(pair -> !Metric.COUNTER.is(change.metric()) && isOf(change, pair))
                                .findFirst()
                                .map(pair -> subject(change, pair, session)));
    }

    /** The measurements of one jar, of which the first of each benchmark has that benchmark's hotspots. */
    static List<Measurement> withHotspots(
            List<Measurement> measurements, List<ForkSampler> singles, Session session, Progress progress) {
        Explainer explainer = new Explainer(progress, session.runners()::isCancelled);
        Map<String, List<Hotspots>> found = new HashMap<>();
        progress.begin("Profiling", singles.size());
        for (ForkSampler single : singles) {
            if (single.crash == null && !single.forks.isEmpty()) {
                found.put(
                        single.name(),
                        explainer.hotspots(
                                single.name(),
                                Quantity.CPU_TIME,
                                quantity -> new ForkProfiler(null, single, quantity, session)));
            }
            progress.advance(single.name(), false);
        }
        List<Measurement> profiled = new ArrayList<>();
        for (Measurement one : measurements) {
            List<Hotspots> hotspots = found.remove(one.name());
            profiled.add(hotspots == null ? one : one.withHotspots(hotspots));
        }
        return profiled;
    }

    /** The methods of a group have comparisons of their own, and share one profile. */
    private static boolean isOf(Comparison change, ForkPairs pair) {
        return pair.sequentialTests().stream().anyMatch(series -> series.name().equals(change.name()));
    }

    private static Explainer.Subject subject(Comparison change, ForkPairs pair, Session session) {
        Quantity quantity = Metric.ALLOCATION.is(change.metric()) ? Quantity.ALLOCATION : Quantity.CPU_TIME;
        Double ratio = pair.name().equals(change.name()) ? change.ratio() : null;
        return new Explainer.Subject(
                pair.name(), quantity, ratio, new ForkProfiler(pair.old, pair.now, quantity, session));
    }

    @Override
    public Round round(boolean oldFirst) throws NoProfile, IOException {
        Profile first = profile(oldFirst ? old : now);
        Profile second = profile(oldFirst ? now : old);
        return new Round(FlightRecorder.NAME, quantity, oldFirst ? first : second, oldFirst ? second : first);
    }

    private Profile profile(@Nullable ForkSampler side) throws NoProfile, IOException {
        if (side == null) {
            return new Profile();
        }
        Path directory = session.work().newPath("profile");
        FlightRecorder.prepare(directory, quantity);
        BenchmarkSpec spec = side.spec.withIterations(shortened(now.spec));
        // A fork that hangs can be stopped only with its host. Nothing is measured after this.
        ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
        Future<?> limit =
                clock.schedule(session.runners()::cancel, Explainer.RUN_LIMIT.toNanos(), TimeUnit.NANOSECONDS);
        try (Fork fork = new Fork(side.jar, spec, false, FlightRecorder.options(directory, quantity))) {
            fork.connect();
            warmUp.run(List.of(fork));
            Iterations plan = spec.iterations();
            Instant from = Instant.now();
            long operations = 0;
            for (int i = 0; i < plan.measured(); i++) {
                // The trial's tear-down gets a last iteration of its own.
                fork.order(plan.measuredNanos(), plan.measured() + 1);
                operations += fork.await().allOps();
            }
            Instant to = Instant.now();
            fork.finish();
            return FlightRecorder.readFork(directory, from, to).perOperation(operations);
        } catch (Fork.Crash e) {
            throw new NoProfile("a fork of " + side.jar.name + " failed under Flight Recorder: " + e.getMessage());
        } finally {
            limit.cancel(false);
            clock.shutdownNow();
            FileTrees.delete(directory);
        }
    }

    /** The author's iterations stay where their length or their number has a meaning. */
    private static Iterations shortened(BenchmarkSpec spec) {
        Iterations plan = spec.iterations();
        if (spec.isSingleShot()) {
            return plan;
        }
        boolean whole = spec.has(Trait.ITERATION_FIXTURE);
        long nanos = whole ? Math.max(1, plan.measuredNanos()) : PROFILED.toNanos();
        return new Iterations(
                Math.min(plan.warmups(), 5),
                whole ? plan.warmupNanos() : Math.min(plan.warmupNanos(), PROFILED.toNanos() / 3),
                plan.warmupBatch(),
                (int) Math.max(1, Math.min(1000, PROFILED.toNanos() / nanos)),
                nanos,
                plan.measuredBatch(),
                false,
                false);
    }
}
