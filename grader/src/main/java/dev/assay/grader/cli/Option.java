package dev.assay.grader.cli;

import java.util.List;

/** A flag. Options are data, and not annotations, because reflection would double the start-up time. */
final class Option {
    final List<String> names;
    final String label;
    final String help;
    final boolean repeatable;

    private Option(String names, String label, String help, boolean repeatable) {
        this.names = List.of(names.split(" "));
        this.label = label;
        this.help = help;
        this.repeatable = repeatable;
    }

    /** {@code names} is like {@code "-j --jobs"}, with the long name last. */
    static Option value(String names, String label, String help) {
        return new Option(names, label, help, false);
    }

    static Option values(String names, String label, String help) {
        return new Option(names, label, help, true);
    }

    static Option toggle(String names, String help) {
        return new Option(names, "", help, false);
    }

    String longName() {
        return names.get(names.size() - 1);
    }

    /** How many words follow the flag: one for each word of its label. */
    int arity() {
        return isToggle() ? 0 : label.split(" ").length;
    }

    boolean isToggle() {
        return label.isEmpty();
    }
}
