package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.SourceExtensions;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Decides which of a suite's files a case's command gets. */
final class CommandFiles {
    static final int MAX_FILES = 5000;

    private static final Pattern OF_TESTS = Pattern.compile(
            "(?i:(^|[/_.-])(tests?|specs?|check(er|s)?|(auto)?grad(e|er|ing)|conftest)([/_.0-9-]|$))|Tests?\\.|(^|/)[Tt]est[A-Z]");
    private static final Pattern SURELY_OF_TESTS = Pattern.compile(
            "(?i:(^|[/_.-])(tests?|specs?|grader|autograd(e|er|ing)|conftest)([/_.0-9-]|$)|(^|/)(check(er|s)?|grading)[/.]|\\.sh$)"
                    + "|Tests?\\.|(^|/)[Tt]est[A-Z]");
    private static final Pattern PROGRAM = Pattern.compile("\\./([\\w+-]{1,100}(\\.out|\\.exe)?)");

    /** What no pattern brings in, since it tells how cases are judged, or is a spare answer. */
    private static final Pattern OF_JUDGING =
            Pattern.compile("(\\.(ans|out|err|other|rc|run|pre|post|args)|assay\\.ya?ml|settings\\.yml|run\\.sh)$");

    /** Text in which the shell expands no pattern. */
    private static final Pattern LITERAL = Pattern.compile("'[^']*'|\"[^\"]*\"|\\$\\(\\([^\\n]*?\\)\\)|(?<!\\S)#.*");

    private static final int MAX_WORD = 1024;

    private final Path root;
    private final List<DataFile> treeFiles;

    /** {@code treeFiles} are those of the scanned tree, which may hold other suites too. */
    CommandFiles(Path root, List<DataFile> treeFiles) {
        this.root = root;
        this.treeFiles = treeFiles;
    }

    /** Whether a path's name marks it as the teacher's, and not as a starter file or a solution. */
    static boolean isOfTests(String place) {
        return OF_TESTS.matcher(place).find();
    }

    /** Whether a source that is named like a test may as well be the exercise, as {@code spell_check.c} may. */
    static boolean mayBeExercise(String place) {
        return SourceExtensions.includes(place)
                && !SURELY_OF_TESTS.matcher(place).find();
    }

    /** The command with the files that it names in full, and with the names by which it starts the submission. */
    CaseCommand resolve(CaseCommand command, Path folder) {
        Map<String, Path> files = new TreeMap<>();
        List<String> programs = new ArrayList<>();
        for (String word : command.words()) {
            if (!mayBePath(word)) {
                continue;
            }
            Path place = FileNames.path(word).normalize();
            boolean isProgram = PROGRAM.matcher(word).matches();
            boolean mayBeSolution = (isProgram || SourceExtensions.includes(word)) && !isOfTests(place.toString());
            Path file = bases(folder).stream()
                    .map(base -> base.resolve(place))
                    .filter(path -> !mayBeSolution && path.startsWith(root) && Files.isRegularFile(path))
                    .findFirst()
                    .orElse(null);
            if (file != null) {
                files.put(place.toString(), file);
            } else if (isProgram) {
                programs.add(place.toString());
            }
        }
        return command.withFiles(files).withPrograms(programs);
    }

    /**
     * The data files that a command means by a pattern such as {@code *.txt}, or by the name of a folder.
     *
     * @param answers files that are left out. A folder that holds one is a folder of cases, and brings in nothing.
     * @throws BadValueException if there are too many
     */
    Map<String, Path> matched(CaseCommand command, Path folder, Set<Path> answers) {
        Set<String> unquoted = CaseCommand.of(
                        LITERAL.matcher(command.setup() + "\n" + command.script())
                                .replaceAll(" "),
                        "")
                .words();
        Map<String, Path> files = new TreeMap<>();
        for (String word : command.words()) {
            String place = mayBePath(word) ? FileNames.path(word).normalize().toString() : "";
            // The shell picks from what is copied, so a set of characters may stand for any.
            String pattern = place.replaceAll("\\[[^/\\]]+]", "?");
            boolean isPattern = unquoted.contains(word) && pattern.matches("[^$\\\\]*[*?{][^$\\\\]*");
            for (Path base :
                    place.isEmpty() || place.equals(CaseCommand.OUTPUT_FOLDER) ? List.<Path>of() : bases(folder)) {
                if (isPattern || Files.isDirectory(base.resolve(FileNames.path(place)))) {
                    Map<String, Path> found = below(base, Glob.of(isPattern ? pattern : Glob.escape(place) + "/**"));
                    if (found.values().removeIf(answers::contains) && !isPattern) {
                        break;
                    }
                    files.putAll(found);
                    if (!found.isEmpty()) {
                        break;
                    }
                }
            }
        }
        files.keySet()
                .removeIf(place ->
                        OF_JUDGING.matcher(place).find() || (SourceExtensions.includes(place) && !isOfTests(place)));
        if (files.size() > MAX_FILES) {
            throw new BadValueException(
                    "its patterns and folders stand for more than " + MAX_FILES + " files",
                    "put the case's files in NAME.files/");
        }
        return files;
    }

    private Map<String, Path> below(Path base, Glob glob) {
        Map<String, Path> found = new TreeMap<>();
        for (DataFile file : treeFiles) {
            if (file.size >= 0 && file.path.startsWith(root) && file.path.startsWith(base)) {
                String place = base.relativize(file.path).toString();
                if (glob.matches(place) && !place.matches("(.*/)?solution/.*")) {
                    found.put(place, file.path);
                }
            }
        }
        return found;
    }

    private static boolean mayBePath(String word) {
        return word.length() <= MAX_WORD && !word.startsWith("/") && !word.contains("..") && !word.contains("\0");
    }

    /** A path may start at the command's folder, or at any folder above it up to the suite's parent, as {@code tests/1.in} does. */
    private List<Path> bases(Path folder) {
        List<Path> bases = new ArrayList<>();
        for (Path base = folder; base != null; base = base.startsWith(root) ? base.getParent() : null) {
            bases.add(base);
        }
        return bases;
    }
}
