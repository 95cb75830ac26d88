package dev.assay.grader.cli;

import dev.assay.grader.app.Mutate;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** {@code assay mutate}. */
final class MutateCommand implements Command {
    private static final Option SOLUTION = Option.values(
            "-s --solution", "PATH", "A right solution to mutate: a source file or directory. Repeatable.");
    private static final Option SAVE_MUTANTS = Option.value(
            "--save-mutants",
            "DIR",
            "Write the source of each mutant that is proven wrong into a folder of DIR, so that grade can run it.");
    private static final SearchFlags SEARCH =
            new SearchFlags("The time for the whole run, builds included", Duration.ofSeconds(50));

    @Override
    public Syntax syntax() {
        return new Syntax(
                        "Find the cases that a suite is missing, by making small faults in its accepted solutions.",
                        "PATH...",
                        List.of(
                                new Group("Mutants", List.of(SOLUTION, SAVE_MUTANTS)),
                                SEARCH.group(),
                                ReportOptions.GROUP,
                                SettingOptions.LIMITS,
                                SettingOptions.JUDGING,
                                RunOptions.RUNNING,
                                RunOptions.STORE),
                        List.of(
                                "Without -s, every accepted solution in C, C++, Java or Python is mutated. The exit code is 1 if a mutant",
                                "passes the suite and is proven wrong by another valid input, or if accepted solutions disagree.",
                                "",
                                "  assay mutate problem",
                                "  assay mutate problem -s right.cpp --budget 5m --save problem/data/secret"),
                        false)
                .hiding("--gradebook", "--csv");
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        if (arguments.operands().isEmpty()) {
            throw new InputException(
                    "assay mutate", "no suite is named", "give a folder or a zip, like assay mutate problem");
        }
        ProgramSelection solutions = ProgramOptions.read(arguments, SOLUTION);
        Path sources = arguments.path(SAVE_MUTANTS);
        Mutate.Request request = new Mutate.Request(
                SettingOptions.suites(arguments, context),
                solutions,
                SEARCH.read(arguments, context.invocation()),
                sources == null ? null : context.invocation().resolve(sources),
                RunOptions.read(arguments),
                // The parser would otherwise leave its library in the home directory.
                directory -> System.setProperty("tree-sitter-lib", directory.toString()));
        ReportOptions reports = new ReportOptions(arguments, context);
        return reports.publish(Mutate.run(request, context.invocation(), new TerminalListener(context, reports)));
    }
}
