package dev.assay.grader.suite.formats.cms;

import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.suite.formats.PackageFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Supplier;

/** The Italian format of CMS, the Contest Management System. */
public final class CmsFormat implements PackageFormat {
    @Override
    public boolean marksRoot(Path directory, Collection<String> names) {
        return names.contains(CmsTask.FILE) && detects(directory);
    }

    /** Other tools have a {@code task.yaml} too. */
    @Override
    public boolean detects(Path root) {
        return Files.exists(root.resolve(CmsTask.FILE))
                && (Files.exists(root.resolve(CmsCases.input(0))) || Files.exists(root.resolve(CmsCases.GEN)));
    }

    @Override
    public Suite read(SuiteLocation location, Settings given, Supplier<Path> newTempDirectory) throws IOException {
        return new CmsTask(new PackageContext(location)).suite(given, advice());
    }

    @Override
    public FormatAdvice advice() {
        return new FormatAdvice(
                CmsTask.FILE,
                false,
                FormatAdvice.PLAIN.addInputValidator(),
                "put one in sol/, named like solution.cpp",
                FormatAdvice.PLAIN.addWrongSolution(),
                "list the cases in " + CmsCases.GEN + ", and make them with cmsMake or task-maker");
    }
}
