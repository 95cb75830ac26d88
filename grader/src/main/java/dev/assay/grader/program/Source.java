package dev.assay.grader.program;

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
public record Source(String name, Path path, @Nullable String command, List<String> args, Recipe recipe) {

    /**
     * What a package can say about building a program.
     *
     * @param trusted whether it is built and run outside the sandbox, as checkers and validators are
     * @param language an id from the table; null to tell from the files
     * @param entry the main file or class; null to find it
     * @param overlays files, or directories of files, that are laid over its own
     */
    public record Recipe(
            boolean trusted,
            @Nullable String language,
            @Nullable String entry,
            List<Path> overlays) {
        public static final Recipe SOLUTION = new Recipe(false, null, null, List.of());
        public static final Recipe TRUSTED = new Recipe(true, null, null, List.of());
    }

    public static Source solution(String name, Path path, List<String> args) {
        return new Source(name, path.toAbsolutePath(), null, args, Recipe.SOLUTION);
    }

    public static Source command(String name, String line, Path directory) {
        return new Source(name, directory.toAbsolutePath(), line, List.of(), Recipe.TRUSTED);
    }

    public boolean isTrusted() {
        return recipe.trusted();
    }

    /** Equal for sources that share one build. */
    String buildKey() {
        return path.toUri() + "\0" + recipe.trusted() + "\0" + recipe.language() + "\0" + recipe.entry() + "\0"
                + recipe.overlays();
    }
}
