package dev.assay.grader.timing.programs;

import dev.assay.grader.model.Metric;
import dev.assay.grader.process.Outcome;
import org.jspecify.annotations.Nullable;

/** Whether a duet is valid for two programs. It measures only CPU time, so their CPU time must equal their wall time. */
final class DuetEligibility {
    /** A runtime's compiler and collector add this much to a program's one thread. */
    private static final double MAX_CORES = 1.25;

    /** The same bound for threads that run or are queued. A helper thread is queued for longer than it runs. */
    private static final double MAX_WANTED_CORES = 1.6;

    /** The share of a run's time in the queue that can go unseen: the end of a child process, and the supervisor's turn. */
    private static final double UNSEEN_QUEUEING = 0.1;

    private static final double MIN_CORES = 0.8;

    /** Starting and reaping a process takes wall time that does not count as CPU time, and that varies by about this much. */
    private static final double SLACK_SECONDS = 3e-4;

    /** The mean waiting of two sides differs by this much without a cause in the programs. */
    private static final double MEAN_SLACK_SECONDS = 2e-3;

    private DuetEligibility() {}

    /** Sums over all timed runs of a side, alone and in duets. They show waiting that the best run does not have. */
    record Waiting(int runs, double cpu, double idle, double queued, double mostIdle) {
        static final Waiting NONE = new Waiting(0, 0, 0, 0, 0);

        Waiting and(Outcome.Usage run) {
            double runCpu = ProgramMetrics.value(Metric.CPU, run);
            double runWall = ProgramMetrics.value(Metric.WALL, run);
            double runQueued = (double) Math.max(0, run.queuedNanos()) / 1e9;
            double runIdle = Math.max(0, runWall - runCpu - runQueued);
            return new Waiting(runs + 1, cpu + runCpu, idle + runIdle, queued + runQueued, Math.max(mostIdle, runIdle));
        }

        /** Whether the mean run waits so much longer than one of {@code old} that it matters. */
        boolean exceeds(Waiting old, double threshold) {
            // Queueing that was not seen looks like waiting, and the old side shows how long that can be.
            if (mostIdle < 2 * old.mostIdle) {
                return false;
            }
            double matters = Math.max(MEAN_SLACK_SECONDS, threshold * (old.cpu + old.idle) / old.runs);
            return (idle - UNSEEN_QUEUEING * queued) / runs - old.idle / old.runs > matters;
        }
    }

    /**
     * The solo run that waited the least. Other work on the machine delays some runs, but a sleep delays them all.
     *
     * @param queued the time that its threads were ready to run without a core, which is not the program's own waiting
     * @param mostIdle the longest waiting of any solo run
     */
    record Probe(double cpu, double wall, double queued, double mostIdle) {
        static final Probe NONE = new Probe(0, Double.POSITIVE_INFINITY, 0, 0);

        Probe and(double otherCpu, double otherWall, double otherQueued) {
            Probe other = new Probe(otherCpu, otherWall, otherQueued, 0);
            Probe least = other.idle() < idle() ? other : this;
            return new Probe(least.cpu, least.wall, least.queued, Math.max(mostIdle, other.idle()));
        }

        /** The program's own waiting. Negative with several threads. */
        double idle() {
            return Math.max(Math.min(0, wall - cpu), wall - cpu - queued);
        }

        /** The wall time that it would have taken with a free core. */
        double ownWall() {
            return cpu + idle();
        }

        /** How much of {@link #idle} may be queueing that was not seen. That varies from run to run, and a sleep does not. */
        double doubt() {
            return Math.max(0, Math.min(UNSEEN_QUEUEING * queued, mostIdle - idle()));
        }

        /** By what factor other work stretched the run. */
        double slowdown() {
            return queued > 0 ? Math.max(1, wall / ownWall()) : 1;
        }
    }

    /** Why a duet does not fit, in words that are the same for every case; null if it does. */
    static @Nullable String objection(String oldName, Probe old, String newName, Probe now, double threshold) {
        String objection = objection(oldName, old);
        objection = objection != null ? objection : objection(newName, now);
        double gap = now.idle() - old.idle();
        double allowed = Math.max(SLACK_SECONDS, old.ownWall() * threshold / 2) + (gap > 0 ? now : old).doubt();
        if (objection == null && Math.abs(gap) > allowed) {
            return (gap > 0 ? newName : oldName) + " waits more, or does less in parallel";
        }
        return objection;
    }

    /** Whether only the old side wants a second core, and did not get one, so that it seems no faster for it. */
    static boolean hidesLostThread(Probe old, Probe now) {
        return wantsCores(old) && !usesCores(old) && !wantsCores(now);
    }

    private static boolean usesCores(Probe probe) {
        return probe.cpu() > MAX_CORES * probe.wall();
    }

    private static boolean wantsCores(Probe probe) {
        return usesCores(probe) || probe.cpu() + probe.queued() > MAX_WANTED_CORES * probe.wall();
    }

    private static @Nullable String objection(String name, Probe probe) {
        if (wantsCores(probe)) {
            return name + " uses more than one core";
        }
        return probe.cpu() + 3 * SLACK_SECONDS < MIN_CORES * (probe.ownWall() - probe.doubt())
                ? name + " spends time waiting"
                : null;
    }
}
