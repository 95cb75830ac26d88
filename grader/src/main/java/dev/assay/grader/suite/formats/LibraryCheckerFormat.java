package dev.assay.grader.suite.formats;

import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.yaml.YamlNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Supplier;

/** Refuses a problem of Library Checker, whose generators would otherwise be taken for cases without answers. */
public final class LibraryCheckerFormat implements PackageFormat {
    private static final String FILE = "info.toml";

    /** With an {@code assay.yaml}, the user has said how the folder is judged, and it is a plain suite. */
    @Override
    public boolean marksRoot(Path directory, Collection<String> names) {
        return names.contains(FILE) && detects(directory);
    }

    @Override
    public boolean detects(Path root) {
        return Files.isRegularFile(root.resolve(FILE))
                && Files.isDirectory(root.resolve("gen"))
                && Files.isDirectory(root.resolve("sol"))
                && !Files.exists(root.resolve(YamlNames.in(root, advice().settingsFile())));
    }

    @Override
    public Suite read(SuiteLocation location, Settings given, Supplier<Path> newTempDirectory) {
        throw new InputException(
                location.where(FILE),
                "this is a Library Checker package, and that format is not supported",
                "make the cases with its generate.py, copy in/ and out/ to a new folder, and give that folder with"
                        + " --time-limit and --checker");
    }

    @Override
    public FormatAdvice advice() {
        return FormatAdvice.PLAIN;
    }
}
