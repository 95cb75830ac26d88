package dev.assay.grader.cli;

import dev.assay.grader.app.Generate;
import dev.assay.grader.contest.generate.GenerateRun;
import dev.assay.grader.contest.mutate.source.Syntax;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code assay generate}. */
final class GenerateCommand implements Command {
    private static final Option CHECK =
            Option.toggle("--check", "Write nothing, and fail if the suite's data differs from what is generated.");
    private static final Option FORCE = Option.toggle("--force", "Replace the files that differ.");
    private static final Option REPLACE_ANSWER = Option.values(
            "--replace-answer", "GLOB", "With --force, also replace these answers of inputs that no generator makes.");
    private static final Option SOLUTION = Option.value(
            "-s --solution", "PATH", "The solution that writes the answers (default: the suite's main accepted one).");
    private static final Option GENERATOR_TIME_LIMIT = Option.value(
            "--generator-time-limit", "TIME", "CPU time for one run of a generator (default 60s, or the package's).");

    @Override
    public Syntax syntax() {
        return new Syntax(
                        "Make the inputs and answers of test suites.",
                        "PATH...",
                        List.of(
                                new Group(
                                        "Generating",
                                        List.of(CHECK, FORCE, REPLACE_ANSWER, SOLUTION, GENERATOR_TIME_LIMIT)),
                                ReportOptions.GROUP,
                                SettingOptions.LIMITS,
                                SettingOptions.JUDGING,
                                RunOptions.RUNNING,
                                RunOptions.STORE),
                        List.of(
                                "Runs the generators of generators/generators.yaml, of Polygon's problem.xml, or of the generate list in",
                                "assay.yaml. Every input is validated. An accepted solution writes the answers, and the others confirm them.",
                                "",
                                "  assay generate contest",
                                "  assay generate contest --check",
                                "  assay generate tests -s solve.py"),
                        false)
                .hiding("--gradebook", "--csv");
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        if (arguments.operands().isEmpty()) {
            throw new InputException(
                    "assay generate", "no suite is named", "give a folder, like assay generate contest");
        }
        if (arguments.has(CHECK) && arguments.has(FORCE)) {
            throw new InputException("--check", "it contradicts --force", "give only one of them");
        }
        if (arguments.has(REPLACE_ANSWER) && !arguments.has(FORCE)) {
            throw new InputException("--replace-answer", "nothing is replaced without --force", "add --force");
        }
        List<Glob> replaced = new ArrayList<>();
        for (String glob : arguments.values(REPLACE_ANSWER)) {
            try {
                replaced.add(Glob.of(glob));
            } catch (BadValueException e) {
                throw new InputException(List.of(e.at("--replace-answer")));
            }
        }
        Path solution = arguments.path(SOLUTION);
        Generate.Request request = new Generate.Request(
                SettingOptions.suites(arguments, context),
                solution == null ? ProgramSelection.NONE : ProgramSelection.NONE.withSolution(solution.toString()),
                arguments.has(CHECK)
                        ? GenerateRun.Mode.CHECK
                        : arguments.has(FORCE) ? GenerateRun.Mode.FORCE : GenerateRun.Mode.ADD,
                replaced,
                arguments.value(GENERATOR_TIME_LIMIT, Units::parseTime).orElse(null),
                RunOptions.read(arguments));
        ReportOptions reports = new ReportOptions(arguments, context);
        return reports.publish(Generate.run(request, context.invocation(), new TerminalListener(context, reports)));
    }
}
