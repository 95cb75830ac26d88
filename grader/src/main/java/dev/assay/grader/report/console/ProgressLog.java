package dev.assay.grader.report.console;

import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Text;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Progress for a file or a pipe: a line at fixed intervals, from {@link #start} until {@link #stop}. A short command prints
 * none. CI systems end a job that is silent for too long, and their users cannot tell it from one that hangs.
 */
public final class ProgressLog implements Progress, Runnable {
    public static final Duration INTERVAL = Duration.ofSeconds(20);

    private final Screen screen;
    private final Duration interval;
    private @Nullable Thread writer;
    private String phase = "";
    private String subject = "";
    private long steps;
    private long done;
    private long failures;

    public ProgressLog(Screen screen, Duration interval) {
        this.screen = screen;
        this.interval = interval;
    }

    /** Does nothing on a terminal, which has a {@link ProgressBar}. */
    public synchronized void start() {
        if (!screen.terminal()) {
            writer = new Thread(this, "progress");
            writer.setDaemon(true);
            writer.start();
        }
    }

    /** No line is printed after this returns. */
    public synchronized void stop() {
        writer = null;
        notifyAll();
    }

    /** {@code count} is 0 for work that has no steps, such as a build. */
    @Override
    public synchronized void begin(String name, long count) {
        phase = name;
        subject = "";
        steps = count;
        done = 0;
        failures = 0;
    }

    @Override
    public synchronized void advance(String latest, boolean failed) {
        subject = latest;
        done++;
        failures += failed ? 1 : 0;
    }

    @Override
    public void end() {
        begin("", 0);
    }

    @Override
    public synchronized void run() {
        long started = System.nanoTime();
        try {
            for (long lines = 1; Thread.currentThread().equals(writer); ) {
                long elapsed = System.nanoTime() - started;
                long left = lines * interval.toNanos() - elapsed;
                if (left > 0) {
                    wait(left / 1_000_000 + 1);
                } else {
                    print(elapsed / 1_000_000_000);
                    lines = elapsed / interval.toNanos() + 1;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void print(long seconds) {
        screen.print(Line.of("[" + seconds + " s] " + (phase.isEmpty() ? "Working" : phase)
                + (steps > 0 ? " " + done + "/" + steps : "")
                + (failures > 0 ? ", " + failures + " failed" : "")
                + (subject.isEmpty() ? "" : ": " + Text.shorten(subject, 60))));
        screen.stream().flush();
    }
}
