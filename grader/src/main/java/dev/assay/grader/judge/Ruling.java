package dev.assay.grader.judge;

import dev.assay.grader.process.Outcome;
import dev.assay.grader.results.Verdict;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a checker, an interactor or a comparison says about an output.
 *
 * @param verdict AC, WA or JE; SKIPPED if the run was interrupted
 * @param message one line, already escaped
 * @param score the points that the case earns, if the checker gave any
 * @param nextInput the input of a further pass, if it asks for one
 */
public record Ruling(
        Verdict verdict,
        @Nullable String message,
        @Nullable Double score,
        @Nullable Path nextInput) {
    static final Ruling ACCEPTED = new Ruling(Verdict.AC, null, null, null);

    static Ruling fault(String message) {
        return new Ruling(Verdict.JE, message, null, null);
    }

    Judgement on(Outcome outcome) {
        return new Judgement(verdict, message, score, outcome, null, null);
    }
}
