package dev.assay.grader.cli;

import dev.assay.grader.app.Grade;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.util.List;

/** {@code assay grade}. */
final class GradeCommand implements Command {
    private static final Option STUDENT = Option.values(
            "--student", "NAME", "Grade only this submission of --solutions, named as in the results. Repeatable.");
    private static final Option SUITE = Option.values(
            "--suite", "NAME", "Grade only this suite. Students' files are still matched to all suites. Repeatable.");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Run programs over test suites, and judge every case.",
                "PATH...",
                List.of(
                        ProgramOptions.GROUP,
                        SettingOptions.LIMITS,
                        SettingOptions.SELECTION,
                        WatchOption.GROUP,
                        ReportOptions.GROUP,
                        ReportOptions.FEEDBACK,
                        new Group("Part of a class", List.of(STUDENT, SUITE)),
                        SettingOptions.JUDGING,
                        RunOptions.RUNNING,
                        LargeRunOptions.GROUP),
                List.of(
                        "A PATH is a suite, a zip of one, or a tree that holds many. With no program named, each suite's",
                        "accepted solutions run. Flags override a suite's assay.yaml, which overrides the defaults.",
                        "",
                        "  assay grade tests -s solve.cpp -t 1s -m 256MiB",
                        "  assay grade problems --solutions submissions --gradebook marks.csv"),
                false);
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        if (arguments.operands().isEmpty()) {
            throw new InputException(
                    "assay grade",
                    "no suite is named",
                    "give a folder or a zip of test cases, like assay grade tests -s solve.py");
        }
        return WatchOption.run(
                (batch, invocation, listener) ->
                        Grade.run(new Grade.Request(batch, arguments.values(SUITE)), invocation, listener),
                ProgramOptions.read(arguments).withStudents(arguments.values(STUDENT)),
                arguments,
                context);
    }

    /** Whether only some of a class's students or suites are graded. */
    static boolean isRegrade(Arguments arguments) {
        return arguments.has(STUDENT) || arguments.has(SUITE);
    }
}
