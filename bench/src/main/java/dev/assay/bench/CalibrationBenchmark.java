package dev.assay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.bench.inputs.LatticeFamily;
import dev.assay.solver.DotsAlgorithm;
import dev.assay.solver.Lattice;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Work of a known size, for calibrate-jmh.sh. That script puts the number of repeats into a copy of this jar, so that two
 * jars differ by an exact percentage, or names a fault that adds no work.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmn128m")
@Warmup(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
public class CalibrationBenchmark {
    private static final int STEPS = 10_000;

    private static final int WORDS = 1000;
    private static final int CALLS_PER_COLLECTION = 50;
    private static final long SLEEP_NANOS = 50_000;

    private final String[] words = new String[WORDS];
    private final ExecutorService helper = Executors.newSingleThreadExecutor();
    private int repeats;
    private String fault;
    private int calls;
    private long state = 1;
    private Lattice lattice;

    @Setup
    public void setUp() throws IOException {
        repeats = Integer.parseInt(resource("/calibration-repeats", "25"));
        fault = resource("/calibration-fault", "");
        Random random = new Random(1);
        Arrays.setAll(words, i -> Integer.toString(random.nextInt(WORDS / 2) * 7919, Character.MAX_RADIX));
        lattice = Lattice.parse(Setups.lattice(LatticeFamily.DRAWN_25, 20).text());
    }

    @TearDown
    public void tearDown() {
        helper.shutdown();
    }

    private static String resource(String name, String absent) throws IOException {
        try (InputStream in = CalibrationBenchmark.class.getResourceAsStream(name)) {
            return in == null ? absent : new String(in.readAllBytes(), UTF_8).strip();
        }
    }

    /** A chain of dependent steps, which every fork compiles alike. */
    @Benchmark
    public long arithmetic() {
        state = chain(state);
        return state;
    }

    private long chain(long start) {
        long x = start;
        for (int step = 0; step < repeats * STEPS; step++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
        }
        return x;
    }

    /** Real code, which branches and allocates, and whose speed differs from fork to fork. */
    @Benchmark
    public void solver(Blackhole sink) {
        for (int repeat = 0; repeat < repeats; repeat++) {
            sink.consume(DotsAlgorithm.MATCHING.solve(lattice));
        }
    }

    /** Counts words in a hash map. It builds each key, and so allocates and hashes all the time. */
    @Benchmark
    @Fork(
            value = 1,
            jvmArgsAppend = {"-Xms512m", "-Xmx512m", "-Xmn128m"})
    public void hashing(Blackhole sink) {
        for (int repeat = 0; repeat < repeats; repeat++) {
            Map<String, Integer> counts = new HashMap<>();
            for (String word : words) {
                counts.merge(word.concat("s"), 1, Integer::sum);
            }
            sink.consume(counts);
        }
    }

    /** The fault {@code gc} adds collections that are rarer than a turn, and {@code sleep} a short wait in each call. */
    @Benchmark
    public long pausing() {
        if (fault.equals("gc") && ++calls % CALLS_PER_COLLECTION == 0) {
            System.gc();
        } else if (fault.equals("sleep")) {
            LockSupport.parkNanos(SLEEP_NANOS);
        }
        return arithmetic();
    }

    /** Two chains on two threads. With the fault {@code thread}, one thread runs both. */
    @Benchmark
    public long parallel() throws ExecutionException, InterruptedException {
        long start = state + 1;
        if (fault.equals("thread")) {
            return arithmetic() + chain(start);
        }
        Future<Long> other = helper.submit(() -> chain(start));
        return arithmetic() + other.get();
    }
}
