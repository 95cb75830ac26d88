package dev.assay.grader.cli;

import dev.assay.grader.app.Gate;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.support.InputException;
import dev.assay.grader.timing.settings.BenchSettings;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** {@code assay gate}. */
final class GateCommand implements Command {
    private static final Option BASE = Option.value(
            "--base",
            "REF",
            "The branch, tag or commit that the change is for. Its merge base with HEAD is timed. By default, the pull request's target, or the main branch.");
    private static final Option EXACT_BASE =
            Option.toggle("--exact-base", "Time the very commit that --base names, and not the merge base.");

    /** Reads the words themselves, since they may be too wrong to be parsed. */
    static boolean isForGitBisect(List<String> words, Context context) {
        return words.indexOf("gate") == 0 && Gate.isUnderGitBisect(context.invocation());
    }

    @Override
    public Syntax syntax() {
        return VersionOptions.syntax(
                "Build a git commit and the working tree, and fail if the working tree is slower.",
                "[PATH...]",
                Stream.concat(Stream.of(BASE, EXACT_BASE), LargeRunOptions.SPLITTING.stream())
                        .toList(),
                List.of(
                        "Name each program once: it is looked for in both copies. With no suite or program named, the gate",
                        "runs what " + BenchSettings.FILE_NAME
                                + " says, or else the JMH benchmarks of the Maven or Gradle project.",
                        "Your files, index and branch are never touched.",
                        "",
                        "  assay gate",
                        "  assay gate --base main tests -s solve.cpp",
                        "  assay gate --base origin/main --build 'mvn -q package' --jmh target/benchmarks.jar -- Parse"));
    }

    @Override
    public int run(Arguments typed, Context context) throws IOException {
        VersionOptions options = new VersionOptions("gate", typed, context);
        boolean forGit = Gate.isUnderGitBisect(context.invocation());
        String base = options.ref(BASE).orElse(null);
        if (base == null && options.arguments.has(BASE)) {
            throw new InputException(
                    "assay gate",
                    "no base is named",
                    "give the commit to compare with, like --base main; is a shell variable unset?");
        }
        Gate.Request request = new Gate.Request(
                base, options.arguments.has(EXACT_BASE), options.runsAllThatIsSaved(), options.request());
        OptionalInt remote = LargeRunOptions.timeOnSlurm(RunKind.GATE, typed, options.arguments, context);
        if (remote.isPresent()) {
            return remote.getAsInt();
        }
        ReportOptions reports = options.reports();
        try {
            Results results = Gate.run(request, context.invocation(), new TerminalListener(context, reports));
            int code = reports.publish(results);
            return forGit ? ExitCode.forGitBisect(results) : code;
        } catch (InputException e) {
            if (!forGit) {
                throw e;
            }
            e.diagnostics().forEach(context.err()::print);
            // The base is the same at every commit, so skipping would not help.
            return e instanceof Gate.BadBase ? ExitCode.GIT_STOP : ExitCode.GIT_SKIP;
        }
    }
}
