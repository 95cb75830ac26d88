package dev.assay.grader.contest.stress;

import dev.assay.grader.contest.generate.NewCaseCheck;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.run.Session;
import dev.assay.grader.suite.CasePlace;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds trials to a directory as cases. It never overwrites a file. */
public final class CaseSaver {
    private final Path directory;
    private final Settings naming;
    private final CaseJudge judge;

    /**
     * Creates nothing yet. In a package, cases go into the group whose settings new inputs have.
     *
     * @throws InputException if the directory could not be written, or a case there would not count or would break the suite
     */
    public CaseSaver(Path asked, Suite suite, CaseJudge judge, Session session) throws IOException {
        Path root = FileTrees.real(suite.root());
        boolean isInside = realPlace(asked).startsWith(root);
        String byHand = suite.advice().addCaseByHand();
        if (isInside && byHand != null) {
            throw new InputException(
                    "--save " + asked,
                    "Assay cannot write cases in this package's format",
                    "name a directory outside the package; then " + byHand);
        }
        TestCase last = isInside && suite.config().isPackage() ? lastCaseIn(asked, suite) : null;
        this.directory = last == null
                ? asked
                : asked.resolve(realPlace(asked).relativize(folderOf(last))).normalize();
        this.naming = isInside ? suite.settings() : Settings.NONE;
        this.judge = judge;
        requireWritable(directory, "--save");
        if (isInside && suite.config().isPackage()) {
            String stem =
                    root.relativize(realPlace(directory).resolve("stress-0")).toString();
            Optional<String> obstacle = NewCaseCheck.obstacle(suite, CasePlace.of(stem, naming), session);
            if (obstacle.isPresent()) {
                throw new InputException(
                        "--save " + directory,
                        obstacle.get(),
                        "name another group, or a directory outside the package, and add the case by hand");
            }
        }
    }

    /** The suite's last case in or below a directory, of those that need only an input; null if it has none there. */
    static @Nullable TestCase lastCaseIn(Path directory, Suite suite) {
        Path real = realPlace(directory);
        return suite.cases().stream()
                .filter(test ->
                        InputSources.needsOnlyInput(test) && folderOf(test).startsWith(real))
                .reduce((first, second) -> second)
                .orElse(null);
    }

    /** A directory without links, even if its last parts do not exist yet. */
    private static Path realPlace(Path directory) {
        Path path = directory.toAbsolutePath().normalize();
        return Files.exists(path)
                ? FileTrees.real(path)
                : realPlace(FileTrees.parent(path)).resolve(FileNames.name(path));
    }

    private static Path folderOf(TestCase test) {
        return FileTrees.real(FileTrees.parent(test.input()));
    }

    /** @throws InputException if the directory, which {@code flag} names, could not be created and written */
    public static void requireWritable(Path directory, String flag) {
        Path existing = directory.toAbsolutePath();
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = FileTrees.parent(existing);
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new InputException(
                    flag, existing + " is not a directory that can be written", "name another directory");
        }
    }

    /**
     * Writes the case {@code PREFIX-N} with the first free number, and returns the input's path. If an earlier call or run saved
     * the same case, that is returned.
     */
    public synchronized Path save(String prefix, Trial trial, Worker worker) throws IOException {
        Path tidy = tidyAnswer(trial.test(), worker);
        for (int number = 1; ; number++) {
            CasePlace place = CasePlace.of(prefix + "-" + number, naming);
            Path input = directory.resolve(place.input());
            Path answer = directory.resolve(place.answer());
            if (isCopy(input, trial.test().input()) && isCopy(answer, tidy)) {
                return input;
            }
            if (Stream.of(input, answer, directory.resolve(prefix + "-" + number + ".out"))
                    .noneMatch(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))) {
                copy(tidy, answer);
                copy(trial.test().input(), input);
                return input;
            }
        }
    }

    /** The answer without the stray white space that a validation warns of, unless the suite tells the two apart. */
    private Path tidyAnswer(TestCase test, Worker worker) throws IOException {
        String text = Files.readString(test.answer(), StandardCharsets.ISO_8859_1);
        String tidy = text.stripTrailing()
                .lines()
                .map(line -> line.stripTrailing() + "\n")
                .collect(Collectors.joining());
        if (text.isEmpty() || tidy.equals(text)) {
            return test.answer();
        }
        Path file = Files.writeString(worker.privateFile("tidy-answer"), tidy, StandardCharsets.ISO_8859_1);
        return judge.check(worker, test.withAnswer(file), ByteSource.of(test.answer()))
                                .verdict()
                        == Verdict.AC
                ? file
                : test.answer();
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(FileTrees.parent(to));
        FileTrees.writeAtomically(to, out -> Files.copy(from, out));
    }

    private static boolean isCopy(Path file, Path original) throws IOException {
        return Files.isRegularFile(file) && Files.isReadable(file) && Files.mismatch(file, original) < 0;
    }
}
