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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides which of a suite's files a case's command gets. */
final class CommandFiles {
    private static final Pattern OF_TESTS = Pattern.compile(
            "(?i:(^|[/_.-])(tests?|specs?|check(er|s)?|(auto)?grad(e|er|ing)|conftest)([/_.0-9-]|$))|Tests?\\.|(^|/)[Tt]est[A-Z]");
    private static final Pattern PROGRAM = Pattern.compile("\\./([\\w+-]{1,100}(\\.out|\\.exe)?)");
    private static final int MAX_WORD = 1024;

    private CommandFiles() {}

    /** Whether a path's name marks it as the teacher's, and not as a starter file or a solution. */
    static boolean isOfTests(String place) {
        return OF_TESTS.matcher(place).find();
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
            Path file = mayBeSolution ? null : find(place, folder, root);
            if (file != null) {
                files.put(place.toString(), file);
            } else if (isProgram) {
                programs.add(place.toString());
            }
        }
        return command.withFiles(files).withPrograms(programs);
    }

    private static @Nullable Path find(Path place, Path folder, Path root) {
        for (Path base = folder; base != null; base = base.startsWith(root) ? base.getParent() : null) {
            Path file = base.resolve(place);
            if (file.startsWith(root) && Files.isRegularFile(file)) {
                return file;
            }
        }
        return null;
    }
}
