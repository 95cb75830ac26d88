package dev.assay.grader.grade.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that a verdict can depend on, although they are part of no program and no case. */
final class OutsideFiles {
    /** The most entries of a folder that a checker names. With more, nothing that it judged is reused. */
    private static final int MOST_ENTRIES = 10_000;

    private static final long LARGEST_CHECKER_FILE = 16 << 20;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_./+-]+");
    private static final List<String> SYSTEM = List.of(
            "/bin",
            "/sbin",
            "/lib",
            "/lib64",
            "/usr/bin",
            "/usr/lib",
            "/usr/include",
            "/usr/share",
            "/etc",
            "/dev",
            "/proc",
            "/sys",
            "/run",
            "/var/tmp");

    private OutsideFiles() {}

    /**
     * A digest of each file that the text of the suite's checkers or interactor names: by an absolute path, by its name
     * if it is in the suite, or by its extension if it has the name of a case.
     */
    static List<String> namedByCheckers(Suite suite) throws IOException {
        Set<Path> known = new HashSet<>();
        Set<String> words = new TreeSet<>();
        for (JuryProgram program : suite.checkerConfig().juryPrograms()) {
            for (Path file : filesIn(program.path(), Integer.MAX_VALUE)) {
                known.add(file);
                if (Files.size(file) <= LARGEST_CHECKER_FILE) {
                    WORD.matcher(new String(Files.readAllBytes(file), UTF_8))
                            .results()
                            .forEach(word -> words.add(word.group()));
                }
            }
        }
        if (words.isEmpty()) {
            return List.of();
        }
        Set<Path> named = inSuite(suite, words);
        for (String word : words) {
            if (word.startsWith("/") && isUsersPath(word)) {
                named.addAll(filesIn(Path.of(word), MOST_ENTRIES));
            }
        }
        named.removeAll(known);
        List<String> digests = new ArrayList<>();
        for (Path file : named) {
            digests.add(new Digest().add(FileNames.name(file)).addContent(file).hex());
        }
        return digests;
    }

    private static boolean isUsersPath(String word) {
        File file = new File(word);
        return file.exists()
                && SYSTEM.stream().noneMatch(file.toPath()::startsWith)
                && (file.isFile() || file.toPath().normalize().getNameCount() > 1);
    }

    private static Set<Path> inSuite(Suite suite, Set<String> words) throws IOException {
        Set<String> names = new HashSet<>();
        Set<String> extensions = new HashSet<>();
        for (String word : words) {
            names.add(word.substring(word.lastIndexOf('/') + 1));
            extensions.add(word.substring(word.lastIndexOf('.') + 1));
        }
        Set<Path> caseFiles = new HashSet<>();
        Set<String> caseStems = new HashSet<>();
        for (TestCase test : suite.cases()) {
            for (Path file : List.of(test.input(), test.answer())) {
                caseFiles.add(file.toAbsolutePath().normalize());
                caseStems.add(FileNames.stem(FileNames.name(file)));
            }
        }
        Set<Path> found = new TreeSet<>();
        for (Path file : filesIn(suite.root(), Integer.MAX_VALUE)) {
            String name = FileNames.name(file);
            boolean goesWithCase = caseStems.contains(FileNames.stem(name))
                    && extensions.contains(name.substring(name.lastIndexOf('.') + 1));
            if ((goesWithCase || names.contains(name)) && !caseFiles.contains(file)) {
                found.add(file);
            }
        }
        return found;
    }

    private static List<Path> filesIn(Path top, int most) throws IOException {
        Path start = top.toAbsolutePath().normalize();
        // The dot makes the walk enter a folder that is given as a link.
        try (Stream<Path> tree = Files.walk(Files.isDirectory(start) ? start.resolve(".") : start)) {
            List<Path> entries = tree.limit(most + 1L).map(Path::normalize).toList();
            if (entries.size() > most) {
                throw new IOException(top + " has more than " + most + " entries");
            }
            return entries.stream()
                    .filter(file ->
                            Files.isRegularFile(file) && !FileNames.name(file).endsWith(".pyc"))
                    .toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
