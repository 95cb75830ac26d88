package dev.assay.grader.contest.stress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.contest.generate.BuiltGenerator;
import dev.assay.grader.contest.generate.ProgramFailure;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.Generator;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs a generator with a random seed, and has its output validated. Thread-safe. */
final class GeneratorRunner {
    private static final int MAX_BYTES = (int) (64 * Units.MIB);

    private final InputValidation validation;

    GeneratorRunner(InputValidation validation) {
        this.validation = validation;
    }

    /** One run. Null unless its text is wanted and valid. Only a wanted text gets a file. */
    @Nullable
    Input run(
            BuiltGenerator generator,
            SplittableRandom random,
            int size,
            long index,
            Worker worker,
            Predicate<String> wanted)
            throws IOException, ProgramFailure {
        int seed = random.nextInt(1, Integer.MAX_VALUE);
        byte[] bytes = generator.input(worker, seed, size).head(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES || !wanted.test(new String(bytes, ISO_8859_1))) {
            return null;
        }
        Input input = new Input(
                validation.write(bytes),
                index,
                generator.generator().describe(seed, size),
                sizeGiven(generator, size),
                generator);
        return validation.keepIfValid(input, worker);
    }

    /** 0 if the generator takes no size. */
    static int sizeGiven(BuiltGenerator generator, int size) {
        return generator.generator().uses(Generator.SIZE) ? size : 0;
    }
}
