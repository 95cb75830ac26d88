package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.assay.grader.support.Buildable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An accepted solution with one small fault, and what became of it.
 *
 * @param file relative to the solution's folder; for a solution of one file, its name
 * @param line where the change starts, from 1; the same holds for the column
 * @param kind the kind of fault, such as {@code comparison}
 * @param before the text that was replaced
 * @param originalLine the changed line before the change; several lines are joined into one
 * @param caughtBy the case that caught it
 * @param verdict on that case, or on the input that proves it wrong
 * @param message why it failed or was not built, on one line
 * @param input the first 64 KiB of the input that proves it wrong; the same holds for the answer and its output
 * @param savedCase the path of that input, after {@code --save}
 * @param savedSource the path of the mutant's source, after {@code --save-mutants}
 */
@Buildable
public record Mutant(
        String suite,
        String solution,
        String file,
        int line,
        int column,
        String kind,
        String before,
        String after,
        Status status,
        String originalLine,
        String mutatedLine,
        @Nullable String caughtBy,
        @Nullable Verdict verdict,
        @Nullable String message,
        @Nullable String input,
        @Nullable String answer,
        @Nullable String output,
        @Nullable String savedCase,
        @Nullable String savedSource)
        implements MutantBuilder.With {

    /** What became of a mutant. */
    public enum Status {
        /** It fails a case of the suite. */
        CAUGHT,
        /** It passes the suite, and no input was found on which it fails. It may be harmless. */
        SURVIVED,
        /** It passes the suite, and fails on a valid input on which the accepted solutions agree. */
        PROVEN_WRONG,
        NOT_BUILT,
        /** The budget ended first, or a checker failed on its output. */
        NOT_RUN;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
