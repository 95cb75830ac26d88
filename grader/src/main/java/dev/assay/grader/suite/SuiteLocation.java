package dev.assay.grader.suite;

import dev.assay.grader.model.Finding;
import java.nio.file.Path;
import java.util.List;

/**
 * A directory that may hold suites, with the names that people know it by.
 *
 * @param name what a suite rooted here is called
 * @param origin the folder or zip as the user would type it
 * @param root absolute
 * @param boundary what the files here may lead to
 * @param shown how messages show the directory; in a zip, the zip's path and then the path inside it
 */
public record SuiteLocation(
        String name, Path origin, Path root, String shown, boolean inZip, PackageBoundary boundary) {
    public SuiteLocation(String name, Path origin, Path root, String shown, boolean inZip) {
        this(name, origin, root, shown, inZip, PackageBoundary.NONE);
    }

    public SuiteLocation within(PackageBoundary limit) {
        return new SuiteLocation(name, origin, root, shown, inZip, limit);
    }

    /** How messages show a file below the root. */
    public String where(String relative) {
        return relative.isEmpty() ? shown : shown + (shown.isEmpty() || shown.endsWith("/") ? "" : "/") + relative;
    }

    public SuiteLocation below(String childName, Path child, String relative) {
        return new SuiteLocation(
                childName, inZip ? origin : origin.resolve(root.relativize(child)), child, where(relative), inZip);
    }

    public Suite without(List<Finding> findings, Settings settings) {
        return new Suite(name, origin, root, List.of(), settings, List.of(), findings, ProblemConfig.PLAIN);
    }
}
