package dev.assay.grader.suite;

import dev.assay.grader.support.Buildable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a package adds to the programs that are built for it.
 *
 * @param include a directory with a folder of files for each language, and {@code default} for the rest
 * @param resources files that go with every solution
 * @param constants what {@code {{name}}} stands for in the package's own files
 * @param languages those that solutions may use; empty for all
 * @param dialects the {@link Dialect} of each language, by its id, for programs that name none themselves
 * @param filesInDirectory whether a solution finds its own and the added files in its working directory
 * @param module the name under which a resource may import a Python solution
 */
@Buildable
public record BuildExtras(
        @Nullable Path include,
        List<Path> resources,
        Map<String, String> constants,
        List<String> languages,
        Map<String, String> dialects,
        boolean filesInDirectory,
        String module)
        implements BuildExtrasBuilder.With {
    public static final BuildExtras NONE =
            new BuildExtras(null, List.of(), Map.of(), List.of(), Map.of(), false, "solution");

    /** The part that applies to checkers and validators. */
    public BuildExtras forJury() {
        return NONE.withConstants(constants).withDialects(dialects);
    }

    /** Whether it leaves the files of a program as they are, and allows every language. */
    public boolean isEmpty() {
        return include == null && resources.isEmpty() && constants.isEmpty() && languages.isEmpty();
    }

    /** Whether programs are built and run as in a plain suite. */
    public boolean isNone() {
        return isEmpty() && dialects.isEmpty() && !filesInDirectory;
    }

    /** The text with its constants filled in. Unknown names stay as they are. */
    public String fill(String text) {
        StringBuilder filled = new StringBuilder();
        int done = 0;
        for (int close = text.indexOf("}}"); close >= 0; close = text.indexOf("}}", close + 1)) {
            int open = text.lastIndexOf('{', close) - 1;
            String value = open >= done && text.charAt(open) == '{' && close - open < 600
                    ? constants.get(text.substring(open + 2, close))
                    : null;
            if (value != null) {
                filled.append(text, done, open).append(value);
                done = close + 2;
            }
        }
        return filled.append(text, done, text.length()).toString();
    }
}
