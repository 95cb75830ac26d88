package dev.assay.grader.contest.stress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.contest.stress.grammar.GrammarInputs;
import dev.assay.grader.contest.validators.Validator;
import dev.assay.grader.contest.validators.Validators;
import dev.assay.grader.model.Finding;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Gives new inputs their files, and keeps those that the suite's validators accept. Thread-safe. */
final class InputValidation {
    private final Validators validators;
    private final TestCase.CaseConfig caseConfig;
    private final Path directory;
    private final InputFindings findings;
    private final List<GrammarInputs> grammars;
    private final MissingBounds bounds;
    private final AtomicLong files = new AtomicLong();

    InputValidation(Validators validators, Suite suite, SearchOptions options, Path directory, InputFindings findings)
            throws IOException {
        this.validators = validators;
        this.directory = directory;
        this.findings = findings;
        this.grammars = validators.grammars().stream().map(GrammarInputs::new).toList();
        this.caseConfig = chooseCaseConfig(suite, options.saveDirectory(), findings);
        this.bounds = new MissingBounds(
                options.generators().isEmpty() ? suite.cases() : List.of(),
                !grammars.isEmpty(),
                this::accepts,
                findings);
    }

    /** @throws InputException if one cannot run */
    static Validators buildValidators(Suite suite, SearchOptions options, ProgramMaker builder, Worker worker)
            throws IOException {
        Validators validators = options.validator() == null
                ? Validators.of(suite, builder, worker)
                : Validators.ofFile(options.validator(), suite, builder, worker);
        if (!validators.obstacles().isEmpty()) {
            Finding obstacle = validators.obstacles().get(0);
            throw new InputException(
                    suite.name() + ": " + obstacle.path(),
                    obstacle.message(),
                    obstacle.fix() + "; or name another with --validator");
        }
        return validators;
    }

    /** The last case is taken, since the last group of a package usually has the widest constraints.
     * An input that will be saved in a group must keep those of that group. */
    private static TestCase.CaseConfig chooseCaseConfig(
            Suite suite, @Nullable Path saveDirectory, InputFindings findings) {
        List<TestCase> plain =
                suite.cases().stream().filter(InputSources::needsOnlyInput).toList();
        TestCase neighbour = saveDirectory == null ? null : CaseSaver.lastCaseIn(saveDirectory, suite);
        TestCase last = neighbour != null || plain.isEmpty() ? neighbour : plain.get(plain.size() - 1);
        TestCase.CaseConfig config = last == null ? TestCase.CaseConfig.NONE : last.caseConfig();
        if (suite.cases().stream()
                .map(TestCase::caseConfig)
                .anyMatch(other -> !other.runSettings().equals(config.runSettings())
                        || !other.validatorArgs().equals(config.validatorArgs()))) {
            findings.settingsTakenFrom(last);
        }
        return config;
    }

    /** Null unless there is a validator, and every validator accepts the text. */
    @Nullable
    Input fromText(String text, long index, String origin, int size, Worker worker) throws IOException {
        return hasValidator()
                ? keepIfValid(new Input(write(text.getBytes(ISO_8859_1)), index, origin, size, null), worker)
                : null;
    }

    /** Null if the input is valid only for want of a bound. A generator's output is the author's own word, and is not asked about. */
    @Nullable
    Input withinBounds(@Nullable Input input, Worker worker) throws IOException {
        if (input != null && bounds.excludes(input.text(), worker)) {
            Files.delete(input.file());
            return null;
        }
        return input;
    }

    private boolean accepts(String text, Worker worker) throws IOException {
        Path file = write(text.getBytes(ISO_8859_1));
        boolean isValid = validators.check(file, caseConfig, worker).isEmpty();
        Files.delete(file);
        return isValid;
    }

    Path write(byte[] bytes) throws IOException {
        return Files.write(directory.resolve(files.incrementAndGet() + ".in"), bytes);
    }

    /** Null if a validator refuses the input, whose file is then deleted. */
    @Nullable
    Input keepIfValid(Input input, Worker worker) throws IOException {
        Validator.Refusal refusal =
                validators.check(input.file(), caseConfig, worker).orElse(null);
        if (refusal == null) {
            return input;
        }
        findings.refused(refusal);
        Files.delete(input.file());
        return null;
    }

    boolean hasValidator() {
        return !validators.ready().isEmpty();
    }

    TestCase.CaseConfig caseConfig() {
        return caseConfig;
    }

    List<GrammarInputs> grammars() {
        return grammars;
    }
}
