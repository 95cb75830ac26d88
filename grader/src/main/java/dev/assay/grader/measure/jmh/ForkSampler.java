package dev.assay.grader.measure.jmh;

import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.SequentialTest;
import dev.assay.grader.measure.importers.Measurements;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.stats.LocationEstimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One benchmark of one jar: its forks so far, and why it crashed, if it did. As a benchmark, it is timed alone. */
final class ForkSampler implements Benchmark {
    final JmhJar jar;
    final Workload workload;

    /** The forks that had the machine to themselves. */
    final List<JmhJar.Fork> solos = new ArrayList<>();

    @Nullable
    String crash;

    ForkSampler(JmhJar jar, Workload workload) {
        this.jar = jar;
        this.workload = workload;
    }

    /** Null after a crash, now or earlier, and once the run is stopped. */
    JmhJar.@Nullable Fork runAlone(Iterations iterations, @Nullable ForkMonitor monitor) {
        JmhJar.Fork fork = run(iterations, monitor);
        if (fork != null) {
            solos.add(fork);
        }
        return fork;
    }

    JmhJar.@Nullable Fork runIn(ForkBarrier.Party party, Iterations iterations) {
        try {
            return run(iterations, party);
        } finally {
            party.leave();
        }
    }

    private JmhJar.@Nullable Fork run(Iterations iterations, @Nullable ForkMonitor monitor) {
        try {
            return crash == null ? jar.fork(workload, iterations, monitor) : null;
        } catch (JmhJar.Crash e) {
            crash = jar.isStopped() ? null : e.getMessage();
            return null;
        }
    }

    @Override
    public String name() {
        return workload.name();
    }

    @Override
    public List<SequentialTest> sequentialTests() {
        return List.of();
    }

    @Override
    public boolean round(boolean oldFirst) {
        return runAlone(workload.iterations(), null) != null;
    }

    /** The score and the allocation, from the solo forks. */
    List<Measurement> measurements() {
        List<Measurement> scores = solos.stream().map(JmhJar.Fork::score).toList();
        List<Measurement> allocations = solos.stream()
                .map(JmhJar.Fork::allocation)
                .filter(Objects::nonNull)
                .toList();
        return Stream.of(scores, allocations)
                .filter(forks -> !forks.isEmpty())
                .map(this::summary)
                .toList();
    }

    private Measurement summary(List<Measurement> forks) {
        Measurement first = forks.get(0);
        double[] values = forks.stream().mapToDouble(Measurement::value).toArray();
        return Measurements.of(
                name(),
                workload.params(),
                jar.name,
                first.metric(),
                first.unit(),
                LocationEstimate.of(values).value(),
                Arrays.stream(values).boxed().toList());
    }
}
