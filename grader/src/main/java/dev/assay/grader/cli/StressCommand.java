package dev.assay.grader.cli;

import dev.assay.grader.app.Stress;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** {@code assay stress}. */
final class StressCommand implements Command {
    private static final Option REFERENCE = Option.value(
            "--reference",
            "PATH",
            "The solution whose answers are right (default: an accepted solution of the suite).");
    private static final SearchFlags SEARCH = new SearchFlags("How long to search", Duration.ofSeconds(30));
    private static final Group PROGRAMS =
            new Group("Programs", List.of(ProgramOptions.SOLUTION, ProgramOptions.COMMAND, REFERENCE));

    @Override
    public Syntax syntax() {
        return new Syntax(
                        "Search for a small input on which a solution fails.",
                        "[PATH]",
                        List.of(
                                PROGRAMS,
                                SEARCH.group(),
                                SettingOptions.LIMITS,
                                ReportOptions.GROUP,
                                SettingOptions.JUDGING,
                                RunOptions.RUNNING),
                        List.of(
                                "PATH is one suite, which gives the limits, the checker, the validators and the reference. Without it, the",
                                "suite is the current directory, or there is none if --reference is given.",
                                "",
                                "  assay stress problem -s mine.cpp",
                                "  assay stress -s fast.cpp --reference brute.py --generator 'gen.py {seed} {size}'"),
                        false)
                .hiding("--gradebook", "--csv");
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        ProgramSelection candidates = ProgramOptions.read(arguments);
        if (candidates.programs().isEmpty()) {
            throw new InputException(
                    "assay stress",
                    "no candidate is named",
                    "name the program to test, like assay stress problem -s mine.cpp");
        }
        if (arguments.operands().size() > 1) {
            throw new InputException(
                    "assay stress", "more than one PATH is given", "give one suite, and put -s before each candidate");
        }
        Path reference = arguments.path(REFERENCE);
        SuiteSelection suites = SettingOptions.suites(arguments, context);
        List<String> rerun = new ArrayList<>();
        arguments.operands().forEach(path -> rerun.add(path.startsWith("-") ? "./" + path : path));
        rerun.addAll(arguments.words(PROGRAMS.options()::contains));
        rerun.addAll(SEARCH.rerunFlags(arguments));
        rerun.addAll(SettingOptions.rerunFlags(arguments));
        Stress.Request request = new Stress.Request(
                suites.paths().isEmpty() && reference == null ? suites.withPaths(List.of(Path.of("."))) : suites,
                candidates,
                reference == null ? ProgramSelection.NONE : ProgramSelection.NONE.withSolution(reference.toString()),
                SEARCH.read(arguments, context.invocation()),
                RunOptions.read(arguments),
                rerun);
        ReportOptions reports = new ReportOptions(arguments, context);
        return reports.publish(Stress.run(request, context.invocation(), new TerminalListener(context, reports)));
    }
}
