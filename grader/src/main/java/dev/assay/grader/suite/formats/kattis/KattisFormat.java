package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.formats.PackageFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Supplier;

/** The Kattis (ICPC) problem package format, which DOMjudge also uses. */
public final class KattisFormat implements PackageFormat {
    @Override
    public boolean marksRoot(Path directory, Collection<String> names) {
        return names.contains(ProblemYaml.NAME)
                || (names.contains("data") && Files.isDirectory(directory.resolve("data/secret")));
    }

    /** Needs two of data, settings and submissions, since each alone also occurs in other formats and plain suites. */
    @Override
    public boolean detects(Path root) {
        boolean hasData =
                Files.isDirectory(root.resolve("data/secret")) || Files.isDirectory(root.resolve("data/sample"));
        boolean hasSettings = Files.exists(root.resolve(ProblemYaml.NAME))
                || Files.exists(root.resolve(".timelimit"))
                || Files.exists(root.resolve("domjudge-problem.ini"));
        boolean hasSubmissions = Files.isDirectory(root.resolve("submissions"));
        return hasData ? hasSettings || hasSubmissions : hasSettings && hasSubmissions;
    }

    @Override
    public Suite read(SuiteLocation location, Settings given, Supplier<Path> newTempDirectory) throws IOException {
        return KattisPackage.read(location, given, advice());
    }

    @Override
    public FormatAdvice advice() {
        return new FormatAdvice(
                ProblemYaml.NAME,
                true,
                FormatAdvice.PLAIN.addInputValidator(),
                "put one in submissions/accepted/",
                "put one in submissions/wrong_answer/",
                null);
    }
}
