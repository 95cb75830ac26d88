package dev.assay.grader.suite;

import dev.assay.grader.support.Buildable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A shell script that a case runs among the submission's files, in place of starting the submission directly.
 *
 * @param setup a script that must succeed first, and whose output is not judged; may be empty
 * @param programs the names under which the built submission can be started, as {@code ./NAME}
 * @param files the suite's files by their places in the working directory, where they replace the submission's
 * @param defaults the same, for files that are used only if the submission lacks them
 * @param written a file that the command must write; null if it need write none
 * @param match how its output is compared; null for the suite's rules
 * @param buildsItself whether the suite's commands build the submission, so that Assay does not
 */
@Buildable
public record CaseCommand(
        String script,
        String setup,
        List<String> programs,
        Map<String, Path> files,
        Map<String, Path> defaults,
        @Nullable Written written,
        @Nullable TextMatch match,
        boolean buildsItself)
        implements CaseCommandBuilder.With {

    /** An empty folder in the working directory, which the tests of Operating Systems: Three Easy Pieces write into. */
    public static final String OUTPUT_FOLDER = "tests-out";

    /** A place in the working directory, and the file with its expected content. */
    public record Written(String place, Path answer) {}

    public static CaseCommand of(String script, String setup) {
        return new CaseCommand(
                script.replace("\r\n", "\n"),
                setup.replace("\r\n", "\n"),
                List.of(),
                Map.of(),
                Map.of(),
                null,
                null,
                false);
    }

    /** The words of both scripts that may name a file or a tool. */
    public Set<String> words() {
        String both = setup + "\n" + script;
        Set<String> words = new TreeSet<>(List.of(both.split("[\\s;|&<>()=`\"']+")));
        words.addAll(List.of(both.split("[\"']")));
        words.removeIf(word -> word.isEmpty() || word.contains("\n"));
        return words;
    }
}
