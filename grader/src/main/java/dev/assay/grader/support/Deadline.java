package dev.assay.grader.support;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A moment after which no more work starts. An interruption ends the work too. */
public record Deadline(long atNanos, BooleanSupplier interrupted) {
    /** More than a century from now. */
    public static final Deadline NEVER = after(Duration.ofNanos(Long.MAX_VALUE / 2), () -> false);

    public static Deadline after(Duration time, BooleanSupplier interrupted) {
        return new Deadline(System.nanoTime() + time.toNanos(), interrupted);
    }

    public boolean hasPassed() {
        return nanosLeft() == 0 || interrupted.getAsBoolean();
    }

    public long nanosLeft() {
        return Math.max(0, atNanos - System.nanoTime());
    }

    /** The end of the first of so many equal parts of the time that is left. */
    public Deadline firstOf(int parts) {
        return within(nanosLeft() / parts);
    }

    /** This deadline, or the given time from now if that is earlier. */
    public Deadline within(long nanos) {
        return new Deadline(System.nanoTime() + Math.min(nanos, nanosLeft()), interrupted);
    }

    /** This deadline, or the given time from now if that is later. */
    public Deadline atLeast(Duration time) {
        return nanosLeft() < time.toNanos() ? after(time, interrupted) : this;
    }
}
