package dev.assay.grader.cli;

import dev.assay.grader.support.InputException;
import dev.assay.grader.timing.bench.Workload;
import java.util.List;
import java.util.Optional;

/** The flag that names JMH jars. */
final class JmhOptions {
    static final Option JMH = Option.values(
            "--jmh",
            "JAR",
            "A jar of JMH benchmarks, or a class path such as target/classes:lib/*. Repeatable; the first is the baseline. JMH's own options go after --.");
    static final Command.Group GROUP = new Command.Group("JMH", List.of(JMH));

    private JmhOptions() {}

    /** Empty if no jar is named. Refuses flags that would have no effect. */
    static Optional<Workload> read(Arguments arguments) {
        if (!arguments.has(JMH)) {
            if (!arguments.passedOn().isEmpty()) {
                throw new InputException(
                        "--",
                        "the words after it are JMH's options, and no jar is named",
                        "name one with --jmh; a command goes after -c, in quotes");
            }
            return Optional.empty();
        }
        if (!arguments.operands().isEmpty()) {
            throw new InputException(
                    arguments.operands().get(0),
                    "JMH jars take no suite",
                    "give each jar its own --jmh, and put JMH's patterns and options after --");
        }
        for (Command.Group group : List.of(
                ProgramOptions.GROUP,
                SettingOptions.LIMITS,
                SettingOptions.JUDGING,
                SettingOptions.SELECTION,
                RunOptions.BUILDING)) {
            for (Option option : group.options()) {
                if (arguments.has(option)) {
                    throw new InputException(
                            option.longName(),
                            "it does not apply to JMH jars",
                            "leave it out; JMH's own options, such as -to and -jvmArgs, go after --");
                }
            }
        }
        return Optional.of(Workload.ofJmh(arguments.paths(JMH), arguments.passedOn()));
    }
}
