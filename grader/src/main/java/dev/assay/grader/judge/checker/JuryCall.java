package dev.assay.grader.judge.checker;

import dev.assay.grader.process.InteractiveOutcome;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.store.NotStored;
import dev.assay.grader.process.store.RunStore;
import dev.assay.grader.process.store.StoredRun;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.InstalledPackages;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * One run of a checker, an interactor or a validator. In the sandbox, it gets copies of its files under fixed names,
 * and may write only to {@link Worker#juryWrites}. All that it sees is then known, so its run is stored, and reused.
 */
public final class JuryCall {
    private final Worker worker;
    private final BuiltJuryProgram program;
    private final boolean isConfined;
    private final Map<Path, Path> files = new LinkedHashMap<>();
    private final Map<Path, ByteSource> texts = new LinkedHashMap<>();
    private final List<Path> folders = new ArrayList<>();

    public JuryCall(Worker worker, BuiltJuryProgram program) {
        this.worker = worker;
        this.program = program;
        this.isConfined = program.launch().sandboxPaths() != null;
    }

    /** The case, with the paths at which the program finds its input and its answer. */
    public TestCase show(TestCase test) throws IOException {
        Path input = test.hasInput() ? show("case.in", test.input()) : test.input();
        return test.withInput(input).withAnswer(test.hasAnswer() ? show("case.ans", test.answer()) : input);
    }

    /** The path at which the program finds a file. */
    public Path show(String name, Path file) throws IOException {
        if (!isConfined) {
            return file;
        }
        Path place = worker.juryReads().resolve(name);
        files.put(place, file);
        return place;
    }

    /** The path at which the program finds an output. */
    Path show(ByteSource output) throws IOException {
        Path place = worker.juryReads().resolve("output");
        texts.put(place, worker.store().isOn() ? worker.store().known(output) : output);
        return place;
    }

    /** Says that the launch copies this folder into the program's directory. */
    public void copies(Path folder) {
        folders.add(folder);
    }

    /** Says whether an outcome is one that the program's protocol defines. */
    @FunctionalInterface
    public interface AnswerTest {
        boolean test(Outcome outcome) throws IOException;
    }

    /**
     * Runs the program, or reuses an earlier run.
     * Only an outcome that {@code isAnswer} is stored.
     */
    public Outcome run(Launch launch, AnswerTest isAnswer) throws IOException {
        RunStore store = worker.store();
        String before = stateOfWrites();
        String key = keyOf(launch, before);
        StoredRun stored = key == null ? null : store.findRun(key);
        if (key != null && stored != null && isQuick(stored.outcome(), launch.limits()) && isWhole(stored.outcome())) {
            stored.restoreFiles(worker.juryWrites());
            if (!store.isOwn(key)) {
                worker.countRun(true);
            }
            return stored.outcome();
        }
        copyFiles();
        Outcome outcome = worker.run(launch);
        worker.countRun(false);
        removeSpecialFiles(worker.juryWrites());
        if (key != null
                && isQuick(outcome, launch.limits())
                && isAnswer.test(outcome)
                && key.equals(keyOf(launch, before))) {
            keep(key, List.of(outcome), launch.limits(), "");
        } else {
            forget(key, outcome);
        }
        return outcome;
    }

    /**
     * Runs the program as the interactor of a solution.
     *
     * @param solutionKey that of the solution's execution; null if it is not stored
     * @param holds null to run them; else nothing runs, and this says whether a stored dialogue may stand for a new one
     * @throws NotStored if a stored dialogue is wanted, and there is none
     */
    InteractiveOutcome interact(
            Launch launch, Launch solution, @Nullable String solutionKey, @Nullable Predicate<StoredRun> holds)
            throws IOException {
        String before = solutionKey == null ? null : stateOfWrites();
        before = before == null ? null : before + solutionKey;
        String key = keyOf(launch, before);
        if (holds != null) {
            StoredRun stored = key == null || worker.store().isOwn(key)
                    ? null
                    : worker.store().findRun(key);
            if (stored == null
                    || !holds.test(stored)
                    || !isQuick(stored.outcomes().get(1), launch.limits())) {
                throw new NotStored();
            }
            stored.restoreFiles(worker.juryWrites());
            return new InteractiveOutcome(stored.outcome(), stored.outcomes().get(1), stored.note());
        }
        copyFiles();
        InteractiveOutcome outcome = worker.runInteractive(solution, launch, program.protocol()::surelyRejects);
        removeSpecialFiles(worker.juryWrites());
        if (key != null
                && isQuick(outcome.interactor(), launch.limits())
                && !outcome.solution().wasToldToEnd()
                && key.equals(keyOf(launch, before))) {
            ByteSource none = ByteSource.of(new byte[0]);
            keep(
                    key,
                    List.of(
                            outcome.solution().withOutput(none),
                            outcome.interactor().withOutput(none)),
                    solution.limits(),
                    outcome.transcript());
        } else {
            forget(key, outcome.interactor());
        }
        return outcome;
    }

    /** An older run must not hide what a new one has shown. */
    private void forget(@Nullable String key, Outcome newer) {
        if (key != null && newer.stop() != StopReason.CANCELLED) {
            worker.store().forget(key);
        }
    }

    private void keep(String key, List<Outcome> outcomes, Limits limits, String note) throws IOException {
        Map<String, byte[]> written = RunStore.filesIn(worker.juryWrites());
        if (written != null) {
            worker.store().put(key, new StoredRun(outcomes, limits, written, note));
        }
    }

    /** Whether it ended by itself, in under half its time. */
    private static boolean isQuick(Outcome outcome, Limits limits) {
        return outcome.stop() == StopReason.ENDED
                && !outcome.wasToldToEnd()
                && !outcome.stderr().showsPassingTrouble()
                && (limits.cpuNanos() == 0 || outcome.usage().cpuNanos() < limits.cpuNanos() / 2)
                && (limits.wallNanos() == 0 || outcome.usage().wallNanos() < limits.wallNanos() / 2);
    }

    private static boolean isWhole(Outcome stored) throws IOException {
        try {
            stored.output().head(1);
            return true;
        } catch (NotStored e) {
            return false;
        }
    }

    /** A digest of what earlier passes and checkers of the case left; null if the run is not stored. */
    private @Nullable String stateOfWrites() throws IOException {
        return isConfined && worker.store().isOn()
                ? addTree(new Digest(), worker.juryWrites()).hex()
                : null;
    }

    private @Nullable String keyOf(Launch launch, @Nullable String before) throws IOException {
        if (before == null) {
            return null;
        }
        RunStore store = worker.store();
        Digest key = store.key("jury")
                .add(program.program().identity())
                .addAll(InstalledPackages.of(program.program(), worker))
                .add(before);
        String home = FileTrees.parent(worker.juryReads()).toString();
        for (String word : launch.command()
                .subList(program.launch().command().size(), launch.command().size())) {
            key.add(word.replace(home, ""));
        }
        for (Path file : files.values()) {
            key.add(store.digest(file));
        }
        for (ByteSource text : texts.values()) {
            key.add(store.digest(text));
        }
        for (Path folder : folders) {
            addTree(key, folder);
        }
        Path input = launch.input();
        return key.add(input == null ? "" : texts.containsKey(input) ? "output" : store.digest(input))
                .hex();
    }

    /** A link to a folder leads out of the sandbox's sight, or to one that is added anyway. An empty folder adds nothing. */
    private Digest addTree(Digest digest, Path top) throws IOException {
        List<Path> open = new ArrayList<>(List.of(top));
        while (!open.isEmpty()) {
            for (Path entry : FileTrees.list(open.remove(open.size() - 1))) {
                if (Files.isRegularFile(entry)) {
                    digest.add(top.relativize(entry).toString())
                            .add(worker.store().digest(entry));
                } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    open.add(entry);
                }
            }
        }
        return digest;
    }

    private void copyFiles() throws IOException {
        for (Map.Entry<Path, Path> file : files.entrySet()) {
            Files.copy(file.getValue(), file.getKey(), StandardCopyOption.REPLACE_EXISTING);
        }
        for (Map.Entry<Path, ByteSource> text : texts.entrySet()) {
            PathUtils.copy(text.getValue()::open, text.getKey(), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Assay reads these files outside the sandbox, where a link could lead to any other, and a pipe would block. */
    private void removeSpecialFiles(Path folder) throws IOException {
        for (Path entry : isConfined ? FileTrees.list(folder) : List.<Path>of()) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                removeSpecialFiles(entry);
            } else if (!Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(entry);
            }
        }
    }
}
