package dev.assay.grader.cli;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A parsed command line.
 *
 * @param given the options in the order in which they were given
 * @param passedOn the words after {@code --}, for a command that passes them on
 */
record Arguments(List<Given> given, List<String> operands, List<String> passedOn) {

    /** One use of an option. A toggle's value is {@code true}. */
    record Given(Option option, String value) {
        List<String> words() {
            String name = option.names.get(0);
            if (option.isToggle()) {
                return List.of(name);
            }
            return value.startsWith("-") ? List.of(option.longName() + "=" + value) : List.of(name, value);
        }
    }

    boolean has(Option option) {
        return !values(option).isEmpty();
    }

    List<String> values(Option option) {
        List<String> values = new ArrayList<>();
        for (Given use : given) {
            if (use.option().equals(option)) {
                values.add(use.value());
            }
        }
        return values;
    }

    /** The last value, as the parser reads it. The parser throws {@link BadValueException}. */
    <T> Optional<T> value(Option option, Function<String, T> parser) {
        List<String> values = values(option);
        try {
            return values.isEmpty() ? Optional.empty() : Optional.of(parser.apply(values.get(values.size() - 1)));
        } catch (BadValueException e) {
            throw new InputException(List.of(e.at(option.longName())));
        }
    }

    /** A whole number from 1 to {@code max}. */
    Optional<Integer> count(Option option, int max) {
        if (!has(option)) {
            return Optional.empty();
        }
        return value(option, text -> {
            int count = text.strip().matches("\\d{1,9}") ? Integer.parseInt(text.strip()) : 0;
            if (count < 1 || count > max) {
                throw new BadValueException(
                        Text.quote(text) + " is not a whole number from 1 to " + max,
                        "write it like " + option.names.get(0) + " 4");
            }
            return count;
        });
    }

    List<Path> paths(Option option) {
        return toPaths(values(option), option.longName());
    }

    /** The last path that was given; null if there is none. */
    @Nullable
    Path path(Option option) {
        List<Path> paths = paths(option);
        return paths.isEmpty() ? null : paths.get(paths.size() - 1);
    }

    /** These arguments, with those from a settings file for whatever they leave out. */
    Arguments withDefaults(Arguments defaults) {
        List<Given> all = new ArrayList<>(defaults.given);
        all.addAll(given);
        return new Arguments(
                all,
                operands.isEmpty() ? defaults.operands : operands,
                passedOn.isEmpty() ? defaults.passedOn : passedOn);
    }

    List<Path> operandPaths() {
        return toPaths(operands, "PATH");
    }

    private static List<Path> toPaths(List<String> texts, String where) {
        List<Path> paths = new ArrayList<>();
        for (String text : texts) {
            paths.add(FileNames.path(nonEmptyPath(text, where)));
        }
        return paths;
    }

    /** Returns the text. An empty one would mean the current directory, which is rarely intended, so it is refused. */
    static String nonEmptyPath(String text, String where) {
        if (text.isEmpty()) {
            throw new InputException(
                    where, "the path is empty", "name a file or a directory; is a shell variable unset?");
        }
        return text;
    }

    /** The command-line words that repeat the chosen options. */
    List<String> words(Predicate<Option> chosen) {
        List<String> words = new ArrayList<>();
        for (Given use : given) {
            if (chosen.test(use.option())) {
                words.addAll(use.words());
            }
        }
        return words;
    }
}
