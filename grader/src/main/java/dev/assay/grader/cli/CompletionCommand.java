package dev.assay.grader.cli;

import dev.assay.grader.model.scoring.ExitCode;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** {@code assay completion}. */
final class CompletionCommand implements Command {
    @Override
    public Syntax syntax() {
        return new Syntax(
                "Print the completion script for bash and zsh.",
                "",
                List.of(),
                List.of("  source <(assay completion)"),
                false);
    }

    @Override
    public int run(Arguments arguments, Context context) {
        CommandSpec assay = CommandSpec.create().name("assay");
        for (String name : Cli.COMMANDS) {
            assay.addSubcommand(name, Parser.spec(name, Cli.command(name).syntax(), false));
        }
        String script = AutoComplete.bash("assay", new CommandLine(assay));
        // Most values are paths, so the shell's own completion stays on where picocli would turn it off.
        context.out().stream().print(script.replaceAll("(?m)^.*compopt \\+o default\\n", ""));
        return ExitCode.OK;
    }
}
