package dev.assay.grader.suite.formats;

import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Supplier;

/** A format of problem packages. To add one, implement this interface and list it in {@code PackageFormats}. */
public interface PackageFormat {
    /**
     * Whether a directory has a file or folder that marks the root of a package. A marked directory is a suite of its
     * own, even if no format then {@linkplain #detects detects} it. This is asked of every directory, so it should
     * decide from the names where it can.
     *
     * @param names the names of the directory's entries
     */
    boolean marksRoot(Path directory, Collection<String> names);

    /** Whether a marked directory is a package of this format. The first format in the list that says so reads it. */
    boolean detects(Path root);

    /**
     * Reads a package that this format detected. The caller then makes the suite's name unique, writes that name into
     * the findings, and applies {@code --cases}.
     *
     * @param given the flags and the directory's {@code assay.yaml}; they override the package's own settings
     * @param newTempDirectory gives an empty directory that lasts as long as the suite
     * @return a suite that carries this format's {@link #advice}
     * @throws dev.assay.grader.support.InputException if the package is broken
     */
    Suite read(SuiteLocation location, Settings given, Supplier<Path> newTempDirectory) throws IOException;

    FormatAdvice advice();
}
