package dev.assay.grader.suite;

import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks a framework which tests the teacher's files hold. No submission takes part. */
public interface UnitTestLister {
    /** For a command that works on inputs and answers. */
    UnitTestLister REFUSING = (suite, tests, starter) -> {
        throw new InputException(
                suite.origin().toString(),
                "it holds unit tests, and this command needs cases with inputs and answers",
                "use grade, validate or mutate");
    };

    /**
     * One test.
     *
     * @param weight its points by Gradescope's marks; null if it has none
     * @param isHidden whether Gradescope's marks keep it from students
     * @param isDisabled whether the teacher's files switch it off, or expect it to fail
     */
    record Listed(
            UnitTests.Test test, String name, @Nullable Double weight, boolean isHidden, boolean isDisabled) {}

    /**
     * @param suite it has its reference solutions, and no cases yet
     * @param starter the suite's sources that are not given to submissions, by place
     * @throws InputException if the tests cannot be loaded
     */
    List<Listed> list(Suite suite, UnitTests tests, Map<String, Path> starter) throws IOException;

    /** The user's variables, which say where libraries are cached. */
    default Map<String, String> environment() {
        return Map.of();
    }
}
