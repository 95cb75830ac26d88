package dev.assay.grader.cli;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.timing.bench.BenchVariants;
import dev.assay.grader.timing.bench.ParameterSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** The flags that name, vary and prepare timed programs. They mean what they mean in hyperfine. */
final class CommandOptions {
    private static final Option SETUP =
            Option.value("--setup", "COMMAND", "Run this before the first run, for each value of the parameters.");
    private static final Option PREPARE = Option.values(
            "-p --prepare", "COMMAND", "Run this before every run. Give it once, or once for each program.");
    private static final Option CLEANUP =
            Option.value("--cleanup", "COMMAND", "Run this after the last run, for each value of the parameters.");
    private static final Option LIST = Option.values(
            "-L --parameter-list", "NAME A,B", "Measure with {NAME} replaced by each of the values. Repeatable.");
    private static final Option SCAN = Option.values(
            "-P --parameter-scan", "NAME MIN MAX", "Measure with {NAME} replaced by each number from MIN to MAX.");
    private static final Option STEP =
            Option.value("-D --parameter-step-size", "STEP", "The distance between the numbers of -P (default 1).");
    private static final Option NAME = Option.values(
            "-n --command-name",
            "NAME",
            "A name for a program, or for a side of JMH benchmarks. Repeatable, in their order.");
    private static final Option IGNORE_FAILURE =
            Option.toggle("-i --ignore-failure", "Time a program whatever its exit code is.");

    static final Command.Group GROUP = new Command.Group(
            "Parameters and preparation", List.of(SETUP, PREPARE, CLEANUP, LIST, SCAN, STEP, NAME, IGNORE_FAILURE));

    private CommandOptions() {}

    static BenchVariants read(Arguments arguments) {
        for (Option option : GROUP.options()) {
            if (arguments.has(option) && arguments.has(JmhOptions.JMH) && !option.equals(NAME)) {
                throw new InputException(
                        option.longName(),
                        "it does not apply to JMH jars",
                        "leave it out; JMH has @Setup, and -p after --");
            }
        }
        return new BenchVariants(
                parameters(arguments),
                namesSides(arguments) ? List.of() : arguments.values(NAME),
                arguments.value(SETUP, text -> text).orElse(null),
                arguments.values(PREPARE),
                arguments.value(CLEANUP, text -> text).orElse(null),
                arguments.has(IGNORE_FAILURE));
    }

    /** The names of the sides of JMH benchmarks, which have no programs to name. */
    static List<String> sideNames(Arguments arguments) {
        return arguments.has(NAME) && namesSides(arguments) ? arguments.values(NAME) : List.of();
    }

    private static boolean namesSides(Arguments arguments) {
        return arguments.operands().isEmpty()
                && ProgramOptions.GROUP.options().stream().noneMatch(arguments::has);
    }

    /** The saved arguments, without those of this group that the typed ones replace. A step size goes with its scan. */
    static Arguments withoutReplaced(Arguments saved, Arguments typed) {
        List<Arguments.Given> kept = new ArrayList<>(saved.given());
        kept.removeIf(use -> GROUP.options().contains(use.option()) && typed.has(use.option()));
        if (typed.has(LIST) || typed.has(SCAN)) {
            kept.removeIf(use -> List.of(LIST, SCAN, STEP).contains(use.option()));
        }
        return new Arguments(kept, saved.operands(), saved.passedOn());
    }

    private static ParameterSpace parameters(Arguments arguments) {
        if (arguments.has(STEP) && !arguments.has(SCAN)) {
            throw new InputException(STEP.longName(), "it needs a range", "give one, like -P size 10 50");
        }
        String step = arguments.value(STEP, text -> text).orElse(null);
        ParameterSpace lists =
                add(arguments, LIST, ParameterSpace.NONE, (space, words) -> space.withList(words.get(0), words.get(1)));
        return add(
                arguments,
                SCAN,
                lists,
                (space, words) -> space.withScan(words.get(0), words.get(1), words.get(2), step));
    }

    /** Applies {@code adder} to the words of each use of the option. */
    private static ParameterSpace add(
            Arguments arguments,
            Option option,
            ParameterSpace start,
            BiFunction<ParameterSpace, List<String>, ParameterSpace> adder) {
        List<String> words = arguments.values(option);
        ParameterSpace space = start;
        try {
            for (int i = 0; i < words.size(); i += option.arity()) {
                space = adder.apply(space, words.subList(i, i + option.arity()));
            }
        } catch (BadValueException e) {
            throw new InputException(List.of(e.at(option.longName())));
        }
        return space;
    }
}
