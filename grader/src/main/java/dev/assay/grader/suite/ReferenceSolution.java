package dev.assay.grader.suite;

import dev.assay.grader.model.Expectation;
import dev.assay.grader.support.Buildable;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A solution that comes with a suite.
 *
 * @param name unique in its suite
 * @param path absolute
 * @param language an id or alias from the language table; null to detect it from the files
 * @param entry the main file or class; null to find it
 */
@Buildable
public record ReferenceSolution(
        String name,
        Path path,
        List<String> args,
        Expectation expectation,
        @Nullable String language,
        @Nullable String entry)
        implements ReferenceSolutionBuilder.With {
    /** {@code expect} names the expected result as a solutions folder would, such as {@code accepted} or {@code wrong_answer}. */
    public ReferenceSolution(String name, Path path, List<String> args, String expect) {
        this(name, path, args, new Expectation(expect, List.of(Expectations.ofFolder(expect)), null), null, null);
    }

    public String expect() {
        return expectation.label();
    }

    public boolean isAccepted() {
        return expectation.isRight();
    }
}
