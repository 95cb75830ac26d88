package dev.assay.grader.cli;

import dev.assay.grader.run.ProgramSelection;
import java.util.ArrayList;
import java.util.List;

/** The flags that name programs. */
final class ProgramOptions {
    static final Option SOLUTION = Option.values(
            "-s --solution",
            "PATH",
            "A source file or directory, a zip of one, a jar or an executable. It is built once and runs in the sandbox. Repeatable.");
    static final Option COMMAND = Option.values(
            "-c --command",
            "COMMAND",
            "A command of your own. It runs from your directory, with no sandbox. Repeatable.");
    static final Option SOLUTIONS = Option.values(
            "--solutions",
            "DIR",
            "Students' submissions: a course system's download, or a directory or zip with one entry for each student.");
    static final Command.Group GROUP = new Command.Group("Programs", List.of(SOLUTION, COMMAND, SOLUTIONS));

    private ProgramOptions() {}

    static ProgramSelection read(Arguments arguments) {
        return read(arguments, SOLUTION);
    }

    /** For a command whose {@code solution} flag has a help text of its own. */
    static ProgramSelection read(Arguments arguments, Option solution) {
        List<ProgramSelection.Choice> programs = new ArrayList<>();
        for (Arguments.Given given : arguments.given()) {
            if (given.option().equals(solution)) {
                programs.add(
                        new ProgramSelection.Choice(false, Arguments.nonEmptyPath(given.value(), solution.longName())));
            } else if (given.option().equals(COMMAND)) {
                programs.add(new ProgramSelection.Choice(true, given.value()));
            }
        }
        return ProgramSelection.NONE.withPrograms(programs).withSubmissionDirectories(arguments.paths(SOLUTIONS));
    }
}
