package dev.assay.grader.contest.validators;

import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.judge.checker.JuryCall;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A validator that reads the file on its standard input, and accepts it with one of {@code successCodes}. */
public record ProgramValidator(BuiltJuryProgram program, List<Integer> successCodes) implements Validator {
    @Override
    public JuryProgram tool() {
        return program.tool();
    }

    @Override
    public List<?> settingsOf(TestCase.CaseConfig caseConfig) {
        return Arrays.asList(arguments(caseConfig), caseConfig.files());
    }

    @Override
    public Optional<Refusal> checkInput(Path input, TestCase.CaseConfig caseConfig, Worker worker) throws IOException {
        return run(new JuryCall(worker, program), arguments(caseConfig), input, caseConfig.files(), worker);
    }

    /** As in BAPCtools, the first argument is the path of the case's input. */
    @Override
    public Optional<Refusal> checkAnswer(TestCase test, Worker worker) throws IOException {
        JuryCall call = new JuryCall(worker, program);
        List<String> words = new ArrayList<>(List.of(call.show(test).input().toString()));
        words.addAll(ownArguments(test.caseConfig(), TestCase.CaseConfig.OF_ANSWERS));
        return run(call, words, test.answer(), null, worker);
    }

    private Optional<Refusal> run(
            JuryCall call, List<String> arguments, Path file, @Nullable Path caseFiles, Worker worker)
            throws IOException {
        FileTrees.clear(worker.juryWrites());
        if (Files.isDirectory(tool().path())) {
            call.copies(tool().path());
        }
        if (caseFiles != null) {
            call.copies(caseFiles);
        }
        Outcome outcome = call.run(
                withFiles(program.launch(), caseFiles).withArguments(arguments).withInput(file), ended -> true);
        if (outcome.stop() == StopReason.FAULT) {
            throw new IOException(outcome.fault());
        }
        return successCodes.stream().anyMatch(outcome::exitedWith)
                ? Optional.empty()
                : Optional.of(new Refusal(
                        tool().name(), "it " + program.describeExit(outcome), outcome.stop() != StopReason.ENDED));
    }

    /** The working directory holds the files of the validator's own folder, and over them those of the case. */
    private Launch withFiles(Launch base, @Nullable Path caseFiles) {
        Path built = base.directory();
        if (built != null && caseFiles == null) {
            return base;
        }
        Path own = built != null ? built : tool().path();
        Launch launch = Files.isDirectory(own) ? base.in(null).after(scratch -> copy(own, scratch)) : base;
        return caseFiles == null ? launch : launch.after(scratch -> copy(caseFiles, scratch));
    }

    private static void copy(Path directory, Path target) throws IOException {
        for (Path entry : FileTrees.list(directory)) {
            Path copy = target.resolve(directory.relativize(entry));
            if (Files.isRegularFile(entry)) {
                Files.copy(entry, copy, StandardCopyOption.REPLACE_EXISTING);
            } else if (Files.isSymbolicLink(entry)) {
                Files.deleteIfExists(copy);
                Files.createSymbolicLink(copy, entry);
            } else if (Files.isDirectory(entry)) {
                if (Files.isSymbolicLink(copy)) {
                    Files.delete(copy);
                }
                copy(entry, Files.createDirectories(copy));
            }
        }
    }

    private List<String> arguments(TestCase.CaseConfig caseConfig) {
        List<String> words = new ArrayList<>(ownArguments(caseConfig, ""));
        words.addAll(caseConfig.args());
        return words;
    }

    private List<String> ownArguments(TestCase.CaseConfig caseConfig, String prefix) {
        String file = FileNames.name(tool().path());
        return Stream.of(file, file.replaceFirst("\\.[^.]*$", ""), TestCase.CaseConfig.EVERY_VALIDATOR)
                .map(name -> caseConfig.validatorArgs().get(prefix + name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(List.of());
    }
}
