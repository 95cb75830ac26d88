package dev.assay.grader.timing.profile;

import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Makes a JVM record samples of its time or its allocation. {@link Recording} reads them. */
public final class FlightRecorder {
    public static final String NAME = "Flight Recorder";

    static final String EXTENSION = ".jfr";

    private static final String SETTINGS = "settings.jfc";

    private static final Duration READ_LIMIT = Duration.ofMinutes(1);

    /** The shortest period that the recorder has. Its usual one of 20 ms gives too few samples. */
    private static final String TIME_EVENTS = """
            <event name="jdk.ExecutionSample">
              <setting name="enabled">true</setting><setting name="period">1 ms</setting>
            </event>""";

    private static final String ALLOCATION_EVENTS = """
            <event name="jdk.ObjectAllocationInNewTLAB">
              <setting name="enabled">true</setting><setting name="stackTrace">true</setting>
            </event>
            <event name="jdk.ObjectAllocationOutsideTLAB">
              <setting name="enabled">true</setting><setting name="stackTrace">true</setting>
            </event>""";

    private FlightRecorder() {}

    /** Writes the settings that {@link #options} name. */
    public static void prepare(Path directory, Quantity quantity) throws IOException {
        Files.writeString(
                Files.createDirectories(directory).resolve(SETTINGS),
                "<configuration version=\"2.0\">" + (quantity == Quantity.ALLOCATION ? ALLOCATION_EVENTS : TIME_EVENTS)
                        + "</configuration>");
    }

    /** The options with which each JVM leaves a file in {@code directory} when it ends. */
    public static List<String> options(Path directory, Quantity quantity) {
        List<String> options = new ArrayList<>(List.of(
                // Without this, a sample in inlined code is charged to the nearest safepoint's method.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+DebugNonSafepoints",
                "-Xlog:jfr*=off",
                "-XX:FlightRecorderOptions=stackdepth=" + Profile.MAX_DEPTH + ",repository=" + directory,
                "-XX:StartFlightRecording=dumponexit=true,settings=" + directory.resolve(SETTINGS) + ",filename="
                        + directory));
        if (quantity == Quantity.ALLOCATION) {
            // A thread gives a sample each time that it fills its buffer. With one fixed size, a loop could fill it at
            // the same place every time.
            options.add("-XX:-ResizeTLAB");
            options.add("-XX:TLABSize=" + 8 * ThreadLocalRandom.current().nextInt(6_000, 10_000));
        }
        return options;
    }

    /** The whole runs of all JVMs that wrote to {@code directory}. */
    static Profile readProgram(Path directory) throws IOException, NoProfile {
        return read(directory, Instant.MIN, Instant.MAX, false);
    }

    /** What a JMH fork's benchmark did between two moments, without JMH's own frames and without fixtures. */
    public static Profile readFork(Path directory, Instant from, Instant to) throws IOException, NoProfile {
        return read(directory, from, to, true);
    }

    private static Profile read(Path directory, Instant from, Instant to, boolean jmh) throws IOException, NoProfile {
        if (ModuleLayer.boot().findModule("jdk.jfr").isEmpty()) {
            throw new NoProfile("this Java has no Flight Recorder; install a full JDK, such as default-jdk");
        }
        List<Path> files = ProfileFiles.in(directory, EXTENSION);
        if (files.isEmpty()) {
            throw new NoProfile("the JVM ended without writing its recording, as it does after Runtime.halt");
        }
        return within(READ_LIMIT, () -> {
            Profile profile = new Profile();
            for (Path file : files) {
                new Recording(profile, jmh).read(file, from, to);
                profile.checkSize();
            }
            return profile;
        });
    }

    /**
     * The JDK's reader trusts a file, and an untrusted program may have written this one. It can fail in any way, or
     * wait without end for an unfinished file, and an interrupt does not stop it.
     */
    static Profile within(Duration limit, Callable<Profile> reader) throws NoProfile {
        FutureTask<Profile> task = new FutureTask<>(reader);
        Thread thread = new Thread(task, "recording reader");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof NoProfile refusal) {
                throw refusal;
            }
            throw new NoProfile(
                    e.getCause() instanceof IOException failure
                            ? "the recording cannot be read: " + FileTrees.reason(failure)
                            : "the recording is damaged, or comes from a newer Java than the one that runs Assay");
        } catch (TimeoutException e) {
            throw new NoProfile("the recording could not be read in " + Units.time(limit));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NoProfile("the run was interrupted");
        }
    }
}
