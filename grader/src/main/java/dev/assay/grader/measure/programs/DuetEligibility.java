package dev.assay.grader.measure.programs;

import org.jspecify.annotations.Nullable;

/** Whether a duet is valid for two programs. It measures only CPU time, so their CPU time must equal their wall time. */
final class DuetEligibility {
    /** A runtime's compiler and collector add this much to a program's one thread. */
    private static final double MAX_CORES = 1.25;

    private static final double MIN_CORES = 0.8;

    /** Starting and reaping a process takes wall time that does not count as CPU time, and that varies by about this much. */
    private static final double SLACK_SECONDS = 3e-4;

    private DuetEligibility() {}

    /**
     * The solo run that was delayed the least. Other work on the machine delays some runs, but a sleep delays them all.
     */
    record Probe(double cpu, double wall) {
        static final Probe NONE = new Probe(0, Double.POSITIVE_INFINITY);

        Probe and(double otherCpu, double otherWall) {
            return otherWall - otherCpu < idle() ? new Probe(otherCpu, otherWall) : this;
        }

        /** Negative with several threads. */
        double idle() {
            return wall - cpu;
        }
    }

    /** Why a duet does not fit, in words that are the same for every case; null if it does. */
    static @Nullable String objection(String oldName, Probe old, String newName, Probe now, double threshold) {
        String objection = objection(oldName, old);
        objection = objection != null ? objection : objection(newName, now);
        double gap = now.idle() - old.idle();
        if (objection == null && Math.abs(gap) > Math.max(SLACK_SECONDS, old.wall() * threshold / 2)) {
            return (gap > 0 ? newName : oldName) + " waits more, or does less in parallel";
        }
        return objection;
    }

    private static @Nullable String objection(String name, Probe probe) {
        if (probe.cpu() > MAX_CORES * probe.wall()) {
            return name + " uses more than one core";
        }
        return probe.cpu() + 3 * SLACK_SECONDS < MIN_CORES * probe.wall() ? name + " spends time waiting" : null;
    }
}
