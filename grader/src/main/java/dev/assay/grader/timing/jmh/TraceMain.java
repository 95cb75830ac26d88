package dev.assay.grader.timing.jmh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The main class of a JVM that runs each benchmark of one method for a moment, and notes which probes it meets. This class
 * file is copied out of Assay's jar alone, so it uses only JMH and the JDK, and has no nested class.
 */
public final class TraceMain {
    private static final int MILLIS = 20;

    private static boolean[] met = {};

    /** A static initialiser runs only for the first benchmark here, and for each one in a fork of its own. */
    private static boolean[] metOnce = {};

    private TraceMain() {}

    /** A probe calls this. */
    public static void hit(int probe) {
        if (!met[probe]) {
            met[probe] = true;
            for (StackTraceElement frame : new Throwable().getStackTrace()) {
                metOnce[probe] |= frame.getMethodName().equals("<clinit>");
            }
        }
    }

    /**
     * Takes a file, the number of probes, whether to stop once a probe is met, and the method, and then for each benchmark its mode and its parameters, as lines
     * of one argument. It adds a line to the file for each benchmark that ran, with the numbers of its probes.
     */
    public static void main(String[] args) {
        int status = 1;
        try {
            metOnce = new boolean[Integer.parseInt(args[1])];
            for (String benchmark : Arrays.copyOfRange(args, 4, args.length)) {
                met = metOnce.clone();
                run(args[3], benchmark.split("\n", -1));
                StringBuilder line = new StringBuilder();
                for (int probe = 0; probe < met.length; probe++) {
                    line.append(met[probe] ? probe + " " : "");
                }
                boolean isLast = line.length() > 0 && Boolean.parseBoolean(args[2]);
                Files.writeString(
                        Path.of(args[0]), line.append('\n'), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                if (isLast) {
                    break;
                }
            }
            status = 0;
        } catch (RunnerException | IOException e) {
            // The benchmarks that have no line are measured.
        } finally {
            // A benchmark may have left threads running.
            Runtime.getRuntime().halt(status);
        }
    }

    private static void run(String method, String[] benchmark) throws RunnerException {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(method) + "$")
                .mode(Mode.deepValueOf(benchmark[0]))
                .forks(0)
                .warmupForks(0)
                .warmupIterations(0)
                .measurementIterations(1)
                .measurementTime(TimeValue.milliseconds(MILLIS))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        for (int at = 1; at < benchmark.length; at += 2) {
            options.param(benchmark[at], benchmark[at + 1]);
        }
        new Runner(options.build()).run();
    }
}
