package dev.assay.grader.cli;

import dev.assay.grader.app.bench.BenchSettings;
import dev.assay.grader.app.bench.Gate;
import dev.assay.grader.app.bench.VersionRequest;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.util.List;

/** {@code assay gate}. */
final class GateCommand implements Command {
    private static final Option BASE =
            Option.value("--base", "REF", "The branch, tag or commit that the working tree must not be slower than.");
    private static final Option GIT_BISECT = Option.toggle(
            "--git-bisect",
            "Exit as git bisect run expects: with 125, to skip a commit that cannot be decided or built.");

    /** Reads the words themselves, since they may be too wrong to be parsed. */
    static boolean isForGitBisect(List<String> words) {
        return words.indexOf("gate") == 0 && words.contains(GIT_BISECT.longName());
    }

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Build a git commit and the working tree, and fail if the working tree is slower.",
                "[PATH...]",
                VersionOptions.groups(BASE, GIT_BISECT),
                List.of(
                        "Name each program once: it is looked for in both copies. With no suite or program named, the gate",
                        "runs what " + BenchSettings.FILE_NAME
                                + " says. Your files, index and branch are never touched.",
                        "",
                        "  assay gate --base main tests -s solve.cpp",
                        "  assay gate --base origin/main --build 'mvn -q package' --jmh target/benchmarks.jar -- Parse"),
                true);
    }

    @Override
    public int run(Arguments typed, Context context) throws IOException {
        VersionOptions options = new VersionOptions("gate", typed, context);
        boolean forGit = options.arguments.has(GIT_BISECT);
        String base = options.ref(BASE)
                .orElseThrow(() -> new InputException(
                        "assay gate",
                        "no base is named",
                        "give the commit to compare with, like --base main; is a shell variable unset?"));
        VersionRequest request = options.request().suitsGitBisect(forGit);
        ReportOptions reports = options.reports();
        try {
            Results results = Gate.run(base, request, context.invocation(), new TerminalListener(context, reports));
            int code = reports.publish(results);
            return forGit ? ExitCode.forGitBisect(results) : code;
        } catch (InputException e) {
            if (!forGit) {
                throw e;
            }
            e.diagnostics().forEach(context.err()::print);
            // The base is the same at every commit, so skipping would not help.
            return e.diagnostics().get(0).where().equals("--base") ? ExitCode.GIT_STOP : ExitCode.GIT_SKIP;
        }
    }
}
