package dev.assay.grader.suite.discovery;

import static dev.assay.grader.model.SuiteInfo.CaseInfo.isInSecretFolder;

import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Hides the cases in folders such as {@code secret} and {@code hidden}, before {@code per-case} has its say. */
final class SecretCases {
    private SecretCases() {}

    static Suite hide(Suite suite) {
        // A package names its secret part itself, so a problem that is called "secret" keeps its samples.
        boolean hidesAll = !suite.config().isPackage()
                && (isInSecretFolder(FileNames.name(suite.root()) + "/")
                        || isInSecretFolder(suite.name() + "/")
                        || (!suite.origin().isAbsolute() && isInSecretFolder(suite.origin() + "/")));
        List<TestCase> cases = new ArrayList<>(suite.cases().size());
        for (TestCase test : suite.cases()) {
            boolean hidden = hidesAll || isInSecretFolder(test.name()) || isSecret(test.answer(), suite.root());
            cases.add(hidden ? test.with(test.caseConfig().withHidden(true)) : test);
        }
        return suite.withCases(cases);
    }

    /** A case's name may lack a folder that all cases share. */
    private static boolean isSecret(Path file, Path root) {
        return file.startsWith(root)
                && isInSecretFolder(file.toString().substring(root.toString().length()));
    }
}
