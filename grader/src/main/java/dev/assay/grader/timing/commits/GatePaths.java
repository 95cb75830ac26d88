package dev.assay.grader.timing.commits;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.bench.BenchVariants;
import dev.assay.grader.timing.bench.Workload;
import dev.assay.grader.timing.jmh.JmhClassPath;
import dev.assay.grader.timing.sides.Sides;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes the paths of a gate point into the copies. A path that still led to the user's checkout would time one program
 * against itself, and the gate could never fail.
 *
 * @param root the top of the user's checkout, without links
 * @param start where relative paths start, within the checkout
 */
record GatePaths(Path root, Path start) {
    /** The workload, with the path of each solution and jar relative to {@code start}. */
    Workload withRelativePrograms(Workload workload) {
        List<ProgramSelection.Choice> programs = workload.programs().programs().stream()
                .map(program -> program.isCommand()
                        ? program
                        : new ProgramSelection.Choice(
                                false,
                                requireInside("--solution", program.path()).toString()))
                .toList();
        List<Path> jars =
                workload.jmhJars().stream().map(this::relativeClassPath).toList();
        return workload.withPrograms(workload.programs().withPrograms(programs)).withJmhJars(jars);
    }

    /** Libraries may lie outside the checkout, as long as one entry is inside it. */
    private Path relativeClassPath(Path given) {
        JmhClassPath classPath = JmhClassPath.of(given, start);
        return classPath.entries().stream().anyMatch(entry -> relative(entry).isPresent())
                ? classPath
                        .map(entry -> relative(entry)
                                .orElseGet(() -> start.resolve(entry).normalize()))
                        .joined()
                : requireInside("--jmh", classPath.entries().get(0));
    }

    /** The workload, with each suite taken from the new copy. A suite that the copy lacks is used where it is. */
    Workload withSuitesIn(Path newDirectory, Workload workload) {
        List<Path> paths = new ArrayList<>();
        for (Path path : workload.suites().paths()) {
            Optional<Path> copied = relative(path).filter(inside -> Files.exists(newDirectory.resolve(inside)));
            Path original = start.resolve(path).normalize();
            if (copied.isEmpty()
                    && Files.exists(original)
                    && workload.programs().programs().isEmpty()) {
                throw new InputException(
                        path.toString(),
                        "git ignores this suite or does not hold it, so its solutions have no old version",
                        "name a program of the checkout with --solution or --command");
            }
            paths.add(copied.orElse(original));
        }
        return workload.withSuites(workload.suites().withPaths(paths));
    }

    /** The path relative to {@code start}; empty if it is outside the checkout. */
    Optional<Path> relative(Path given) {
        Path path = start.resolve(given).normalize();
        // The checkout may have been reached through a link.
        for (Path above = path; above != null; above = above.getParent()) {
            if (FileTrees.real(above).equals(root)) {
                Path relative = start.relativize(root.resolve(above.relativize(path)));
                return Optional.of(relative.toString().isEmpty() ? Path.of(".") : relative);
            }
        }
        return Optional.empty();
    }

    private Path requireInside(String flag, Path path) {
        return relative(path)
                .orElseThrow(() -> new InputException(
                        flag,
                        path + " is outside the checkout, so it has no old version",
                        "name a path inside it; assay bench compares any two programs"));
    }

    /** A warning for each command that names the user's checkout. The path may be of shared data; reading code through it is an error. */
    List<Finding> commandWarnings(@Nullable String build, ProgramSelection programs, BenchVariants settings) {
        Pattern checkout = Pattern.compile("(?<![\\w./-])" + Pattern.quote(root.toString()) + "(?![\\w.-])");
        List<Finding> warnings = new ArrayList<>();
        if (build != null && checkout.matcher(build).find()) {
            warnings.add(namesCheckout("--build"));
        }
        if (settings.hooks().anyMatch(hook -> checkout.matcher(hook).find())) {
            warnings.add(namesCheckout("--setup, --prepare or --cleanup"));
        }
        for (ProgramSelection.Choice program : programs.programs()) {
            if (program.isCommand() && checkout.matcher(program.text()).find()) {
                warnings.add(namesCheckout("--command"));
            }
        }
        return warnings;
    }

    /** A warning for each word of a command that is a path in the user's checkout, and not in the copy. */
    List<Finding> notCopied(Path newDirectory, ProgramSelection programs) {
        return programs.programs().stream()
                .filter(ProgramSelection.Choice::isCommand)
                .flatMap(program -> Sides.words(program.text()).stream())
                .distinct()
                .filter(word -> !word.startsWith("/")
                        && new File(start.toFile(), word).exists()
                        && !new File(newDirectory.toFile(), word).exists()
                        && relative(FileNames.path(word)).isPresent())
                .map(word -> Finding.warning(
                        FindingCode.NOT_COPIED,
                        null,
                        null,
                        "a command names " + Text.quote(word) + ", which git ignores, so the copies do not have it",
                        "if it is data, add --share " + Shell.quote(word)
                                + "; if it is a program, make it with --build"))
                .toList();
    }

    private Finding namesCheckout(String flag) {
        return Finding.warning(
                FindingCode.ABSOLUTE_PATH,
                null,
                null,
                flag + " names " + root + ", so there both versions use your own files",
                "write the paths of programs relative to this directory");
    }
}
