package dev.assay.grader.model;

/**
 * Which command made a set of results. Code that depends on the command asks this, and does not compare names.
 *
 * <p>A new command adds a constant here. The compiler then asks for its terminal section ({@code TerminalReport}) and
 * its headline ({@code Headline}).
 */
public enum RunKind {
    GRADE("grade", false),
    VALIDATE("validate", false),
    GENERATE("generate", false),
    STRESS("stress", false),
    MUTATE("mutate", false),
    BENCH("bench", true),
    COMPARE("compare", true),
    GATE("gate", true),
    BISECT("bisect", true),
    HISTORY("history", true),
    /** Results of another tool, or of a command that this version does not know. They are shown as graded results. */
    OTHER("report", false);

    private final String command;
    private final boolean benchmark;

    RunKind(String command, boolean benchmark) {
        this.command = command;
        this.benchmark = benchmark;
    }

    /** The kind that a results file's {@code command} field names. */
    public static RunKind of(String command) {
        for (RunKind kind : values()) {
            if (kind.command.equals(command)) {
                return kind;
            }
        }
        return OTHER;
    }

    /** The command's name, as the results file stores it. */
    public String command() {
        return command;
    }

    /** Whether the run's main results are measurements and comparisons, and not verdicts. */
    public boolean isBenchmark() {
        return benchmark;
    }

    /** Whether the run looks for a failing input. Scripts must be able to tell such an input from a broken search. */
    public boolean isSearch() {
        return this == STRESS || this == MUTATE;
    }
}
