package dev.assay.grader.program;

import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program as the user gave it: a path to build, or a command line.
 *
 * @param name unique among a suite's programs
 * @param path a source file or directory, a zip of one, a jar or an executable; for a command, where it runs
 * @param command a shell command line, which is trusted
 * @param recipe how to build the path
 */
@Buildable
public record Source(String name, Path path, @Nullable String command, List<String> args, Recipe recipe)
        implements SourceBuilder.With {

    /**
     * What a package can say about building a program.
     *
     * @param trusted whether it is no solution, but a command, a checker or the like. It then runs outside the sandbox,
     *     unless it {@code isJury}.
     * @param language an id from the table; null to detect it from the files
     * @param entry the main file or class; null to find it
     * @param overlays files, or directories of files, that are added to its own, and replace those of the same name
     * @param buildExtras what the suite's package adds to it
     * @param isPackaged whether it comes with that package, so that its own text may use the package's constants
     * @param assignment what the suite that it is graded on asks of it
     * @param isJury whether it is a package's checker, interactor, validator or generator, which has a sandbox of its own
     */
    @Buildable
    public record Recipe(
            boolean trusted,
            @Nullable String language,
            @Nullable String entry,
            List<Path> overlays,
            BuildExtras buildExtras,
            boolean isPackaged,
            Assignment assignment,
            boolean isJury)
            implements SourceRecipeBuilder.With {
        public static final Recipe SOLUTION = new Recipe(false, null, null, List.of());
        public static final Recipe TRUSTED = new Recipe(true, null, null, List.of());

        /** A recipe to which no package adds anything. */
        public Recipe(boolean trusted, @Nullable String language, @Nullable String entry, List<Path> overlays) {
            this(trusted, language, entry, overlays, BuildExtras.NONE, false, Assignment.NONE, false);
        }
    }

    /**
     * What a suite asks of its solutions' files.
     *
     * @param name the suite's, which the file to start from may have too; empty if there is no choice of files
     * @param main the file or class to start from
     * @param include files that are laid over the solution's own
     * @param unitTests what starts in place of the solution's own main; null in a suite of inputs and answers
     * @param buildsInCases whether the cases' commands build it, so that it is only copied
     */
    public record Assignment(
            String name,
            @Nullable String main,
            @Nullable Path include,
            @Nullable UnitTests unitTests,
            boolean buildsInCases) {
        public static final Assignment NONE = new Assignment("", null, null, null, false);

        /** Empty if it asks nothing. */
        String key() {
            if (buildsInCases) {
                return "\0files\0" + include;
            }
            if (unitTests != null) {
                return "\0" + unitTests.digest() + unitTests.module() + unitTests.stubsMissingCode();
            }
            return name.isEmpty() && main == null && include == null ? "" : "\0" + name + "\0" + main + "\0" + include;
        }
    }

    public static Source solution(String name, Path path, List<String> args) {
        return new Source(name, path.toAbsolutePath(), null, args, Recipe.SOLUTION);
    }

    public static Source command(String name, String line, Path directory) {
        return new Source(name, directory.toAbsolutePath(), line, List.of(), Recipe.TRUSTED);
    }

    /** One of a suite's own solutions. */
    public static Source reference(ReferenceSolution reference, Suite suite) {
        Recipe recipe = new Recipe(
                false,
                reference.language(),
                reference.entry(),
                List.of(),
                suite.config().buildExtras(),
                true,
                Source.Assignment.NONE,
                false);
        return new Source(reference.name(), reference.path(), null, reference.args(), recipe).in(suite);
    }

    /** This solution with the files that a suite adds to each. */
    public Source in(Suite suite) {
        BuildExtras buildExtras = suite.config().buildExtras();
        // One source file is the same program on every suite, and is built once.
        boolean hasChoice = !recipe.isPackaged()
                && (Files.isDirectory(path) || FileNames.name(path).matches("(?is).*\\.(zip|t?gz|tar|bz2)"));
        Assignment assignment = new Assignment(
                hasChoice ? suite.name().substring(suite.name().lastIndexOf('/') + 1) : "",
                suite.settings().get(Setting.MAIN).orElse(null),
                suite.settings().get(Setting.INCLUDE).orElse(null),
                suite.unitTests(),
                suite.buildsInCases());
        if (command != null && assignment.unitTests() != null) {
            throw new InputException(
                    "--command",
                    "the unit tests of " + suite.name() + " need sources, and cannot test a command",
                    "give a file or a folder with --solution");
        }
        return command != null
                ? this
                : withCommand(null)
                        .withRecipe(recipe.withBuildExtras(buildExtras).withAssignment(assignment));
    }

    public boolean isTrusted() {
        return recipe.trusted();
    }

    /** Equal for sources that share one build. */
    public String buildKey() {
        return path.toUri() + "\0" + recipe.trusted() + " " + recipe.isJury() + "\0" + recipe.language() + "\0"
                + recipe.entry() + "\0"
                + recipe.overlays() + recipe.assignment().key()
                + (recipe.buildExtras().isNone() ? "" : "\0" + recipe.buildExtras() + recipe.isPackaged());
    }
}
