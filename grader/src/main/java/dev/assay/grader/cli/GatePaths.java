package dev.assay.grader.cli;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Makes the paths of a gate mean the copies. A path that still led to the user's checkout would time one program against
 * itself, and the gate could never fail.
 *
 * @param root the top of the user's checkout, without links
 * @param start where relative paths start, within it
 */
record GatePaths(Path root, Path start) {
    /** The arguments, with each program's path relative to {@code start}. */
    Arguments programsWithin(Arguments arguments) {
        List<Arguments.Given> given = new ArrayList<>();
        for (Arguments.Given use : arguments.given()) {
            Option option = use.option();
            boolean path = option.equals(JmhOptions.JMH) || option.equals(ProgramOptions.SOLUTION);
            given.add(
                    path && !use.value().isEmpty()
                            ? new Arguments.Given(option, within(use.value()).orElseThrow(() -> outside(use)))
                            : use);
        }
        return new Arguments(given, arguments.operands(), arguments.passedOn());
    }

    /** The arguments, with each suite taken from the new copy, or from where it is if that does not have it. */
    Arguments suitesFound(Arguments arguments, Path newBase) {
        List<String> operands = new ArrayList<>();
        for (Path path : arguments.operandPaths()) {
            Optional<String> copied =
                    within(path.toString()).filter(relative -> Files.exists(newBase.resolve(relative)));
            Path own = start.resolve(path).normalize();
            if (copied.isEmpty()
                    && Files.exists(own)
                    && !arguments.has(ProgramOptions.SOLUTION)
                    && !arguments.has(ProgramOptions.COMMAND)) {
                throw new InputException(
                        path.toString(),
                        "git ignores this suite or does not hold it, so its solutions have no old version",
                        "name a program of the checkout with --solution or --command");
            }
            operands.add(copied.orElse(own.toString()));
        }
        return new Arguments(arguments.given(), operands, arguments.passedOn());
    }

    private Optional<String> within(String text) {
        Path path = start.resolve(FileNames.path(text)).normalize();
        // The checkout may have been reached through a link.
        for (Path above = path; above != null; above = above.getParent()) {
            if (FileTrees.real(above).equals(root)) {
                String relative =
                        start.relativize(root.resolve(above.relativize(path))).toString();
                return Optional.of(relative.isEmpty() ? "." : relative);
            }
        }
        return Optional.empty();
    }

    private static InputException outside(Arguments.Given use) {
        return new InputException(
                use.option().longName(),
                use.value() + " is outside the checkout, so it has no old version",
                "name a path inside it; assay bench compares any two programs");
    }

    /** A warning for each command of these options that names the user's checkout. It may only mean data there. */
    List<Finding> doubts(Arguments arguments, List<Option> commands) {
        Pattern checkout = Pattern.compile("(?<![\\w./-])" + Pattern.quote(root.toString()) + "(?![\\w.-])");
        return arguments.given().stream()
                .filter(use -> commands.contains(use.option())
                        && checkout.matcher(use.value()).find())
                .map(use -> Finding.warning(
                        FindingCode.ABSOLUTE_PATH,
                        null,
                        null,
                        use.option().longName() + " names " + root + ", so there both versions use your own files",
                        "write the paths of programs relative to this directory"))
                .toList();
    }
}
