package dev.assay.grader.judge.checker;

import dev.assay.grader.model.Verdict;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a checker, an interactor or a comparison says about an output.
 *
 * @param verdict AC, WA or JE; SKIPPED if the run was interrupted
 * @param message one line, already escaped
 * @param score the points that the case earns, if the checker gave any
 * @param nextInput the input of a further pass, if it asks for one
 * @param teamMessage what it wrote for the output's author, where {@code message} is for judges; else null
 */
public record CheckResult(
        Verdict verdict,
        @Nullable String message,
        @Nullable Double score,
        @Nullable Path nextInput,
        @Nullable String teamMessage) {
    public static final CheckResult ACCEPTED = new CheckResult(Verdict.AC, null, null, null);

    /** A result whose message is for students too. */
    public CheckResult(Verdict verdict, @Nullable String message, @Nullable Double score, @Nullable Path nextInput) {
        this(verdict, message, score, nextInput, null);
    }

    static CheckResult fault(String message) {
        return new CheckResult(Verdict.JE, message, null, null);
    }
}
