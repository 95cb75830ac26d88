package dev.assay.grader.cli;

import dev.assay.grader.app.Bisect;
import dev.assay.grader.support.InputException;
import dev.assay.grader.timing.settings.BenchSettings;
import java.io.IOException;
import java.util.List;

/** {@code assay bisect}. */
final class BisectCommand implements Command {
    private static final Option GOOD = Option.value(
            "--good", "REF", "A branch, tag or commit that was still fast (default: where HEAD left the main branch).");
    private static final Option BAD = Option.value("--bad", "REF", "A later one that is slower (default: HEAD).");

    @Override
    public Syntax syntax() {
        return VersionOptions.syntax(
                "Find the commit that made a benchmark slower.",
                "[PATH...]",
                List.of(GOOD, BAD),
                List.of(
                        "It takes what the gate takes, and with no suite or program named, it runs what "
                                + BenchSettings.FILE_NAME,
                        "says. --budget and --runs apply to each step. Your files, index and branch are never touched.",
                        "",
                        "  assay bisect --good v1.2 --build make -c './sort data.txt'",
                        "  assay bisect --good HEAD~30 --bad HEAD~2 tests -s solve.cpp"));
    }

    @Override
    public int run(Arguments typed, Context context) throws IOException {
        VersionOptions options = new VersionOptions("bisect", typed, context);
        String good = typed.has(GOOD) ? ref(options, GOOD) : null;
        String bad = typed.has(BAD) ? ref(options, BAD) : "HEAD";
        Bisect.Request request = new Bisect.Request(good, bad, options.request());
        ReportOptions reports = options.reports();
        return reports.publish(Bisect.run(request, context.invocation(), new TerminalListener(context, reports)));
    }

    private static String ref(VersionOptions options, Option flag) {
        return options.ref(flag)
                .orElseThrow(() -> new InputException(
                        "assay bisect",
                        flag.longName() + " names no commit",
                        "give a branch, a tag or a commit, like " + flag.longName()
                                + " v1.2; is a shell variable unset?"));
    }
}
