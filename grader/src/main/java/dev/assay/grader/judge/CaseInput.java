package dev.assay.grader.judge;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a suite's inputs reach a program: on standard input, and also as a named file if the suite asks for one. */
final class CaseInput {
    private final boolean normalizes;
    private final @Nullable String inputFile;
    private final @Nullable String outputFile;
    private final Map<Path, String> hints = new ConcurrentHashMap<>();

    CaseInput(Settings settings) {
        normalizes = settings.isOn(Setting.NORMALIZE_INPUT);
        inputFile = settings.get(Setting.INPUT_FILE).orElse(null);
        outputFile = settings.get(Setting.OUTPUT_FILE).orElse(null);
    }

    @Nullable
    String outputFile() {
        return outputFile;
    }

    Launch prepare(Launch base, TestCase test, Worker worker) throws IOException {
        Path input = input(test, worker);
        Launch launch = withoutInput(base, test).withInput(readsStdin(test) ? input : null);
        String name = inputFile;
        return name == null
                ? launch
                : launch.after(scratch -> {
                    if (test.hasInput()) {
                        Files.copy(input, scratch.resolve(name), StandardCopyOption.REPLACE_EXISTING);
                    } else {
                        Files.write(scratch.resolve(name), new byte[0]);
                    }
                });
    }

    /** A command that names its input file decides how the program gets it. A pattern that matches it does not count. */
    static boolean readsStdin(TestCase test) {
        CaseCommand command = test.caseConfig().command();
        boolean namesInput = command != null
                && command.files().containsValue(test.input())
                && command.words().stream().anyMatch(word -> word.endsWith(FileNames.name(test.input())));
        return test.hasInput() && !namesInput;
    }

    Path input(TestCase test, Worker worker) throws IOException {
        return normalizes ? normalized(test.input(), worker) : test.input();
    }

    /** The launch with the case's arguments and files. */
    Launch withoutInput(Launch base, TestCase test) throws IOException {
        Launch launch = test.caseConfig().args().isEmpty()
                ? base
                : withArguments(base, test.caseConfig().args());
        String output = outputFile;
        if (output != null && base.setup() != null) {
            // The solution's own files may hold the output of an earlier run.
            launch = launch.after(scratch -> FileTrees.delete(scratch.resolve(output)));
        }
        Map<Path, Path> files = filesOf(test);
        Path directory = base.directory();
        if (directory != null
                && (inputFile != null
                        || outputFile != null
                        || !files.isEmpty()
                        || test.caseConfig().command() != null)) {
            launch = launch.in(null).after(scratch -> mirror(directory, scratch, files.keySet()));
        }
        return files.isEmpty() ? launch : launch.after(scratch -> copy(files, scratch));
    }

    /** A shell line gets the arguments at its end, unless it places them itself with {@code "$@"}. */
    private static Launch withArguments(Launch base, List<String> args) {
        List<String> command = base.command();
        if (command.size() != 3
                || !command.get(0).endsWith("/sh")
                || !command.get(1).equals("-c")) {
            return base.withArguments(args);
        }
        String line = command.get(2);
        String placed = line.contains("$@") ? line : line.strip() + " \"$@\"";
        return base.withCommand(List.of(command.get(0), "-c", placed, "sh")).withArguments(args);
    }

    /** The files that go with a case, by their paths in the solution's directory. */
    static Map<Path, Path> filesOf(TestCase test) throws IOException {
        Path directory = test.caseConfig().files();
        Map<Path, Path> own = directory == null ? Map.of() : filesIn(directory);
        CaseCommand command = test.caseConfig().command();
        if (command == null) {
            return own;
        }
        Map<Path, Path> all = byPath(command.files());
        all.putAll(own);
        return all;
    }

    static Map<Path, Path> byPath(Map<String, Path> files) {
        Map<Path, Path> byPath = new TreeMap<>();
        files.forEach((place, file) -> byPath.put(FileNames.path(place), file));
        return byPath;
    }

    static Map<Path, Path> filesIn(Path directory) throws IOException {
        Path real = directory.toRealPath();
        try (Stream<Path> all = Files.walk(real)) {
            return new TreeMap<>(
                    all.filter(Files::isRegularFile).collect(Collectors.toMap(real::relativize, file -> file)));
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** The case's files replace whatever the solution has in their places. */
    static void copy(Map<Path, Path> files, Path scratch) throws IOException {
        for (Map.Entry<Path, Path> file : files.entrySet()) {
            Path copy = scratch.resolve(file.getKey());
            for (Path above = FileTrees.parent(copy); !above.equals(scratch); above = FileTrees.parent(above)) {
                if (Files.isRegularFile(above)) {
                    Files.delete(above);
                }
            }
            Files.createDirectories(FileTrees.parent(copy));
            if (Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) {
                FileTrees.delete(copy);
            }
            Files.copy(file.getValue(), copy);
        }
    }

    private static Path normalized(Path input, Worker worker) throws IOException {
        Path copy = worker.privateFile("normalized-input");
        try (InputStream clean = CleanText.open(ByteSource.of(input))) {
            Files.copy(clean, copy, StandardCopyOption.REPLACE_EXISTING);
        }
        return copy;
    }

    /**
     * Fills the scratch directory with links to a command's own directory. The command runs there, because named input
     * and output files would overwrite the user's files, and those of parallel runs.
     */
    private void mirror(Path directory, Path scratch, Set<Path> taken) throws IOException {
        for (Path entry : FileTrees.list(directory)) {
            String name = FileNames.name(entry);
            if (!name.equals(inputFile)
                    && !name.equals(outputFile)
                    && taken.stream().noneMatch(place -> place.startsWith(directory.relativize(entry)))) {
                Files.createSymbolicLink(scratch.resolve(directory.relativize(entry)), entry);
            }
        }
    }

    /** Adds a hint to a failure if the input has an unusual encoding or line ends, since that is often the cause. */
    JudgedRun withInputHint(JudgedRun failure, TestCase test) throws IOException {
        String hint = hint(test);
        return hint.isEmpty() ? failure : failure.withMessage(failure.message() + hint);
    }

    String hint(TestCase test) throws IOException {
        String hint = normalizes ? "" : hints.get(test.input());
        if (hint == null) {
            List<String> oddities = new ArrayList<>();
            for (CleanText.Oddity oddity : CleanText.oddities(ByteSource.of(test.input()))) {
                if (oddity.isNormalized()) {
                    oddities.add(oddity.description());
                }
            }
            hint = oddities.isEmpty()
                    ? ""
                    : "; the input has " + String.join(" and ", oddities) + ", which --normalize-input would remove";
            hints.put(test.input(), hint);
        }
        return hint;
    }
}
