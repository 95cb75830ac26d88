package dev.assay.grader.cli;

import dev.assay.grader.app.History;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code assay history}. */
final class HistoryCommand implements Command {
    private static final Option STORE = Option.value(
            "--store", "DIR", "The folder that keeps a results file for each commit. It is created if necessary.");

    /**
     * Flags that may change between runs on one store, since they do not change what is timed. Any other flag is part of the
     * workload, so one that is missing here costs a new measurement, and never gives a wrong trend.
     */
    private static final Set<String> NOT_WORKLOAD = Set.of(
            "--store",
            "--base",
            "--all",
            "--budget",
            "--runs",
            "--schedule",
            "--fail-on",
            "--allow-empty",
            "--allow-untraced",
            "--settings",
            "--explain",
            "--follow-links",
            "--no-sandbox",
            "--require-sandbox",
            "--build-time-limit");

    @Override
    public Syntax syntax() {
        return VersionOptions.syntax(
                        "Time each commit of a range, and show where a benchmark got slower or faster.",
                        "A..B [PATH...]",
                        List.of(STORE),
                        List.of(
                                "Each commit after A, up to B, is built and timed in pairs with a fixed commit, unless the store has it.",
                                "Name what to time as for gate. --budget and --runs apply to each commit. assay report DIR shows the",
                                "same trends without git. It exits with 1 if the last commit could not be measured; a step does not fail it.",
                                "",
                                "  assay history v1.0..main --store timings --build make -c './sort data.txt' --html history.html"))
                .hiding("--explain", "--fail-on");
    }

    @Override
    public int run(Arguments typed, Context context) throws IOException {
        List<String> operands = typed.operands();
        String range = operands.isEmpty() ? "" : operands.get(0);
        String[] ends = range.split("\\.\\.", -1);
        if (ends.length != 2 || ends[0].isBlank() || ends[1].startsWith(".")) {
            throw new InputException(
                    "assay history",
                    operands.isEmpty() ? "no range of commits is named" : Text.quote(range) + " is not a range A..B",
                    "start with a range like v1.0..main or HEAD~20..HEAD");
        }
        Path store = typed.path(STORE);
        if (store == null) {
            throw new InputException(
                    "assay history", "no store is named", "name a folder for the results, like --store timings");
        }
        VersionOptions options = new VersionOptions(
                "history",
                new Arguments(typed.given(), operands.subList(1, operands.size()), typed.passedOn()),
                context);
        History.Request request = new History.Request(
                ends[0], ends[1].isEmpty() ? "HEAD" : ends[1], store, workload(options.arguments), options.request());
        ReportOptions reports = options.reports();
        return reports.publish(History.run(request, context.invocation(), new TerminalListener(context, reports)));
    }

    static boolean isWorkload(Option option) {
        return !NOT_WORKLOAD.contains(option.longName()) && !ReportOptions.includes(option);
    }

    /** The key in a store: the words that say what is timed, in an order that does not depend on how they were typed. */
    private static String workload(Arguments arguments) {
        List<String> words = new ArrayList<>(arguments.operands());
        arguments.given().stream()
                .filter(use -> isWorkload(use.option()))
                .sorted(Comparator.comparing(use -> use.option().longName()))
                .forEach(use -> words.addAll(use.words()));
        if (!arguments.passedOn().isEmpty()) {
            words.add("--");
            words.addAll(arguments.passedOn());
        }
        return words.stream().map(Shell::quote).collect(Collectors.joining(" "));
    }
}
