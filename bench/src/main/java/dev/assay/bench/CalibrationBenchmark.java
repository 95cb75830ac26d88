package dev.assay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.bench.inputs.LatticeFamily;
import dev.assay.solver.DotsAlgorithm;
import dev.assay.solver.Lattice;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Work of a known size, for calibrate-jmh.sh. That script puts the number of repeats into a copy of this jar, so that two
 * jars differ by an exact percentage.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmn128m")
@Warmup(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
public class CalibrationBenchmark {
    private static final int STEPS = 10_000;

    private int repeats;
    private long state = 1;
    private Lattice lattice;

    @Setup
    public void setUp() throws IOException {
        try (InputStream in = CalibrationBenchmark.class.getResourceAsStream("/calibration-repeats")) {
            repeats = in == null ? 25 : Integer.parseInt(new String(in.readAllBytes(), UTF_8).strip());
        }
        lattice = Lattice.parse(Setups.lattice(LatticeFamily.DRAWN_25, 20).text());
    }

    /** A chain of dependent steps, which every fork compiles alike. */
    @Benchmark
    public long arithmetic() {
        long x = state;
        for (int step = 0; step < repeats * STEPS; step++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
        }
        state = x;
        return x;
    }

    /** Real code, which branches and allocates, and whose speed differs from fork to fork. */
    @Benchmark
    public void solver(Blackhole sink) {
        for (int repeat = 0; repeat < repeats; repeat++) {
            sink.consume(DotsAlgorithm.MATCHING.solve(lattice));
        }
    }
}
