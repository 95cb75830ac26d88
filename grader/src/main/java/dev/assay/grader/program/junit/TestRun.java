package dev.assay.grader.program.junit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.opentest4j.AssertionFailedError;

/** Runs the requested tests, and reports each. It ends the JVM when a test passes its time limit or fills the heap. */
final class TestRun implements TestExecutionListener {
    private static final long POLL_NANOS = 50_000_000;
    private static final int MAX_TEXT = 2000;
    private static final int MAX_FRAMES = 12;
    private static final int MAX_CAUSES = 8;

    private final Channel channel;
    private final Map<String, List<String>> waiting = new LinkedHashMap<>();
    private final Thread main = Thread.currentThread();
    private @Nullable List<String> running;
    private long startCpu = cpuNanos();
    private long startWall = System.nanoTime();

    /** Freed to report that the heap is full. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] reserve = new byte[1 << 20];

    TestRun(Channel channel) {
        this.channel = channel;
        channel.tests().forEach(test -> waiting.put(test.get(0), test));
    }

    void runAll() throws IOException {
        for (List<String> test : channel.tests()) {
            String file = test.get(1).substring(test.get(1).lastIndexOf('/') + 1);
            Path broken = Path.of(TestCompilerMain.CLASSES, TestCompilerMain.BROKEN, file);
            if (Files.isRegularFile(broken)) {
                end(test, "CE", Files.readString(broken), "", "", "");
            }
        }
        Thread watchdog = new Thread(this::watch, "time limit");
        watchdog.setDaemon(true);
        watchdog.start();
        List<String> ids = new ArrayList<>(waiting.keySet());
        try {
            if (channel.mode().equals("reversed")) {
                Collections.reverse(ids);
                ids.forEach(id -> execute(List.of(id)));
            } else if (!ids.isEmpty()) {
                execute(ids);
            }
        } catch (OutOfMemoryError e) {
            reserve = null;
            endRunning("MLE", e.getStackTrace());
        }
    }

    private void execute(List<String> ids) {
        JUnitMain.execute(ids.stream().map(DiscoverySelectors::selectUniqueId).toList(), Map.of(), this);
    }

    private void watch() {
        while (true) {
            LockSupport.parkNanos(POLL_NANOS);
            try {
                checkTime();
            } catch (OutOfMemoryError e) {
                // The test's own thread meets the same error, and reports it.
            }
        }
    }

    private synchronized void checkTime() {
        long cpu = running == null ? channel.loadingNanos() : Long.parseLong(running.get(3));
        long wall = running == null ? 3 * channel.loadingNanos() : Long.parseLong(running.get(4));
        if (cpu > 0 && (cpuNanos() - startCpu > cpu || System.nanoTime() - startWall > wall)) {
            endRunning("TLE", main.getStackTrace());
        }
    }

    private synchronized void endRunning(String verdict, StackTraceElement[] stack) {
        if (running == null) {
            channel.send("stopped", verdict);
        } else {
            end(running, verdict, "", "", "", String.join("\n", ownFrames(stack)));
        }
        JUnitMain.halt();
    }

    @Override
    public synchronized void executionStarted(TestIdentifier node) {
        running = waiting.get(node.getUniqueId());
        if (running != null) {
            channel.send("start", node.getUniqueId());
        }
        restartClocks();
    }

    @Override
    public synchronized void executionSkipped(TestIdentifier node, String reason) {
        below(node).forEach(test -> end(test, "WA", "the test was skipped: " + reason, "", "", ""));
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        Throwable thrown = result.getThrowable().orElse(null);
        List<String> test = waiting.get(node.getUniqueId());
        if (thrown != null) {
            below(node).forEach(failed -> fail(failed, thrown, result.getStatus()));
        } else if (test != null && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            end(test, "AC", "", "", "", "");
        }
    }

    private List<List<String>> below(TestIdentifier node) {
        String id = node.getUniqueId();
        return waiting.values().stream()
                .filter(test -> test.get(0).equals(id) || test.get(0).startsWith(id + "/"))
                .toList();
    }

    private void fail(List<String> test, Throwable thrown, TestExecutionResult.Status status) {
        List<String> frames = List.of();
        Throwable cause = thrown;
        Throwable shown = thrown;
        for (int depth = 0; cause != null && frames.isEmpty() && depth < MAX_CAUSES; depth++) {
            frames = ownFrames(cause.getStackTrace());
            shown = frames.isEmpty() ? shown : cause;
            cause = cause.getCause();
        }
        String trace = String.join("\n", frames);
        String message = String.valueOf(thrown.getMessage()).strip();
        String type = thrown.getClass().getName();
        if (status == TestExecutionResult.Status.ABORTED) {
            end(test, "WA", "the test was skipped: " + message, "", "", trace);
        } else if (thrown instanceof AssertionFailedError failed
                && failed.isExpectedDefined()
                && failed.isActualDefined()) {
            String expected = failed.getExpected().getStringRepresentation();
            end(test, "WA", message, expected, failed.getActual().getStringRepresentation(), trace);
        } else if (thrown instanceof AssertionError) {
            message = thrown.getMessage() == null ? "an assertion failed" : message;
            end(test, "WA", message, compared(thrown, "getExpected"), compared(thrown, "getActual"), trace);
        } else if (thrown instanceof OutOfMemoryError) {
            end(test, "MLE", "", "", "", trace);
        } else {
            boolean isTimeout = frames.isEmpty() && type.equals("java.util.concurrent.TimeoutException");
            end(
                    test,
                    isTimeout || type.endsWith(".TestTimedOutException") ? "TLE" : "RTE",
                    cut(shown.toString()) + (frames.isEmpty() ? "" : ", " + frames.get(0)),
                    "",
                    "",
                    trace);
        }
    }

    /** One of two strings that JUnit 4 compared, which its message cuts short. Empty for any other failure. */
    private static String compared(Throwable thrown, String getter) {
        try {
            return thrown.getClass().getMethod(getter).invoke(thrown) instanceof String text ? text : "";
        } catch (ReflectiveOperationException e) {
            return "";
        }
    }

    /** The submission's own lines, innermost first. */
    private List<String> ownFrames(StackTraceElement[] stack) {
        List<String> frames = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            String file = "/" + frame.getFileName();
            if (frames.size() < MAX_FRAMES
                    && Files.exists(Path.of(
                            TestCompilerMain.CLASSES, frame.getClassName().replace('.', '/') + ".class"))
                    && channel.teacherFiles().stream().noneMatch(place -> ("/" + place).endsWith(file))) {
                frames.add("at " + frame);
            }
        }
        return frames;
    }

    private synchronized void end(
            List<String> test, String verdict, String message, String expected, String actual, String trace) {
        waiting.remove(test.get(0));
        boolean ran = test.equals(running);
        channel.send(
                "end",
                test.get(0),
                verdict,
                verdict.equals("AC") ? test.get(2) : "",
                Long.toString(ran ? cpuNanos() - startCpu : 0),
                Long.toString(ran ? System.nanoTime() - startWall : 0),
                message.length() > 2 * MAX_TEXT ? cut(message) : message,
                cut(expected),
                cut(actual),
                trace,
                "");
        running = null;
        restartClocks();
    }

    private void restartClocks() {
        startCpu = cpuNanos();
        startWall = System.nanoTime();
    }

    private static String cut(String text) {
        return text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "…" : text;
    }

    private static long cpuNanos() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toNanos();
    }
}
