package dev.assay.grader.suite.formats.polygon;

import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.formats.PackageFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Supplier;

/** The format of the packages that Codeforces Polygon exports. */
public final class PolygonFormat implements PackageFormat {
    @Override
    public boolean marksRoot(Path directory, Collection<String> names) {
        return names.contains(PolygonPackage.FILE);
    }

    /** A package that was converted to the Kattis format often keeps its {@code problem.xml}, and is not detected. */
    @Override
    public boolean detects(Path root) {
        return Files.exists(root.resolve(PolygonPackage.FILE))
                && !Files.isDirectory(root.resolve("data/secret"))
                && !Files.isDirectory(root.resolve("data/sample"));
    }

    @Override
    public Suite read(SuiteLocation location, Settings given, Supplier<Path> newTempDirectory) throws IOException {
        return PolygonPackage.read(location, given.over(Settings.NONE.with(Setting.NORMALIZE_INPUT, true)), advice());
    }

    @Override
    public FormatAdvice advice() {
        return new FormatAdvice(
                PolygonPackage.FILE,
                true,
                "add a validator in Polygon",
                "add one with the tag main",
                "add one with the tag wrong-answer",
                null);
    }
}
