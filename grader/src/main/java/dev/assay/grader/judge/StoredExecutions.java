package dev.assay.grader.judge;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.store.NotStored;
import dev.assay.grader.process.store.RunStore;
import dev.assay.grader.process.store.StoredRun;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.InstalledPackages;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Puts a solution's {@link Execution} into the worker's store of runs, and takes it out again. */
final class StoredExecutions {
    private StoredExecutions() {}

    /**
     * All that the program can see, without the limits, the answer and any name. Null if the run is not stored, as
     * outside the sandbox, where it can read any file, or under a case's command, which can use any tool.
     */
    static @Nullable String keyOf(Worker worker, Program program, Settings settings, TestCase test, Launch launch) {
        RunStore store = worker.store();
        if (!store.isOn() || launch.sandboxPaths() == null || test.caseConfig().command() != null) {
            return null;
        }
        TestCase.CaseConfig seen = test.caseConfig()
                .runSettings()
                .withCheckerArgs(List.of())
                .withExitCode(0)
                .withErrorAnswer(null)
                .withLimits(CaseLimits.NONE);
        try {
            return store.key("execution")
                    .add(program.identity())
                    .addAll(InstalledPackages.of(program, worker))
                    .add(test.hasInput() ? store.digest(test.input()) : "")
                    .add(RunKey.ofCase(test.with(seen)))
                    .add(Boolean.toString(settings.isOn(Setting.NORMALIZE_INPUT)))
                    .add(settings.get(Setting.INPUT_FILE).orElse(""))
                    .add(settings.get(Setting.OUTPUT_FILE).orElse(""))
                    .hex();
        } catch (IOException e) {
            return null; // The run will get the same error, and report it.
        }
    }

    /** Returns the same execution, whose output need not be read again for its digest. */
    static Execution keep(Worker worker, String key, Execution execution, Launch launch) throws IOException {
        Outcome outcome = execution.outcome();
        Execution.OutputFile file = execution.outputFile();
        boolean hasFile = file != null && file.isWritten();
        if ((outcome.stop() != StopReason.ENDED && outcome.stop() != StopReason.CPU_LIMIT)
                || outcome.wasToldToEnd()
                || (file != null && hasFile && Files.size(file.path()) > RunStore.LARGEST_OUTPUT)
                // The message on such a run names a file of its directory.
                || (file == null && StrayOutput.fileIn(worker.scratchOf(launch), outcome) != null)) {
            if (outcome.stop() != StopReason.CANCELLED) {
                // An earlier run must not stand for a program that has since behaved otherwise.
                worker.store().forget(key);
            }
            return execution;
        }
        Outcome known = outcome.withOutput(worker.store().known(outcome.output()));
        Map<String, byte[]> files =
                file != null && hasFile ? Map.of(file.name(), Files.readAllBytes(file.path())) : Map.of();
        worker.store().put(key, new StoredRun(List.of(known), launch.limits(), files, ""));
        return new Execution(known, file, null);
    }

    /** @throws NotStored if there is none, or it does not hold */
    static Execution recall(Worker worker, String key, @Nullable String outputFile, Predicate<StoredRun> holds)
            throws IOException {
        StoredRun stored = worker.store().isOwn(key) ? null : worker.store().findRun(key);
        if (stored == null || !holds.test(stored)) {
            throw new NotStored();
        }
        if (outputFile == null) {
            return new Execution(stored.outcome(), null, null);
        }
        Path directory = worker.privateFile("stored-files");
        stored.restoreFiles(directory);
        return new Execution(
                stored.outcome(), new Execution.OutputFile(outputFile, directory.resolve(outputFile)), null);
    }
}
