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
                        SettingOptions.JUDGING,
                        SettingOptions.SELECTION,
                        new Group("Part of a class", List.of(STUDENT, SUITE)),
                        RunOptions.RUNNING,
                        WatchOption.GROUP,
                        LargeRunOptions.GROUP,
                        ReportOptions.GROUP,
                        ReportOptions.FEEDBACK),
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
        Grade.Request request = new Grade.Request(SettingOptions.suites(arguments, context))
                .programs(ProgramOptions.read(arguments).withStudents(arguments.values(STUDENT)))
                .onlySuites(arguments.values(SUITE))
                .session(RunOptions.read(arguments))
                .distribution(LargeRunOptions.read(arguments))
                .rerunFlags(SettingOptions.rerunFlags(arguments));
        ReportOptions reports = new ReportOptions(arguments, context);
        request.describeInputs(reports.wantsFiles());
        if (arguments.has(WatchOption.WATCH)) {
            return WatchOption.watch(request, Grade::run, reports, context);
        }
        return reports.publish(Grade.run(request, context.invocation(), new TerminalListener(context, reports)));
    }

    /** Whether only some of a class's students or suites are graded. */
    static boolean isRegrade(Arguments arguments) {
        return arguments.has(STUDENT) || arguments.has(SUITE);
    }
}
