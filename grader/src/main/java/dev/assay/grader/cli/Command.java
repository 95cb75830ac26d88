package dev.assay.grader.cli;

import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One of Assay's commands. */
interface Command {
    /** Options that the help shows under one heading. With an empty heading, they are accepted and not shown. */
    record Group(String heading, List<Option> options) {}

    /**
     * What a command takes.
     *
     * @param summary one line for the list of commands
     * @param operands such as {@code PATH...}; empty if it takes none
     * @param notes lines for the end of its help, such as examples
     * @param passesOn whether words after {@code --} are for another tool, and not operands
     */
    record Syntax(String summary, String operands, List<Group> groups, List<String> notes, boolean passesOn) {
        /** This syntax, in which the flags with these long names are accepted, but left out of the help and of completion. */
        Syntax hiding(String... longNames) {
            List<String> names = List.of(longNames);
            List<Group> all = new ArrayList<>();
            List<Option> hidden = new ArrayList<>();
            for (Group group : groups) {
                List<Option> shown = new ArrayList<>();
                for (Option option : group.options()) {
                    (names.contains(option.longName()) ? hidden : shown).add(option);
                }
                if (!shown.isEmpty()) {
                    all.add(new Group(group.heading(), shown));
                }
            }
            all.add(new Group("", hidden));
            return new Syntax(summary, operands, all, notes, passesOn);
        }
    }

    Syntax syntax();

    /**
     * Returns the exit code.
     *
     * @throws InputException on wrong usage, or input that cannot be read
     * @throws IOException if Assay itself fails
     */
    int run(Arguments arguments, Context context) throws IOException;
}
