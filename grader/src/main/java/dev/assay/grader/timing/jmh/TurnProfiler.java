package dev.assay.grader.timing.jmh;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * Runs inside a fork. It reports each iteration to {@link Fork}, and holds the fork until Assay orders the next one. An
 * order is the iteration's length, and the number of measured iterations, or 0 during the warm-up. JMH reads its plan again
 * before each iteration, so an order is carried out by changing that plan. When Assay closes the connection, the fork runs
 * its tear-down and ends.
 *
 * <p>This class file is copied out of Assay's jar alone, and marked as one of Java 8, since a fork may use any JVM. So it
 * uses only JMH and Java 8, and has no nested class and no {@code +} between strings.
 */
@SuppressWarnings("rawtypes") // JMH's interface has them.
public final class TurnProfiler implements InternalProfiler {
    static final byte END = 0;
    static final byte PRIMARY = 1;
    static final byte METHOD = 2;
    static final byte COUNTER = 3;

    /** In place of the number of measured iterations: they go on until the connection closes, and are equally long. */
    static final int OPEN_ENDED = Integer.MAX_VALUE;

    private static final long SHORT_TURN_NANOS = 30_000_000;

    private final int port;
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private @Nullable Method totalAllocated;
    private @Nullable DataInputStream in;
    private @Nullable DataOutputStream out;
    private boolean ended;

    /**
     * Whether the fork waits for its order at the start of the next iteration, and not at the end of the last. JMH's own
     * work between the two is then done during the other fork's turn. That saves time if turns are short, but JMH has by
     * then read the iteration's length.
     */
    private boolean runsAhead;

    private int warmups;
    private int measured;
    private long bytesBefore;
    private long threadsBefore;
    private long nanosBefore;

    /** JMH passes the text after the profiler's name. */
    public TurnProfiler(String port) {
        this.port = Integer.parseInt(port);
    }

    @Override
    public String getDescription() {
        return "Lets Assay decide when each iteration runs";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        // JMH's bulk warm-up runs benchmarks that it does not measure.
        ended |= benchmark.getMeasurement().getCount() == 0;
        if (ended) {
            return;
        }
        boolean first = in == null;
        if (first) {
            connect();
        }
        if (first || runsAhead) {
            awaitOrder(benchmark, iteration.getType() == IterationType.MEASUREMENT);
        }
        threadsBefore = threads.getTotalStartedThreadCount();
        bytesBefore = allocatedBytes();
        nanosBefore = System.nanoTime();
    }

    @Override
    public Collection<? extends Result> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        long nanos = System.nanoTime() - nanosBefore;
        // Without a result the benchmark has thrown, and JMH is about to report that.
        if (!ended && !result.getRawPrimaryResults().isEmpty()) {
            try {
                report(benchmark, result, nanos);
                runsAhead = benchmark.getMeasurement().getCount() == OPEN_ENDED && nanos < SHORT_TURN_NANOS;
                if (!runsAhead) {
                    awaitOrder(benchmark, false);
                }
            } catch (IOException e) {
                end(benchmark);
            }
        }
        return Collections.emptyList();
    }

    private void connect() {
        try {
            Socket socket = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
            socket.setTcpNoDelay(true);
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
            out.write(System.getenv(JmhHostMain.TOKEN_VARIABLE).getBytes(StandardCharsets.UTF_8));
            out.writeUTF(new File("/proc/self").getCanonicalPath());
            out.writeUTF(String.join(" ", System.getProperty("java.vm.name"), System.getProperty("java.version")));
            String flags =
                    String.join("\n", ManagementFactory.getRuntimeMXBean().getInputArguments());
            // writeUTF takes 65,535 bytes, of up to three for a character.
            out.writeUTF(flags.substring(0, Math.min(flags.length(), 20_000)));
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            totalAllocated = com.sun.management.ThreadMXBean.class.getMethod("getTotalThreadAllocatedBytes");
        } catch (NoSuchMethodException | LinkageError e) {
            totalAllocated = null;
        }
    }

    /** {@code begun} says that JMH has begun a measured iteration, and so has decided whether it is the last one. */
    private void awaitOrder(BenchmarkParams benchmark, boolean begun) {
        try {
            long nanos = requireNonNull(in).readLong();
            int count = in.readInt();
            if (count == 0) {
                plan(benchmark.getWarmup(), ++warmups, nanos);
            } else {
                measured++;
                plan(benchmark.getWarmup(), warmups, 0);
                plan(benchmark.getMeasurement(), count, nanos);
            }
        } catch (IOException e) {
            measured += begun ? 1 : 0;
            end(benchmark);
        }
    }

    /** The trial's tear-down runs in the last measured iteration, so one more is needed unless that has run. */
    private void end(BenchmarkParams benchmark) {
        ended = true;
        plan(benchmark.getWarmup(), Math.min(1, benchmark.getWarmup().getCount()), 0);
        plan(benchmark.getMeasurement(), Math.min(benchmark.getMeasurement().getCount(), measured + 1), 0);
    }

    private static void plan(IterationParams iterations, int count, long nanos) {
        set(iterations, "count", count);
        set(iterations, "timeValue", TimeValue.nanoseconds(nanos));
    }

    private static void set(IterationParams iterations, String name, Object value) {
        for (Class<?> type = iterations.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    try {
                        field.setAccessible(true);
                        field.set(iterations, value);
                        return;
                    } catch (IllegalAccessException e) {
                        throw new IllegalStateException("this JVM does not let Assay change JMH's iterations", e);
                    }
                }
            }
        }
        throw new IllegalStateException(
                "this version of JMH is too old or too new: Assay cannot change its iterations");
    }

    private void report(BenchmarkParams benchmark, IterationResult result, long nanos) throws IOException {
        long bytes = allocatedBytes();
        DataOutputStream to = requireNonNull(out);
        to.writeLong(nanos);
        to.writeLong(result.getMetadata().getAllOps());
        to.writeLong(result.getMetadata().getMeasuredOps());
        to.writeLong(bytes < 0 ? -1 : Math.max(0, bytes - bytesBefore));
        to.writeLong(threads.getTotalStartedThreadCount() - threadsBefore);
        boolean sampled = benchmark.getMode() == Mode.SampleTime;
        write(to, PRIMARY, result.getPrimaryResult(), sampled);
        // The raw results do not have those that JMH derives, such as percentiles.
        if (!result.getRawSecondaryResults().keys().isEmpty()) {
            Map<String, Result> secondary = result.getSecondaryResults();
            for (String label : result.getRawSecondaryResults().keys()) {
                Result one = requireNonNull(secondary.get(label));
                if (benchmark.getThreadGroupLabels().contains(label)) {
                    write(to, METHOD, one, sampled);
                } else if (isCounter(one, result.getPrimaryResult())) {
                    write(to, COUNTER, one, false);
                }
            }
        }
        to.writeByte(END);
        to.flush();
    }

    /** Other secondary results come from profilers. */
    private static boolean isCounter(Result secondary, Result primary) {
        return secondary.getRole() == ResultRole.SECONDARY
                && (secondary.getClass().equals(primary.getClass())
                        || secondary.getScoreUnit().equals("#"));
    }

    private static void write(DataOutputStream to, byte kind, Result result, boolean sampled) throws IOException {
        to.writeByte(kind);
        to.writeUTF(result.getLabel());
        to.writeUTF(result.getScoreUnit());
        to.writeDouble(result.getScore());
        Iterator<Map.Entry<Double, Long>> bins =
                sampled ? result.getStatistics().getRawData() : Collections.emptyIterator();
        while (bins.hasNext()) {
            Map.Entry<Double, Long> bin = bins.next();
            to.writeBoolean(true);
            to.writeDouble(bin.getKey());
            to.writeLong(bin.getValue());
        }
        to.writeBoolean(false);
    }

    /** By all threads but this one, which runs only JMH; -1 if the JVM does not count. Older JVMs forget ended threads. */
    @SuppressWarnings("deprecation") // Thread.threadId() came with Java 19.
    private long allocatedBytes() {
        try {
            com.sun.management.ThreadMXBean counters = (com.sun.management.ThreadMXBean) threads;
            long total = 0;
            if (totalAllocated != null) {
                total = (Long) totalAllocated.invoke(counters);
            } else {
                for (long bytes : counters.getThreadAllocatedBytes(counters.getAllThreadIds())) {
                    total += Math.max(0, bytes);
                }
            }
            long own = counters.getThreadAllocatedBytes(Thread.currentThread().getId());
            return own < 0 ? -1 : total - own;
        } catch (ReflectiveOperationException | ClassCastException | UnsupportedOperationException | LinkageError e) {
            return -1;
        }
    }
}
