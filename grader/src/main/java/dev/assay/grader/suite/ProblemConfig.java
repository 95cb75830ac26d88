package dev.assay.grader.suite;

import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Validation;
import dev.assay.grader.support.Buildable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a package says beyond its cases and limits.
 *
 * @param scoring null if it has no groups
 * @param timeRule null if its format has none, so that a missing time limit is not inferred
 * @param validators null to look for them as in a plain suite
 */
@Buildable
public record ProblemConfig(
        CheckerConfig checkerConfig,
        @Nullable Scoring scoring,
        Validation.@Nullable TimeRule timeRule,
        BuildExtras buildExtras,
        @Nullable List<JuryProgram> validators,
        List<SelfTest> selfTests,
        FormatAdvice advice,
        PackageBoundary boundary,
        DataRules dataRules)
        implements ProblemConfigBuilder.With {
    public static final ProblemConfig PLAIN = new ProblemConfig(
            CheckerConfig.PLAIN,
            null,
            null,
            BuildExtras.NONE,
            null,
            List.of(),
            FormatAdvice.PLAIN,
            PackageBoundary.NONE,
            DataRules.NONE);

    /** False for a plain suite, whose validators and self-tests are looked for only when they are needed. */
    public boolean isPackage() {
        return validators != null;
    }

    /**
     * What a package says about making its data. What it does not say is null.
     *
     * @param answersAreOutputs whether every answer is a right output, so that a solution can write it
     */
    public record DataRules(
            @Nullable Boolean answersAreOutputs, @Nullable Duration generatorTimeLimit) {
        public static final DataRules NONE = new DataRules(null, null);

        /** Whether the answers are notes to the checker, which no solution can write. */
        public boolean answersAreNotes() {
            return Boolean.FALSE.equals(answersAreOutputs);
        }
    }

    /**
     * A file that the validators or the checker must accept or reject.
     *
     * @param test its name is the path of the file under test
     * @param output null if it is the input that is under test
     */
    public record SelfTest(TestCase test, @Nullable Path output, boolean valid) {
        /** Whether it is the case's own answer that must be rejected, by an answer validator or by the checker. */
        public boolean isInvalidAnswer() {
            return !valid && test.answer().equals(output);
        }
    }
}
