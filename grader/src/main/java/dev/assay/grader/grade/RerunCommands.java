package dev.assay.grader.grade;

import dev.assay.grader.classroom.submissions.SubmissionMatcher;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.ProgramSelection;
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
    private final List<Path> suitePaths;

    /**
     * Writes commands for one run.
     *
     * @param flags those that can change a verdict; if they are unknown, there are no commands
     * @param suitePaths hold the suites that submissions were matched to, if there are several; else it is empty
     */
    public RerunCommands(Invocation invocation, @Nullable List<String> flags, List<Path> suitePaths) {
        this.invocation = invocation;
        this.flags = flags;
        this.suitePaths = suitePaths;
    }

    /** {@code programFlags} name the program. */
    @Nullable
    String of(Suite suite, List<String> programFlags) {
        return command(List.of(suite.origin()), programFlags);
    }

    /** A submission goes by its own path if it has one, and else by its name in the class's {@code directories}. */
    @Nullable
    String ofSubmission(SubmissionMatcher.Submission submission, List<Path> directories) {
        Path path = submission.shown();
        if (path != null) {
            return of(submission.suite(), flag("-s", "--solution", path.toString()));
        }
        List<String> words = new ArrayList<>();
        for (Path directory : directories) {
            words.addAll(flag("--solutions", "--solutions", directory.toString()));
        }
        words.addAll(flag("--student", "--student", submission.name()));
        if (suitePaths.isEmpty()) {
            return of(submission.suite(), words);
        }
        // Given alone, the suite would take all of the student's files as its solution, even those for other suites.
        words.addAll(flag("--suite", "--suite", submission.suite().name()));
        return command(suitePaths, words);
    }

    private @Nullable String command(List<Path> paths, List<String> programFlags) {
        if (flags == null) {
            return null;
        }
        List<String> words = new ArrayList<>(List.of("grade"));
        for (Path path : paths) {
            String text = path.toString();
            words.add(text.isEmpty() ? "." : text.startsWith("-") ? "./" + text : text);
        }
        words.addAll(programFlags);
        words.addAll(flags);
        return invocation.launcher().command() + " " + Shell.join(words);
    }

    /** The command for one of a suite's reference solutions; null if no flags can name it. */
    public @Nullable String ofReference(Suite suite, ReferenceSolution solution, Settings requested) {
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

    /** A value that starts with a dash would be read as a flag, unless it is joined to the long name. */
    private static List<String> flag(String shortName, String longName, String value) {
        return value.startsWith("-") ? List.of(longName + "=" + value) : List.of(shortName, value);
    }
}
