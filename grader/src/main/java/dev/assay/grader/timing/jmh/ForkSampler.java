package dev.assay.grader.timing.jmh;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.timing.Benchmark;
import dev.assay.grader.timing.Figure;
import dev.assay.grader.timing.FigureId;
import dev.assay.grader.timing.Presence;
import dev.assay.grader.timing.Sampler;
import dev.assay.grader.timing.importers.Measurements;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One benchmark of one jar: its forks so far, and why it crashed, if it did. As a benchmark, it is timed alone. */
final class ForkSampler implements Benchmark, Sampler {
    /** A score that moves by this factor in every fork is not steady. */
    private static final double MOST_DRIFT = 1.1;

    private static final int FORKS_TO_SHOW_DRIFT = 5;

    final JmhJar jar;
    final BenchmarkSpec spec;
    final WarmUp warmUp;

    /** Short forks stay only until there is a full one. */
    final List<ForkResult> forks = new ArrayList<>();

    @Nullable
    String crash;

    private boolean hasFullFork;

    ForkSampler(JmhJar jar, BenchmarkSpec spec, WarmUp warmUp) {
        this.jar = jar;
        this.spec = spec;
        this.warmUp = warmUp;
    }

    /**
     * Null after a crash, now or earlier, and once the run is stopped.
     *
     * @param plan this benchmark's, in whichever jar
     */
    @Nullable
    ForkResult runAlone(ForkPlan plan) {
        if (crash != null) {
            return null;
        }
        try {
            ForkResult fork = Lockstep.alone(
                    jar, spec.withIterations(plan.iterations()), plan.isShort() ? plan.warmUp() : warmUp);
            keep(fork, plan);
            return fork;
        } catch (Fork.Crash e) {
            crashed(e);
            return null;
        }
    }

    void keep(ForkResult fork, ForkPlan plan) {
        if (!plan.isShort() && !hasFullFork) {
            hasFullFork = true;
            forks.clear();
        }
        if (!plan.isShort() || !hasFullFork) {
            forks.add(fork);
        }
    }

    /** Whether it has a fork, or a crash to report. */
    boolean wasReached() {
        return !forks.isEmpty() || crash != null;
    }

    void crashed(Fork.Crash failure) {
        crash = jar.isStopped() ? null : failure.getMessage();
    }

    @Override
    public String name() {
        return spec.name();
    }

    @Override
    public boolean round(boolean oldFirst) {
        return runAlone(ForkPlan.full(this)) != null;
    }

    /** {@link Coverage} says what a budget must reach. */
    @Override
    public boolean mustRun() {
        return false;
    }

    @Override
    public Map<FigureId, Unit> units() {
        if (forks.isEmpty()) {
            return Sampler.unitsOf(List.of(Metric.SCORE, Metric.ALLOCATION));
        }
        Map<FigureId, Unit> units = new LinkedHashMap<>();
        forks.get(0).values().forEach((key, figure) -> units.put(key, figure.unit()));
        return units;
    }

    /** An allocation that cannot be measured is no gap. {@link BenchmarkMatcher} gives it a note. */
    @Override
    public Presence presence(FigureId key) {
        if (crash != null) {
            return Presence.failed(
                    !forks.isEmpty(), (forks.isEmpty() ? "crashed: " : "crashed in some forks: ") + crash);
        }
        return key.name().isEmpty() || units().containsKey(key) ? Presence.MEASURED : Presence.ABSENT;
    }

    @Override
    public @Nullable Double value(FigureId key) {
        return crash != null || forks.isEmpty() || !units().containsKey(key)
                ? null
                : summary(key).value();
    }

    /** Why its score cannot be called steady; empty if it can. */
    Optional<String> unsteadiness() {
        if (warmUp.neverSteady()) {
            return Optional.of("was still being compiled, or still getting faster, after the longest warm-up");
        }
        if (forks.size() >= FORKS_TO_SHOW_DRIFT && forks.stream().allMatch(fork -> fork.drift() < 1 / MOST_DRIFT)) {
            return Optional.of("got faster while it was measured, in every fork");
        }
        if (forks.size() >= FORKS_TO_SHOW_DRIFT && forks.stream().allMatch(fork -> fork.drift() > MOST_DRIFT)) {
            return Optional.of("got slower while it was measured, in every fork");
        }
        return Optional.empty();
    }

    /** The score first, and then the allocation and the sub-scores. */
    List<Measurement> measurements() {
        return forks.isEmpty()
                ? List.of()
                : forks.get(0).values().keySet().stream().map(this::summary).toList();
    }

    private Measurement summary(FigureId key) {
        List<Figure> known = forks.stream()
                .map(fork -> fork.values().get(key))
                .filter(Objects::nonNull)
                .toList();
        double[] values = known.stream().mapToDouble(Figure::value).toArray();
        double floor = known.stream().mapToDouble(Figure::floor).max().orElseThrow();
        return Measurements.of(
                        spec.name(key.name()),
                        spec.params(),
                        jar.name,
                        key.metric().jsonName(),
                        known.get(0).unit().symbol(),
                        LocationEstimate.of(values).value(),
                        Arrays.stream(values).boxed().toList())
                .withNoiseFloor(floor > 0 ? floor : null)
                .withUnsteady(key.metric() == Metric.SCORE && unsteadiness().isPresent());
    }
}
