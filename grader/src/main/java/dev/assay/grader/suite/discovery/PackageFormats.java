package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.formats.LibraryCheckerFormat;
import dev.assay.grader.suite.formats.PackageFormat;
import dev.assay.grader.suite.formats.cms.CmsFormat;
import dev.assay.grader.suite.formats.dmoj.DmojFormat;
import dev.assay.grader.suite.formats.kattis.KattisFormat;
import dev.assay.grader.suite.formats.polygon.PolygonFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The list of package formats. A directory is offered to them before it is read as a plain suite. */
final class PackageFormats {
    /** In the order in which they are asked. */
    private static final List<PackageFormat> ALL = List.of(
            new PolygonFormat(), new KattisFormat(), new CmsFormat(), new DmojFormat(), new LibraryCheckerFormat());

    private PackageFormats() {}

    /** Whether a directory with entries of these names is marked as the root of a problem package. */
    static boolean isRoot(Path directory, Collection<String> names) {
        for (PackageFormat format : ALL) {
            if (format.marksRoot(directory, names)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a path is a directory that some format reads as a package. */
    static boolean isPackage(Path directory) {
        String[] names = directory.toFile().list();
        return names != null && isPackage(directory, List.of(names));
    }

    static boolean isPackage(Path directory, Collection<String> names) {
        return isRoot(directory, names) && ALL.stream().anyMatch(format -> format.detects(directory));
    }

    /**
     * Reads a directory for which {@link #isRoot} holds.
     *
     * @return empty if no format detects it, so that it is read as a plain suite
     */
    static Optional<Suite> read(SuiteLocation location, Settings settings, Supplier<Path> newTempDirectory)
            throws IOException {
        for (PackageFormat format : ALL) {
            if (format.detects(location.root())) {
                return Optional.of(format.read(location, settings, newTempDirectory));
            }
        }
        return Optional.empty();
    }
}
