package dev.assay.grader.contest.validators;

import dev.assay.grader.contest.ctd.Grammar;
import dev.assay.grader.contest.ctd.GrammarException;
import dev.assay.grader.contest.ctd.InputMatcher;
import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.discovery.ValidatorFinder;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Builds validators, both programs and Checktestdata grammars, and tells whether an input is valid. Thread-safe. */
public final class Validators {
    private final Suite suite;
    private final List<Validator> ready = new ArrayList<>();
    private final List<Finding> obstacles = new ArrayList<>();

    private Validators(Suite suite) {
        this.suite = suite;
    }

    /** The suite's own input validators. */
    public static Validators of(Suite suite, ProgramMaker builder, Worker worker) throws IOException {
        return of(ValidatorFinder.validators(suite), suite, builder, worker);
    }

    public static Validators of(List<JuryProgram> programs, Suite suite, ProgramMaker builder, Worker worker) {
        Validators validators = new Validators(suite);
        programs.forEach(program -> validators.add(program, false, builder, worker));
        return validators;
    }

    /**
     * A validator that the user named: a {@code .ctd} file, or a program that exits with 42 or 0 for a valid input.
     *
     * @throws InputException if it cannot run
     */
    public static Validators ofFile(Path file, Suite suite, ProgramMaker builder, Worker worker) throws IOException {
        if (!Files.exists(file)) {
            throw new InputException(file.toString(), "there is no such validator", "check its path");
        }
        Validators validators = new Validators(suite);
        validators.add(ProgramFinder.juryProgram(FileNames.name(file), file.toAbsolutePath()), true, builder, worker);
        if (validators.ready.isEmpty()) {
            Finding obstacle = validators.obstacles.get(0);
            throw new InputException(file.toString(), obstacle.message(), String.valueOf(obstacle.fix()));
        }
        return validators;
    }

    /** Whether it is a Checktestdata or VIVA script, which is not built. */
    public static boolean isScript(JuryProgram program) {
        return program.name().endsWith(".ctd") || program.name().endsWith(".viva");
    }

    private void add(JuryProgram tool, boolean eitherCode, ProgramMaker builder, Worker worker) {
        if (!Files.exists(tool.path())) {
            skip(tool, "the package lacks its file", "restore its files");
        } else if (tool.name().endsWith(".viva")) {
            skip(tool, "Assay has no interpreter for VIVA", "write it as a .ctd file, or in C, C++ or Python");
        } else if (isScript(tool)) {
            addGrammar(tool);
        } else {
            Build build = builder.build(BuiltJuryProgram.sourceOf(tool, suite), worker);
            if (build instanceof Build.Ready built) {
                BuiltJuryProgram program = BuiltJuryProgram.of(tool, built.program(), suite);
                ready.add(new ProgramValidator(program, eitherCode ? List.of(42, 0) : List.of(program.successCode())));
            } else if (build instanceof Build.Failed failed && failed.verdict() == Verdict.SKIPPED) {
                skip(tool, failed.message(), "restore its files, or install its language");
            } else {
                fail(tool, ((Build.Failed) build).message());
            }
        }
    }

    /** Grammars go first, since they refuse an input without the cost of a process. */
    private void addGrammar(JuryProgram tool) {
        try {
            String text = suite.config().buildExtras().fill(Grammar.text(ByteSource.of(tool.path())));
            Grammar grammar = Grammar.parse(text);
            ready.add(
                    grammars().size(),
                    new GrammarValidator(tool, text, new InputMatcher(grammar, BuiltJuryProgram.timeLimit(suite))));
        } catch (GrammarException e) {
            fail(tool, e.getMessage());
        } catch (IOException e) {
            fail(tool, FileTrees.reason(e));
        }
    }

    private void skip(JuryProgram tool, String reason, String fix) {
        obstacles.add(Finding.error(
                FindingCode.NOT_CHECKED, suite.name(), tool.name(), "this validator was not run: " + reason, fix));
    }

    private void fail(JuryProgram tool, String reason) {
        obstacles.add(Finding.error(
                FindingCode.VALIDATOR_FAILED,
                suite.name(),
                tool.name(),
                "this validator cannot run: " + reason,
                "correct the error in the validator, or install its language"));
    }

    /** The validators that can run. If there is none, {@link #check} accepts everything. */
    public List<Validator> ready() {
        return List.copyOf(ready);
    }

    /** One finding for each validator that cannot run. While there is one, no input is known to be valid. */
    public List<Finding> obstacles() {
        return List.copyOf(obstacles);
    }

    /** The Checktestdata validators, each with its parsed grammar. */
    public List<InputMatcher> grammars() {
        return ready.stream()
                .filter(GrammarValidator.class::isInstance)
                .map(validator -> ((GrammarValidator) validator).matcher())
                .toList();
    }

    /**
     * The first refusal; empty if every validator that can run accepts the file's exact bytes.
     *
     * @param caseConfig gives the validators' arguments and files; {@link TestCase.CaseConfig#NONE} for none
     */
    public Optional<Validator.Refusal> check(Path input, TestCase.CaseConfig caseConfig, Worker worker)
            throws IOException {
        for (Validator validator : ready) {
            Optional<Validator.Refusal> refusal = validator.checkInput(input, caseConfig, worker);
            if (refusal.isPresent()) {
                return refusal;
            }
        }
        return Optional.empty();
    }
}
