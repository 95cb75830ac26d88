package dev.assay.grader.process.plain;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.process.FreshExecutable;
import dev.assay.grader.process.InteractiveOutcome;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Runner;
import dev.assay.grader.process.Scratch;
import dev.assay.grader.process.Stderr;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs programs with the JDK and a POSIX shell alone, where there is no supervisor. It has no sandbox and cannot pin a
 * program. It enforces limits by sampling, measures CPU time to the shell's clock tick, and reports memory only past
 * the limit. A process that detaches itself between two samples escapes it.
 */
public final class PlainRunner implements Runner {
    public static final String SHORTCOMINGS =
            "there is no sandbox, CPU time is coarse, and peak memory is not measured";

    private static final long SAMPLE_NANOS = 15_000_000;
    private static final int SIGNALLED = 128;
    private static final int LAST_SIGNAL = 31;
    private static final Pattern TIME = Pattern.compile("(\\d+)m(\\d+)[.,](\\d+)s");

    /** Takes the stack size in KiB, a file for the CPU times, and the command. */
    private static final String WRAPPER = """
            ulimit -c 0
            for assay_limit in d f t v; do ulimit -S -$assay_limit "$(ulimit -H -$assay_limit)"; done 2>/dev/null
            [ "$1" = 0 ] || ulimit -s "$1" 2>/dev/null || ulimit -s "$(ulimit -H -s)" 2>/dev/null
            assay_times=$2
            shift 2
            "$@"
            assay_status=$?
            times >"$assay_times"
            exit $assay_status
            """;

    private final Scratch scratch;
    private final Path output;
    private final Path times;
    private volatile boolean cancelled;
    private volatile boolean cut;

    public PlainRunner(Scratch scratch) {
        this.scratch = scratch;
        this.output = scratch.privateFile("output");
        this.times = scratch.privateFile("times");
    }

    @Override
    public Outcome run(Launch launch, InteractiveOutcome.@Nullable Channel channel) throws IOException {
        cut = false;
        scratch.prepare(launch);
        scratch.markUsed();
        Files.deleteIfExists(times);
        Files.deleteIfExists(output);
        Files.createFile(output);
        try (PlainRelay relay = channel == null ? null : new PlainRelay(channel)) {
            long start = System.nanoTime();
            Process process = FreshExecutable.start(builder(launch, relay != null));
            ProcessTree tree = new ProcessTree(process.toHandle());
            try {
                if (relay != null) {
                    relay.connect(process);
                } else if (launch.input() == null) {
                    process.getOutputStream().close();
                }
                return watch(launch, process, tree, start, relay);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return Outcome.without(StopReason.CANCELLED, "");
            } finally {
                tree.kill();
            }
        }
    }

    private ProcessBuilder builder(Launch launch, boolean piped) throws IOException {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", WRAPPER, "sh"));
        command.add(Long.toString(launch.limits().stackBytes() / Units.KIB));
        command.add(times.toString());
        command.addAll(launch.wrappedCommand());
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.directory(
                requireNonNullElse(launch.directory(), scratch.directory()).toFile());
        builder.environment().clear();
        for (String entry : launch.environmentIn(scratch.directory())) {
            int equals = entry.indexOf('=');
            builder.environment().put(entry.substring(0, equals), entry.substring(equals + 1));
        }
        Path input = launch.input();
        if (input != null && !piped) {
            // A copy keeps the suite's file out of reach, and has a name that any locale can encode.
            Path copy = Files.copy(input, scratch.privateFile("input"), StandardCopyOption.REPLACE_EXISTING);
            builder.redirectInput(copy.toFile());
        }
        return piped ? builder : builder.redirectOutput(output.toFile());
    }

    private Outcome watch(Launch launch, Process process, ProcessTree tree, long start, @Nullable PlainRelay relay)
            throws IOException, InterruptedException {
        Stderr stderr = Stderr.EMPTY;
        InputStream errors = process.getErrorStream();
        StopReason stop = StopReason.ENDED;
        long nextSample = start;
        // Read only what is available, so that a child that keeps the pipe open cannot block us.
        while (stop == StopReason.ENDED && !process.waitFor(errors.available() > 0 ? 0 : 1, TimeUnit.MILLISECONDS)) {
            stderr = stderr.plus(errors.readNBytes(errors.available()));
            if (System.nanoTime() >= nextSample) {
                tree.sample();
                stop = check(launch, tree, System.nanoTime() - start, outputBytes(relay));
                nextSample = System.nanoTime() + SAMPLE_NANOS;
            }
        }
        long end = System.nanoTime();
        if (stop == StopReason.ENDED) {
            stderr = stderr.plus(errors.readNBytes(errors.available()));
            stop = exceedsFileLimits(launch) ? StopReason.FILE_LIMIT : stop;
        }
        tree.kill();
        int status = process.waitFor();
        scratch.requireRoom();
        int signal = status > SIGNALLED && status <= SIGNALLED + LAST_SIGNAL ? status - SIGNALLED : 0;
        long peak = stop == StopReason.MEMORY_LIMIT ? tree.residentBytes() : Outcome.Usage.UNKNOWN;
        // Some systems, such as macOS, tell the CPU time of a child only when it ends by itself.
        long cpuNanos = stop != StopReason.ENDED && !tree.knowsCpuTime()
                ? Outcome.Usage.UNKNOWN
                : Math.max(tree.cpuNanos(), waitedCpuNanos());
        var usage = new Outcome.Usage(cpuNanos, end - start, peak, outputBytes(relay), Outcome.Usage.UNKNOWN, end);
        return new Outcome(stop, signal == 0 ? status : 0, signal, usage, ByteSource.of(output), stderr, "", 0);
    }

    private long outputBytes(@Nullable PlainRelay relay) throws IOException {
        return relay == null ? Files.size(output) : relay.sentBytes();
    }

    private StopReason check(Launch launch, ProcessTree tree, long elapsedNanos, long outputBytes) {
        Limits limits = launch.limits();
        if (cancelled || cut) {
            return StopReason.CANCELLED;
        } else if (limits.wallNanos() > 0 && tree.size() > Limits.MAX_PROCESSES) {
            return StopReason.TASK_LIMIT;
        } else if (over(tree.residentBytes(), limits.memoryBytes())) {
            return StopReason.MEMORY_LIMIT;
        } else if (over(outputBytes, limits.outputBytes())) {
            return StopReason.OUTPUT_LIMIT;
        } else if (over(tree.cpuNanos(), limits.cpuCutoffNanos())) {
            return StopReason.CPU_LIMIT;
        } else if (over(elapsedNanos, limits.wallNanos())) {
            return StopReason.WALL_LIMIT;
        }
        return exceedsFileLimits(launch) ? StopReason.FILE_LIMIT : StopReason.ENDED;
    }

    private static boolean over(long used, long limit) {
        return limit > 0 && used > limit;
    }

    private boolean exceedsFileLimits(Launch launch) {
        if (launch.directory() != null) {
            return false;
        }
        try (Stream<Path> files = Files.walk(scratch.directory())) {
            var sizes = files.skip(1)
                    .limit(scratch.maxFiles() + 1)
                    .mapToLong(file ->
                            Files.isSymbolicLink(file) ? 0 : file.toFile().length())
                    .summaryStatistics();
            return sizes.getCount() > scratch.maxFiles() || sizes.getSum() > scratch.maxBytes(launch.limits());
        } catch (IOException | UncheckedIOException e) {
            return false; // The program removed a file as we looked. The next sample will tell.
        }
    }

    /** The shell's own user and system time, then its children's. They are absent if the run was stopped. */
    private long waitedCpuNanos() throws IOException {
        double seconds = 0;
        Matcher time = TIME.matcher(Files.exists(times) ? Files.readString(times) : "");
        for (int index = 0; time.find(); index++) {
            if (index >= 2) {
                seconds +=
                        60.0 * Long.parseLong(time.group(1)) + Double.parseDouble(time.group(2) + "." + time.group(3));
            }
        }
        return Math.round(seconds * 1e9);
    }

    @Override
    public void cancelCurrentRun() {
        cut = true;
    }

    @Override
    public void cancel() {
        cancelled = true;
    }

    @Override
    public void close() {
        cancel();
    }
}
