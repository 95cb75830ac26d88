package dev.assay.grader.report.console;

import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line on a terminal. A thread of its own redraws it ten times a second, and it is erased at the end. */
public final class ProgressBar implements Progress {
    private static final int WIDTH = 24;
    private static final long FRAME_MILLIS = 100;
    private static final String ERASE_LINE = "\r\033[K";

    private final Screen screen;
    private @Nullable Thread painter;
    private String phase = "";
    private String subject = "";
    private long steps;
    private long done;
    private long failures;
    private long startedNanos;

    private ProgressBar(Screen screen) {
        this.screen = screen;
    }

    /** Shows nothing unless the screen is a terminal. */
    public static Progress on(Screen screen) {
        return screen.terminal() ? new ProgressBar(screen) : Progress.NONE;
    }

    @Override
    public synchronized void begin(String name, long count) {
        phase = name;
        subject = "";
        steps = count;
        done = 0;
        failures = 0;
        startedNanos = System.nanoTime();
        if (painter == null) {
            painter = new Thread(this::paint, "progress");
            painter.setDaemon(true);
            painter.start();
        }
    }

    @Override
    public synchronized void advance(String latest, boolean failed) {
        subject = latest;
        done++;
        failures += failed ? 1 : 0;
    }

    @Override
    public synchronized void end() {
        if (painter != null) {
            painter = null;
            draw(ERASE_LINE);
        }
    }

    private synchronized void paint() {
        try {
            while (Thread.currentThread().equals(painter)) {
                draw(ERASE_LINE + frame().render(screen.colour()));
                wait(FRAME_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void draw(String text) {
        screen.stream().print(text);
        screen.stream().flush();
    }

    private Line frame() {
        int width = Math.min(WIDTH, screen.columns() / 5);
        int filled = (int) Math.min(width, width * done / Math.max(1, steps));
        double elapsed = (double) (System.nanoTime() - startedNanos) / 1e9;
        // Work without steps, such as a build, shows its time.
        Line line = steps == 0
                ? Line.of(Style.BOLD, phase + " ").add((long) elapsed + " s")
                : Line.of(Style.BOLD, phase + " ")
                        .add(failures > 0 ? Style.YELLOW : Style.GREEN, "━".repeat(filled))
                        .add(Style.DIM, "─".repeat(width - filled))
                        .add(" " + done + "/" + steps);
        List<Line> extras = List.of(
                Line.of(Style.RED, failures > 0 ? "  " + failures + " failed" : ""),
                Line.of(
                        Style.DIM,
                        elapsed > 2 && done > 0 && done < steps
                                ? "  " + Units.time(Math.ceil(elapsed * (double) (steps - done) / (double) done))
                                        + " left"
                                : ""),
                Line.of(Style.DIM, "  " + Text.shorten(subject, steps == 0 ? 60 : 30)));
        for (Line extra : extras) {
            // A line that wraps cannot be erased.
            if (line.width() + extra.width() < screen.columns()) {
                line.add(extra);
            }
        }
        return line;
    }
}
