package dev.assay.bench.grader;

import dev.assay.grader.judge.compare.CompareRules;
import dev.assay.grader.judge.compare.Mismatch;
import dev.assay.grader.judge.compare.OutputComparator;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time to judge one output: a large one of each shape, a large wrong one, and a tiny one. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseSerialGC")
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@State(Scope.Thread)
public class ComparatorBenchmark {
    private static final int LARGE = 4_000_000;

    private final OutputComparator comparator = new OutputComparator();

    @Benchmark
    public Optional<Mismatch> large(Large pair) throws IOException {
        return pair.judge(comparator);
    }

    /** Includes finding the line, the excerpts and the search for a hint. */
    @Benchmark
    public Optional<Mismatch> wrongAtTheEnd(WrongAtTheEnd pair) throws IOException {
        return pair.judge(comparator);
    }

    /** Includes opening the answer's file. */
    @Benchmark
    public Optional<Mismatch> tiny(Tiny pair) throws IOException {
        return pair.judge(comparator);
    }

    /** An output, its answer and the rules. */
    @SuppressWarnings("NullAway.Init") // Each subclass's set-up calls use.
    public abstract static class Pair {
        private ByteSource output;
        private ByteSource answer;
        private CompareRules rules;

        /** Stops the benchmark unless the verdict is the expected one, since its time would mean nothing. */
        final void use(byte[] outputBytes, ByteSource answerSource, OutputShape shape, boolean right)
                throws IOException {
            output = ByteSource.of(outputBytes);
            answer = answerSource;
            rules = shape.rules();
            if (judge(new OutputComparator()).isEmpty() != right) {
                throw new IllegalStateException(shape + ": the output should be " + (right ? "accepted" : "rejected"));
            }
        }

        final Optional<Mismatch> judge(OutputComparator comparator) throws IOException {
            return comparator.compare(output, answer, rules);
        }
    }

    /** A right output for an answer of 4 MB, both in memory. */
    @State(Scope.Thread)
    public static class Large extends Pair {
        @Param
        public OutputShape shape;

        @Setup
        public void setUp() throws IOException {
            OutputShape.Texts texts = shape.texts(LARGE);
            use(spoiled(texts.output()), ByteSource.of(texts.answer()), shape, false);
            use(texts.output(), ByteSource.of(texts.answer()), shape, true);
        }
    }

    /** An output that equals its answer of 4 MB up to the last byte. */
    @State(Scope.Thread)
    public static class WrongAtTheEnd extends Pair {
        @Setup
        public void setUp() throws IOException {
            OutputShape.Texts texts = OutputShape.EQUAL.texts(LARGE);
            use(spoiled(texts.output()), ByteSource.of(texts.answer()), OutputShape.EQUAL, false);
        }
    }

    /** One number in memory, against an answer in a file. */
    @State(Scope.Thread)
    public static class Tiny extends Pair {
        private Path file;

        @Setup
        public void setUp() throws IOException {
            OutputShape.Texts texts = OutputShape.EQUAL.texts(1);
            file = Files.write(Files.createTempFile("assay-bench", ".ans"), texts.answer());
            use(texts.output(), ByteSource.of(file), OutputShape.EQUAL, true);
        }

        @TearDown
        public void tearDown() throws IOException {
            Files.delete(file);
        }
    }

    private static byte[] spoiled(byte[] text) {
        byte[] copy = text.clone();
        copy[copy.length - 1] = 'x';
        return copy;
    }
}
