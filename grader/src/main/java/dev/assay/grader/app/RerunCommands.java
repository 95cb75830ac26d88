package dev.assay.grader.app;

import dev.assay.grader.program.submissions.SubmissionMatcher;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Units;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the commands that grade one program on one suite again. */
public final class RerunCommands {
    private final Invocation invocation;
    private final @Nullable List<String> flags;

    /** {@code flags} are those that can change a verdict. If they are unknown, there are no commands. */
    public RerunCommands(Invocation invocation, @Nullable List<String> flags) {
        this.invocation = invocation;
        this.flags = flags;
    }

    /** {@code programFlags} name the program. */
    @Nullable
    String of(Suite suite, List<String> programFlags) {
        if (flags == null) {
            return null;
        }
        String origin = suite.origin().toString();
        List<String> words = new ArrayList<>(
                List.of("grade", origin.isEmpty() ? "." : origin.startsWith("-") ? "./" + origin : origin));
        words.addAll(programFlags);
        words.addAll(flags);
        return invocation.launcher().command() + " " + Shell.join(words);
    }

    /** The command for one of a suite's reference solutions; null if no flags can name it. */
    @Nullable
    String ofReference(Suite suite, ReferenceSolution solution, Settings requested) {
        if (!solution.args().isEmpty()
                || !Files.isDirectory(invocation.resolve(suite.origin()))
                || !solution.path().startsWith(suite.root())) {
            return null;
        }
        Path path = suite.origin().resolve(suite.root().relativize(solution.path()));
        List<String> words = new ArrayList<>(List.of("--solution", path.toString()));
        // Validation inferred the time limit, and grading does not.
        if (suite.config().timeRule() != null
                && requested.get(Setting.TIME_LIMIT).isEmpty()) {
            words.addAll(List.of(
                    "--time-limit", Units.decimal(Units.seconds(suite.settings().timeLimit()), 3) + "s"));
        }
        return of(suite, words);
    }

    static List<String> flagsFor(ProgramSelection.Choice program) {
        return program.isCommand() ? flag("-c", "--command", program.text()) : flag("-s", "--solution", program.text());
    }

    /** The flags for a student's submission: its own path if it has one, and else the directories of all submissions. */
    static List<String> flagsFor(SubmissionMatcher.Submission submission, List<Path> directories) {
        Path path = submission.shown();
        if (path != null) {
            return flag("-s", "--solution", path.toString());
        }
        List<String> words = new ArrayList<>();
        for (Path directory : directories) {
            words.addAll(flag("--solutions", "--solutions", directory.toString()));
        }
        return words;
    }

    /** A value that starts with a dash would be read as a flag, unless it is joined to the long name. */
    private static List<String> flag(String shortName, String longName, String value) {
        return value.startsWith("-") ? List.of(longName + "=" + value) : List.of(shortName, value);
    }
}
