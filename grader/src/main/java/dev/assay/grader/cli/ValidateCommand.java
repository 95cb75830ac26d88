package dev.assay.grader.cli;

import dev.assay.grader.app.Validate;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.util.List;

/** {@code assay validate}. */
final class ValidateCommand implements Command {
    private static final Option STRICT = Option.toggle(
            "--strict", "Fail on any warning about a suite, such as something that could not be checked.");
    private static final Option FULL_MATRIX =
            Option.toggle("--full-matrix", "Run every solution on every case, even after its result is decided.");
    private static final Option SOLUTION = Option.values(
            "-s --solution",
            "PATH",
            "Run only this solution. One that the suite does not list must be accepted. Repeatable.");
    private static final Option WRITE_TIME_LIMIT =
            Option.toggle("--write-time-limit", "Write an inferred time limit into its package.");

    @Override
    public Syntax syntax() {
        return new Syntax(
                        "Check whether test suites can be trusted.",
                        "PATH...",
                        List.of(
                                new Group("Checks", List.of(STRICT, FULL_MATRIX, SOLUTION, WRITE_TIME_LIMIT)),
                                new Group("Cases", List.of(SettingOptions.CASES)),
                                WatchOption.GROUP,
                                ReportOptions.GROUP,
                                SettingOptions.LIMITS,
                                SettingOptions.JUDGING,
                                RunOptions.RUNNING,
                                RunOptions.STORE,
                                LargeRunOptions.GROUP),
                        List.of(
                                "A PATH is a suite, a Kattis or Polygon package, a zip of one, or a tree that holds many. The data,",
                                "the validators, the checker, the reference solutions and the time limit of each are checked.",
                                "",
                                "  assay validate contest --strict",
                                "  assay validate contest/maze --full-matrix --html maze.html"),
                        false)
                .hiding("--gradebook");
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        if (arguments.operands().isEmpty()) {
            throw new InputException(
                    "assay validate", "no suite is named", "give a folder or a zip, like assay validate contest");
        }
        return WatchOption.run(
                (batch, invocation, listener) -> Validate.run(
                        new Validate.Request(
                                batch,
                                arguments.has(STRICT),
                                arguments.has(FULL_MATRIX),
                                arguments.has(WRITE_TIME_LIMIT)),
                        invocation,
                        listener),
                ProgramOptions.read(arguments, SOLUTION),
                arguments,
                context);
    }
}
