package dev.assay.grader.program.language;

import dev.assay.grader.support.Buildable;
import java.util.List;
import java.util.Map;

/**
 * One row of the language table.
 *
 * @param interpreters the names that mark a script as this language in its {@code #!} line
 * @param tools the compilers or interpreters that can be used, best first
 * @param install what to install to get one
 * @param version the tool's arguments that print its version
 * @param locate the tool's arguments that print its real file and directories, for one that may be a version manager's shim
 * @param buildCommand empty if there is nothing to build
 * @param outOfMemory texts on stderr by which its runtime says that memory ran out
 */
@Buildable
public record Language(
        String id,
        String name,
        List<String> aliases,
        List<String> extensions,
        List<String> interpreters,
        List<String> tools,
        String install,
        List<String> version,
        List<String> locate,
        Map<String, String> environment,
        List<String> buildCommand,
        List<String> run,
        List<String> outOfMemory)
        implements LanguageBuilder.With {

    /** The factor for this language among the user's, or 1. */
    public double timeFactor(Map<String, Double> factors) {
        Double factor = factors.get(id);
        for (String alias : aliases) {
            factor = factor == null ? factors.get(alias) : factor;
        }
        return factor == null ? 1 : factor;
    }

    /** Whether its runs start from a class, which must be found among those that the build made. */
    public boolean startsFromClass() {
        return run.contains("{class}");
    }
}
