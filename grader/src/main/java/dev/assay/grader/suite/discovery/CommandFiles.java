package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.SourceExtensions;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides which of a suite's files a case's command gets. */
final class CommandFiles {
    private static final Pattern OF_TESTS = Pattern.compile(
            "(?i:(^|[/_.-])(tests?|specs?|check(er|s)?|(auto)?grad(e|er|ing)|conftest)([/_.0-9-]|$))|Tests?\\.|(^|/)[Tt]est[A-Z]");
    private static final Pattern SURELY_OF_TESTS = Pattern.compile(
            "(?i:(^|[/_.-])(tests?|specs?|grader|autograd(e|er|ing)|conftest)([/_.0-9-]|$)|(^|/)(check(er|s)?|grading)[/.]|\\.sh$)"
                    + "|Tests?\\.|(^|/)[Tt]est[A-Z]");
    private static final Pattern PROGRAM = Pattern.compile("\\./([\\w+-]{1,100}(\\.out|\\.exe)?)");
    private static final int MAX_WORD = 1024;

    private CommandFiles() {}

    /** Whether a path's name marks it as the teacher's, and not as a starter file or a solution. */
    static boolean isOfTests(String place) {
        return OF_TESTS.matcher(place).find();
    }

    /** Whether a source that is named like a test may as well be the exercise, as {@code spell_check.c} may. */
    static boolean mayBeExercise(String place) {
        return SourceExtensions.includes(place)
                && !SURELY_OF_TESTS.matcher(place).find();
    }

    /** A word such as {@code tests/*.txt}, which means files of the suite and brings in none; null if there is none. */
    static @Nullable String pattern(CaseCommand command, Path folder, Path root) {
        for (String word : command.words()) {
            if (word.length() <= MAX_WORD && word.matches("([\\w-]+/|\\./)+[\\w.-]*[*?][\\w.*?-]*")) {
                Path place =
                        FileNames.path(word.substring(0, word.lastIndexOf('/'))).normalize();
                if (!place.toString().isEmpty()
                        && !place.endsWith(CaseCommand.OUTPUT_FOLDER)
                        && !SourceExtensions.includes(word)
                        && find(place, folder, root, Files::isDirectory) != null) {
                    return word;
                }
            }
        }
        return null;
    }

    /**
     * The command with the files that it names, and with the names by which it starts the submission. A path may start
     * at the command's folder, or at any folder above it up to the suite's parent, as {@code tests/1.in} does.
     */
    static CaseCommand resolve(CaseCommand command, Path folder, Path root) {
        Map<String, Path> files = new TreeMap<>();
        List<String> programs = new ArrayList<>();
        for (String word : command.words()) {
            if (word.length() > MAX_WORD || word.startsWith("/") || word.contains("..") || word.contains("\0")) {
                continue;
            }
            Path place = FileNames.path(word).normalize();
            boolean isProgram = PROGRAM.matcher(word).matches();
            boolean mayBeSolution = (isProgram || SourceExtensions.includes(word)) && !isOfTests(place.toString());
            Path file = mayBeSolution ? null : find(place, folder, root, Files::isRegularFile);
            if (file != null) {
                files.put(place.toString(), file);
            } else if (isProgram) {
                programs.add(place.toString());
            }
        }
        return command.withFiles(files).withPrograms(programs);
    }

    private static @Nullable Path find(Path place, Path folder, Path root, Predicate<Path> isWanted) {
        for (Path base = folder; base != null; base = base.startsWith(root) ? base.getParent() : null) {
            Path file = base.resolve(place);
            if (file.startsWith(root) && isWanted.test(file)) {
                return file;
            }
        }
        return null;
    }
}
