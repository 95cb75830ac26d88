package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.formats.kattis.KattisPackage;
import dev.assay.grader.suite.formats.polygon.PolygonPackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;

/** Where a directory is offered to the readers of package formats, before the pairing rule sees it. */
final class PackageFormats {
    private PackageFormats() {}

    /** Whether a directory with entries of these names is the root of a problem package. Asked of every directory. */
    static boolean isRoot(Path directory, Collection<String> names) {
        return names.contains("problem.yaml")
                || names.contains("problem.xml")
                || (names.contains("data") && Files.isDirectory(directory.resolve("data/secret")));
    }

    /**
     * Reads a directory for which {@link #isRoot} holds. The finder then makes the suite's name unique, writes it into
     * the findings, and applies {@code --cases}.
     *
     * @param settings the flags over the directory's {@code assay.yaml}; they beat the package's own
     * @return empty to have the directory read as a plain suite
     * @throws InputException if the package is broken
     */
    static Optional<Suite> read(SuiteLocation location, Settings settings) throws IOException {
        Path root = location.root();
        boolean hasData =
                Files.isDirectory(root.resolve("data/secret")) || Files.isDirectory(root.resolve("data/sample"));
        if (!hasData && Files.exists(root.resolve("problem.xml"))) {
            return Optional.of(PolygonPackage.read(location, settings));
        }
        // Any one of these alone also occurs in plain suites and in other judges' formats.
        boolean hasSettings = Files.exists(root.resolve("problem.yaml"))
                || Files.exists(root.resolve(".timelimit"))
                || Files.exists(root.resolve("domjudge-problem.ini"));
        boolean hasSubmissions = Files.isDirectory(root.resolve("submissions"));
        return (hasData ? hasSettings || hasSubmissions : hasSettings && hasSubmissions)
                ? Optional.of(KattisPackage.read(location, settings))
                : Optional.empty();
    }
}
