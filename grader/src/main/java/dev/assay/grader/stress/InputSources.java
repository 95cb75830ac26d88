package dev.assay.grader.stress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.generate.BuiltGenerator;
import dev.assay.grader.generate.ProgramFailure;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.stress.grammar.GrammarInputs;
import dev.assay.grader.stress.text.CaseChanger;
import dev.assay.grader.suite.Generator;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.generators.DataPlans;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Finds what can make inputs for a suite. */
final class InputSources {
    private static final Duration GENERATOR_TIME_LIMIT = Duration.ofSeconds(10);
    private static final long LARGEST_CHANGED_CASE = 256 * Units.KIB;
    private static final int MAX_CHANGED_CASES = 60;

    private InputSources() {}

    /** Writes a random text of about the given size. */
    interface TextMaker {
        Optional<String> make(SplittableRandom random, int size);
    }

    /**
     * One source of inputs. It has either a generator or a maker of texts.
     *
     * @param weight its share of the stream, relative to the other sources
     */
    record Origin(
            String name,
            double weight,
            @Nullable BuiltGenerator generator,
            @Nullable TextMaker texts) {}

    /** @throws InputException if one cannot be built */
    static List<Origin> named(List<Generator> generators, Suite suite, ProgramBuilder builder, Worker worker) {
        List<Origin> origins = new ArrayList<>();
        for (Generator generator : generators) {
            try {
                origins.add(build(generator, 1, suite, builder, worker));
            } catch (ProgramFailure e) {
                throw new InputException("--generator", e.getMessage(), "fix the generator");
            }
        }
        return origins;
    }

    /** The suite's seeded generators. One that cannot be used adds a warning. */
    static List<Origin> seeded(Suite suite, ProgramBuilder builder, Worker worker, List<Finding> findings)
            throws IOException {
        List<Origin> origins = new ArrayList<>();
        List<Generator> generators = DataPlans.of(suite).seededGenerators();
        Set<Finding> failures = new LinkedHashSet<>();
        for (Generator generator : generators) {
            try {
                origins.add(build(generator, 1.0 / generators.size(), suite, builder, worker));
            } catch (ProgramFailure e) {
                failures.add(Finding.warning(
                        FindingCode.GENERATOR_FAILED,
                        suite.name(),
                        generator.program().name(),
                        e.getMessage(),
                        "fix the generator, or install its language"));
            }
        }
        findings.addAll(failures);
        return origins;
    }

    private static Origin build(Generator generator, double weight, Suite suite, ProgramBuilder builder, Worker worker)
            throws ProgramFailure {
        return new Origin(
                generator.program().name(),
                weight,
                BuiltGenerator.of(generator, suite, builder, worker, GENERATOR_TIME_LIMIT),
                null);
    }

    /** The grammars, and changes to the suite's smallest cases. Their inputs need a validator. */
    static List<Origin> derived(Suite suite, List<GrammarInputs> grammars) throws IOException {
        List<Origin> origins = new ArrayList<>();
        for (GrammarInputs grammar : grammars) {
            origins.add(new Origin("the grammar", 3.0 / grammars.size(), null, grammar::random));
        }
        List<Path> files = suite.cases().stream()
                .filter(test -> test.hasInput() && Inputs.needsOnlyInput(test))
                .map(TestCase::input)
                .filter(file -> Files.isReadable(file) && file.toFile().length() <= LARGEST_CHANGED_CASE)
                .sorted(Comparator.comparingLong(file -> file.toFile().length()))
                .limit(MAX_CHANGED_CASES)
                .toList();
        List<String> texts = new ArrayList<>();
        for (Path file : files) {
            try (InputStream in = CleanText.open(ByteSource.of(file))) {
                texts.add(new String(in.readAllBytes(), ISO_8859_1));
            }
        }
        if (!texts.isEmpty()) {
            CaseChanger changer = new CaseChanger(texts);
            origins.add(new Origin(
                    "changes to the suite's cases",
                    1,
                    null,
                    (random, size) -> Optional.of(changer.random(random, size))));
        }
        return origins;
    }
}
