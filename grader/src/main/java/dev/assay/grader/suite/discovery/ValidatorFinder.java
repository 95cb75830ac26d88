package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.formats.ProgramFinder;
import java.io.IOException;
import java.util.List;

/** Finds a suite's validators. A package lists them, and a plain suite has them where a Kattis package would. */
public final class ValidatorFinder {
    private ValidatorFinder() {}

    public static List<JuryProgram> validators(Suite suite) throws IOException {
        List<JuryProgram> listed = suite.config().validators();
        return listed != null ? listed : ProgramFinder.validators(suite.root());
    }

    public static List<JuryProgram> answerValidators(Suite suite) throws IOException {
        return ProgramFinder.in(suite.root(), "answer_validators");
    }
}
