package dev.assay.grader.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.report.console.Screen;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Passes a command's syntax to picocli, for parsing, help and completion. */
final class Parser {
    private static final int WIDEST_HELP = 110;

    private Parser() {}

    /**
     * Empty if help was asked for.
     *
     * @throws InputException on wrong usage
     */
    static Optional<Arguments> parse(String name, Command.Syntax syntax, List<String> words) {
        int dashes = syntax.passesOn() ? words.indexOf("--") : -1;
        List<String> own = dashes < 0 ? words : words.subList(0, dashes);
        Map<String, Option> options = new HashMap<>();
        for (Command.Group group : syntax.groups()) {
            for (Option option : group.options()) {
                options.put(option.longName(), option);
            }
        }
        CommandLine.ParseResult result;
        try {
            result = commandLine(spec(name, syntax, false)).parseArgs(own.toArray(new String[0]));
        } catch (CommandLine.ParameterException e) {
            throw usageError(name, e, options.keySet());
        }
        if (result.isUsageHelpRequested()) {
            return Optional.empty();
        }
        List<Arguments.Given> given = new ArrayList<>();
        Map<String, Integer> uses = new HashMap<>();
        for (OptionSpec matched : result.matchedOptions()) {
            Option option = requireNonNull(options.get(matched.names()[matched.names().length - 1]));
            int use = uses.getOrDefault(option.longName(), 0);
            uses.put(option.longName(), use + 1);
            List<String> values = option.isToggle()
                    ? List.of("true")
                    : matched.originalStringValues().subList(use * option.arity(), (use + 1) * option.arity());
            for (String value : values) {
                given.add(new Arguments.Given(option, value));
            }
        }
        List<String> operands =
                result.hasMatchedPositional(0) ? result.matchedPositional(0).originalStringValues() : List.of();
        return Optional.of(
                new Arguments(given, operands, dashes < 0 ? List.of() : words.subList(dashes + 1, words.size())));
    }

    private static InputException usageError(String name, CommandLine.ParameterException e, Set<String> known) {
        String help = "see assay " + name + " --help";
        if (e instanceof CommandLine.UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
            String typed = unmatched.getUnmatched().get(0).split("=")[0];
            return new InputException(
                    "assay " + name,
                    "there is no option " + Text.quote(typed),
                    Spelling.closest(typed, known)
                            .map(meant -> "did you mean " + meant + "? Or " + help)
                            .orElse(help));
        }
        return new InputException("assay " + name, requireNonNullElse(e.getMessage(), "wrong usage"), help);
    }

    static CommandLine commandLine(CommandSpec spec) {
        // Every value is a string, and is the user's text: no converters, no @files, no ${variables}.
        System.setProperty("picocli.converters.excludes", "java.*");
        System.setProperty("picocli.disable.closures", "true");
        return new CommandLine(spec)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setOverwrittenOptionsAllowed(true);
    }

    /** Headings make picocli parse in another way, so only the help has them. */
    static CommandSpec spec(String name, Command.Syntax syntax, boolean withHeadings) {
        CommandSpec spec = CommandSpec.create().name(name).interpolateVariables(false);
        for (Command.Group group : syntax.groups()) {
            boolean hidden = group.heading().isEmpty();
            ArgGroupSpec.Builder section = withHeadings && !hidden
                    ? ArgGroupSpec.builder()
                            .heading("%n" + group.heading() + "%n")
                            .validate(false)
                            .order(syntax.groups().indexOf(group))
                    : null;
            for (Option option : group.options()) {
                OptionSpec one = spec(option, group.options().indexOf(option), hidden);
                if (section == null) {
                    spec.addOption(one);
                } else {
                    section.addArg(one);
                }
            }
            if (section != null) {
                spec.addArgGroup(section.build());
            }
        }
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .hidden(withHeadings)
                .build());
        if (!syntax.operands().isEmpty()) {
            spec.addPositional(PositionalParamSpec.builder()
                    .type(String[].class)
                    .arity("0..*")
                    .paramLabel(syntax.operands())
                    .hidden(withHeadings)
                    .build());
        }
        return spec;
    }

    private static OptionSpec spec(Option option, int order, boolean hidden) {
        OptionSpec.Builder builder = OptionSpec.builder(option.names.toArray(new String[0]))
                .description(option.help)
                .hidden(hidden)
                .order(order);
        return (option.isToggle()
                        ? builder.type(boolean.class).arity("0")
                        : builder.type(option.repeatable ? String[].class : String.class)
                                .arity(Integer.toString(option.arity()))
                                .hideParamSyntax(option.arity() > 1)
                                .paramLabel(option.label))
                .build();
    }

    static String help(String name, Command.Syntax syntax, Screen screen) {
        CommandSpec spec = spec(name, syntax, true);
        spec.parser().separator(" ");
        spec.usageMessage()
                .sortOptions(false)
                .width(Math.max(60, Math.min(screen.columns(), WIDEST_HELP)))
                .longOptionsMaxWidth(26)
                .customSynopsis(("assay " + name + " " + syntax.operands()).strip() + " [options]"
                        + (syntax.passesOn() ? " [-- JMH options]" : ""))
                .description(syntax.summary().replace("%", "%%"));
        String usage = commandLine(spec)
                .getUsageMessage(screen.colour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF);
        return usage + (syntax.notes().isEmpty() ? "" : "\n" + wrap(String.join("\n", syntax.notes())) + "\n");
    }

    /** Breaks each line that is too wide, such as one that lists names, at its last space that fits. */
    private static String wrap(String text) {
        return text.replaceAll("(?m)(?:^|\\G)(?=.{" + (WIDEST_HELP + 1) + "})(.{1," + WIDEST_HELP + "}) ", "$1\n");
    }
}
