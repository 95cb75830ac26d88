package dev.assay.grader.timing.jmh;

import dev.assay.grader.model.Unit;
import dev.assay.grader.timing.importers.SampleHistogram;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * One of JMH's iterations, as {@link TurnProfiler} reports it.
 *
 * @param nanos from its start to its end, with its fixtures
 * @param allOps the timed operations, and those that threads run while they wait for each other
 * @param bytes allocated, also by its fixtures; negative if the JVM does not count them
 * @param grownPages the memory that the fork used for the first time
 * @param scores the primary score first
 */
record Turn(
        long nanos,
        long allOps,
        long timedOps,
        long bytes,
        long startedThreads,
        long grownPages,
        List<Score> scores,
        ThreadClock.Times times) {
    /** Other threads that run for this share of the time are part of the benchmark. */
    private static final double MOST_BESIDE = 0.05;

    /** @param kind a constant of {@link TurnProfiler} */
    record Score(byte kind, String label, Unit unit, double value, SampleHistogram samples) {
        double seconds() {
            return unit.toCost(value);
        }
    }

    static Turn read(DataInputStream in, ThreadClock clock) throws IOException {
        long nanos = in.readLong();
        long allOps = Math.max(1, in.readLong());
        long timedOps = Math.max(1, in.readLong());
        long bytes = in.readLong();
        long startedThreads = in.readLong();
        List<Score> scores = new ArrayList<>();
        for (byte kind = in.readByte(); kind != TurnProfiler.END; kind = in.readByte()) {
            Score score = new Score(kind, in.readUTF(), new Unit(in.readUTF()), in.readDouble(), new SampleHistogram());
            while (in.readBoolean()) {
                score.samples().add(in.readDouble(), (double) in.readLong());
            }
            scores.add(score);
        }
        return new Turn(nanos, allOps, timedOps, bytes, startedThreads, clock.grownPages(), scores, clock.lap());
    }

    /** JMH's score, as seconds for an operation. */
    double seconds() {
        return scores.get(0).seconds();
    }

    /** Whether threads other than JMH's worker took part. Only running time counts, so other load cannot mislead it. */
    boolean usedThreads() {
        return startedThreads > 0 || times.beside() > MOST_BESIDE * (double) nanos;
    }

    /**
     * The seconds for an operation of a single thread, without the time for which it was queued for a core. Waiting and
     * collections count.
     *
     * @param onlyTimed whether the worker ran nothing but the timed calls
     */
    double ownSeconds(boolean onlyTimed) {
        if (!onlyTimed) {
            return seconds() * Math.max(times.ran(), nanos - times.queued()) / (double) Math.max(nanos, times.ran());
        }
        // Some of the queueing came before JMH started its clock, so the difference can be less than the running time.
        return Math.max(times.ran() / 1e9 / (double) allOps, seconds() - times.queued() / 1e9 / (double) timedOps);
    }
}
