package dev.assay.grader.contest.stress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.contest.generate.BuiltGenerator;
import dev.assay.grader.contest.generate.ProgramFailure;
import dev.assay.grader.contest.stress.grammar.GrammarInputs;
import dev.assay.grader.contest.stress.text.CaseChanger;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.ProgramMaker;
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
import java.util.List;
import java.util.Optional;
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

    /**
     * The generators that the user named, or else all that the suite offers.
     *
     * @throws InputException if there is none, or a named generator cannot be built
     */
    static List<Origin> find(
            List<Generator> named,
            Suite suite,
            InputValidation validation,
            ProgramMaker builder,
            Worker worker,
            InputFindings findings)
            throws IOException {
        List<Origin> origins = named(named, suite, builder, worker);
        named.stream().filter(generator -> !generator.uses(Generator.SEED)).forEach(findings::unseeded);
        if (origins.isEmpty()) {
            origins.addAll(seeded(suite, builder, worker, findings));
            origins.addAll(validation.hasValidator() ? derived(suite, validation.grammars()) : List.of());
        }
        if (origins.isEmpty()) {
            throw findings.noOrigin(validation.hasValidator());
        }
        return origins;
    }

    static boolean needsOnlyInput(TestCase test) {
        TestCase.CaseConfig config = test.caseConfig();
        return config.args().isEmpty() && config.files() == null && config.exitCode() == 0;
    }

    private static List<Origin> named(List<Generator> generators, Suite suite, ProgramMaker builder, Worker worker) {
        List<Origin> origins = new ArrayList<>();
        for (Generator generator : generators) {
            try {
                origins.add(build(generator, 1, suite, builder, worker));
            } catch (ProgramFailure e) {
                throw new InputException(
                        "--generator", e.getMessage(), "make the generator compile, or install its language");
            }
        }
        return origins;
    }

    /** The suite's seeded generators. One that cannot be used adds a warning. */
    private static List<Origin> seeded(Suite suite, ProgramMaker builder, Worker worker, InputFindings findings)
            throws IOException {
        List<Origin> origins = new ArrayList<>();
        List<Generator> generators = DataPlans.of(suite).seededGenerators();
        for (Generator generator : generators) {
            try {
                origins.add(build(generator, 1.0 / generators.size(), suite, builder, worker));
            } catch (ProgramFailure e) {
                findings.generatorNotBuilt(generator, e);
            }
        }
        return origins;
    }

    private static Origin build(Generator generator, double weight, Suite suite, ProgramMaker builder, Worker worker)
            throws ProgramFailure {
        return new Origin(
                generator.program().name(),
                weight,
                BuiltGenerator.of(generator, suite, builder, worker, GENERATOR_TIME_LIMIT),
                null);
    }

    /** The grammars, and changes to the suite's smallest cases. Their inputs need a validator. */
    private static List<Origin> derived(Suite suite, List<GrammarInputs> grammars) throws IOException {
        List<Origin> origins = new ArrayList<>();
        for (GrammarInputs grammar : grammars) {
            origins.add(new Origin("the grammar", 3.0 / grammars.size(), null, grammar::random));
        }
        List<Path> files = suite.cases().stream()
                .filter(test -> test.hasInput() && needsOnlyInput(test))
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
