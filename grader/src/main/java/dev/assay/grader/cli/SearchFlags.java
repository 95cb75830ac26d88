package dev.assay.grader.cli;

import dev.assay.grader.contest.stress.SearchOptions;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.suite.Generator;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** The flags of the commands that search for failing inputs. */
final class SearchFlags {
    private static final int LARGEST_SIZE = 10_000_000;

    static final Option GENERATOR = Option.values(
            "--generator",
            "COMMAND",
            "A source file or an executable that prints an input, with its arguments, like 'gen.py {seed} {size}' (default: the suite's generators, grammar and cases). Repeatable.");
    static final Option VALIDATOR = Option.value(
            "--validator",
            "FILE",
            "A .ctd file, or a program that exits with 42 or 0 for a valid input (default: the suite's validators).");
    static final Option MAX_SIZE =
            Option.value("--max-size", "N", "The largest {size}, count or length to ask for (default 1000).");
    static final Option SEED = Option.value(
            "--seed", "N", "Try the same inputs as an earlier run (default: a new seed, which the report gives).");
    static final Option SAVE = Option.value(
            "--save", "DIR", "Add the failing inputs to DIR as NAME.in and NAME.ans. Nothing is overwritten.");

    private final Option budget;
    private final Duration usualBudget;

    /** {@code budgetHelp} says what the budget covers, which differs between the commands. */
    SearchFlags(String budgetHelp, Duration usualBudget) {
        this.usualBudget = usualBudget;
        this.budget = Option.value("--budget", "TIME", budgetHelp + " (default " + usualBudget.toSeconds() + "s).");
    }

    Command.Group group() {
        return new Command.Group("Searching", List.of(GENERATOR, VALIDATOR, MAX_SIZE, budget, SEED, SAVE));
    }

    SearchOptions read(Arguments arguments, Invocation invocation) {
        Path validator = arguments.path(VALIDATOR);
        Path save = arguments.path(SAVE);
        return new SearchOptions(
                arguments.values(GENERATOR).stream()
                        .map(line -> Generator.parse(line, invocation.absoluteDirectory(), GENERATOR.longName()))
                        .toList(),
                validator == null ? null : invocation.resolve(validator),
                arguments.value(budget, Units::parseTime).orElse(usualBudget),
                arguments
                        .value(SEED, SearchFlags::parseSeed)
                        .orElseGet(() -> new SplittableRandom().nextLong(1_000_000)),
                arguments.count(MAX_SIZE, LARGEST_SIZE).orElse(SearchOptions.USUAL_MAX_SIZE),
                save == null ? null : invocation.resolve(save));
    }

    /** The given flags that decide which inputs are tried, apart from the seed. */
    List<String> rerunFlags(Arguments arguments) {
        return arguments.words(List.of(GENERATOR, VALIDATOR, MAX_SIZE, budget)::contains);
    }

    private static long parseSeed(String text) {
        if (!text.strip().matches("-?\\d{1,18}")) {
            throw new BadValueException(
                    Text.quote(text) + " is not a whole number of at most 18 digits", "write it like --seed 7");
        }
        return Long.parseLong(text.strip());
    }
}
