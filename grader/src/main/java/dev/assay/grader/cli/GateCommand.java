package dev.assay.grader.cli;

import dev.assay.grader.app.bench.Bench;
import dev.assay.grader.app.bench.BenchSettings;
import dev.assay.grader.app.bench.Gate;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code assay gate}. */
final class GateCommand implements Command {
    private static final Option BASE =
            Option.value("--base", "REF", "The branch, tag or commit that the working tree must not be slower than.");
    private static final Option BUILD = Option.value(
            "--build",
            "COMMAND",
            "The command that builds the project. It runs in each version's copy of the current directory.");
    private static final Option SHARE = Option.values(
            "--share",
            "PATH",
            "A file or folder that git ignores, such as test data, to put into both copies. Repeatable.");
    private static final List<Option> PROGRAMS =
            List.of(JmhOptions.JMH, ProgramOptions.SOLUTION, ProgramOptions.COMMAND);

    @Override
    public Syntax syntax() {
        List<Group> groups = new ArrayList<>(List.of(new Group("Versions", List.of(BASE, BUILD, SHARE))));
        groups.addAll(new BenchCommand().syntax().groups());
        return new Syntax(
                "Build a git commit and the working tree, and fail if the working tree is slower.",
                "[PATH...]",
                groups,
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
        boolean namesWorkload = !typed.operands().isEmpty() || PROGRAMS.stream().anyMatch(typed::has);
        BenchSettings settings =
                namesWorkload ? null : BenchSettings.find(typed.path(ThresholdOptions.SETTINGS), context.invocation());
        List<Path> shared = new ArrayList<>(typed.paths(SHARE));
        Arguments arguments = typed;
        if (settings != null) {
            Arguments saved = CommandOptions.withoutReplaced(savedArguments(settings), typed);
            saved.paths(SHARE).stream().map(settings::resolve).forEach(shared::add);
            arguments = typed.withDefaults(saved);
        }
        String base = arguments
                .value(BASE, String::strip)
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> new InputException(
                        "assay gate",
                        "no base is named",
                        "give the commit to compare with, like --base main; is a shell variable unset?"));
        Bench.Request bench = BenchCommand.request(arguments, context);
        ReportOptions reports = new ReportOptions(arguments, context);
        Gate.Request request = new Gate.Request(base, bench.describeInputs(reports.wantsFiles()))
                .share(shared)
                .build(arguments.value(BUILD, text -> text).orElse(null));
        if (settings != null) {
            // JMH options on the command line replace the file's choice of benchmarks.
            request.savedIn(settings, typed.passedOn().isEmpty());
        }
        return reports.publish(Gate.run(request, context.invocation(), new TerminalListener(context, reports)));
    }

    /** Parses the flags that the settings file gives for a gate that names nothing to time. */
    private Arguments savedArguments(BenchSettings settings) {
        if (settings.gateArguments().isEmpty()) {
            throw new InputException(
                    "assay gate",
                    "there is nothing to time",
                    "name a suite, a program or a JMH jar, or list them under \"gate: arguments:\" in "
                            + BenchSettings.FILE_NAME);
        }
        try {
            return Parser.parse("gate", syntax(), settings.gateArguments())
                    .orElseThrow(() -> new InputException("assay gate", "--help is not a setting", "remove it"));
        } catch (InputException e) {
            Diagnostic first = e.diagnostics().get(0);
            throw new InputException(settings.gateLocation(), first.problem(), first.fix());
        }
    }
}
