package dev.assay.grader.suite.formats.dmoj;

import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.suite.formats.PackageFormat;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The format of the DMOJ judge. */
public final class DmojFormat implements PackageFormat {
    @Override
    public boolean marksRoot(Path directory, Collection<String> names) {
        return names.contains(DmojProblem.FILE) && detects(directory);
    }

    /** Other tools have an {@code init.yml} too. One that cannot be read is detected, so that the reason is reported. */
    @Override
    public boolean detects(Path root) {
        Path file = root.resolve(DmojProblem.FILE);
        try {
            return Files.isRegularFile(file)
                    && Pattern.compile("\\b(test_cases|archive)\\b")
                            .matcher(CleanText.head(file, Yaml.MAX_BYTES))
                            .find();
        } catch (IOException e) {
            return true;
        }
    }

    @Override
    public Suite read(SuiteLocation location, Settings given, Supplier<Path> newTempDirectory) throws IOException {
        return new DmojProblem(new PackageContext(location), given, newTempDirectory).suite(advice());
    }

    @Override
    public FormatAdvice advice() {
        return new FormatAdvice(
                DmojProblem.FILE,
                false,
                FormatAdvice.PLAIN.addInputValidator(),
                FormatAdvice.PLAIN.addAcceptedSolution(),
                FormatAdvice.PLAIN.addWrongSolution(),
                "add the cases to the problem's archive or folder, and to " + DmojProblem.FILE);
    }
}
