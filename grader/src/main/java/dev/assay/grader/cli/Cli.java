package dev.assay.grader.cli;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.run.Machine;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses the command, and turns whatever goes wrong into a message and an exit code. */
final class Cli {
    /** Every command, in the order of the help. Only the one that runs is initialised, which keeps start-up short. */
    private static final List<Map.Entry<String, Class<? extends Command>>> TYPES = List.of(
            Map.entry("grade", GradeCommand.class),
            Map.entry("validate", ValidateCommand.class),
            Map.entry("generate", GenerateCommand.class),
            Map.entry("stress", StressCommand.class),
            Map.entry("mutate", MutateCommand.class),
            Map.entry("bench", BenchCommand.class),
            Map.entry("compare", CompareCommand.class),
            Map.entry("gate", GateCommand.class),
            Map.entry("bisect", BisectCommand.class),
            Map.entry("history", HistoryCommand.class),
            Map.entry("report", ReportCommand.class),
            Map.entry("doctor", DoctorCommand.class),
            Map.entry("completion", CompletionCommand.class));

    /** The commands' names. */
    static final List<String> COMMANDS = names();

    private Cli() {}

    private static List<String> names() {
        List<String> names = new ArrayList<>();
        for (Map.Entry<String, Class<? extends Command>> type : TYPES) {
            names.add(type.getKey());
        }
        return List.copyOf(names);
    }

    static Command command(String name) {
        int index = COMMANDS.indexOf(name);
        if (index < 0) {
            throw new InputException(
                    "assay",
                    "there is no command " + Text.quote(name),
                    Spelling.closest(name, COMMANDS)
                            .map(meant -> "did you mean " + meant + "?")
                            .orElse("use one of " + String.join(", ", COMMANDS)));
        }
        try {
            return TYPES.get(index).getValue().getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot create the command " + name, e);
        }
    }

    static int run(List<String> words, Context context) {
        int code = runCommand(words, context);
        // git bisect would take these codes for a bad commit.
        boolean isError = code == ExitCode.BAD_INPUT || code == ExitCode.FAULT;
        return isError && GateCommand.isForGitBisect(words, context) ? ExitCode.GIT_STOP : code;
    }

    private static int runCommand(List<String> words, Context context) {
        try {
            FileNames.checked(System.getProperty("user.dir"));
            for (String word : words) {
                FileNames.checked(word);
            }
            return dispatch(words, context);
        } catch (FileNames.UnreadableNameException e) {
            context.err().print(e.diagnostic());
            return ExitCode.BAD_INPUT;
        } catch (InputException e) {
            for (Diagnostic diagnostic : e.diagnostics()) {
                context.err().print(diagnostic);
            }
            return ExitCode.BAD_INPUT;
        } catch (IOException e) {
            return fault(
                    context,
                    FileTrees.reason(e),
                    "check the disk's free space and the permissions; assay doctor checks the rest");
        } catch (UncheckedIOException e) {
            return fault(
                    context,
                    FileTrees.reason(requireNonNull(e.getCause())),
                    "check the disk's free space and the permissions");
        } catch (OutOfMemoryError e) {
            return fault(
                    context,
                    "Assay ran out of memory",
                    "give Java more, as with ASSAY_JAVA_OPTIONS=-Xmx4g, or split the run with --shard");
        } catch (RuntimeException | StackOverflowError e) {
            if (context.invocation().environment().containsKey("ASSAY_DEBUG")) {
                e.printStackTrace(context.err().stream());
            }
            return fault(
                    context,
                    "internal error: " + e,
                    "this is a bug in Assay; report it, with the output under ASSAY_DEBUG=1");
        } finally {
            context.out().stream().flush();
            context.err().stream().flush();
        }
    }

    static int fault(Context context, String problem, String fix) {
        context.err().print(new Diagnostic("assay", problem, fix));
        return ExitCode.FAULT;
    }

    private static int dispatch(List<String> words, Context context) throws IOException {
        if (words.isEmpty()) {
            printCommands(context.err());
            return ExitCode.BAD_INPUT;
        }
        String name = words.get(0);
        if (List.of("-h", "--help", "help").contains(name)) {
            if (words.size() > 1) {
                return dispatch(List.of(words.get(1), "--help"), context);
            }
            printCommands(context.out());
            return ExitCode.OK;
        }
        if (List.of("-V", "--version").contains(name)) {
            context.out().print(Line.of("assay " + Machine.assayVersion()));
            return ExitCode.OK;
        }
        Command command = command(name);
        Command.Syntax syntax = command.syntax();
        Optional<Arguments> arguments = Parser.parse(name, syntax, words.subList(1, words.size()));
        if (arguments.isEmpty()) {
            context.out().stream().print(Parser.help(name, syntax, context.out()));
            return ExitCode.OK;
        }
        return command.run(arguments.get(), context);
    }

    private static void printCommands(Screen screen) {
        screen.print(Line.of("Usage: assay COMMAND [options]"));
        screen.print(Line.of("Grades programs over test suites, checks the suites, and finds slowdowns."));
        screen.blank();
        Table table = new Table("<<");
        for (String name : COMMANDS) {
            table.add(Line.of(Style.BOLD, name), Line.of(command(name).syntax().summary()));
        }
        table.print(screen);
        screen.blank();
        screen.print(Line.of("assay COMMAND --help lists a command's options."));
        screen.print(
                Line.of(
                        "Exit codes: 0 success, 1 a solution or check failed, 2 wrong usage or input, 3 a checker or Assay failed."));
    }
}
