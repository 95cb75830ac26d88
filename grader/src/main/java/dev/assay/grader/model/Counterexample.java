package dev.assay.grader.model;

import dev.assay.grader.support.Buildable;
import org.jspecify.annotations.Nullable;

/**
 * A valid input on which a solution fails again and again, while the reference passes.
 *
 * @param input its first 64 KiB; the same holds for the answer and the output
 * @param answer what the reference printed
 * @param output what the solution printed, or its dialogue with the interactor
 * @param message why it failed, on one line
 * @param stderr the end of the solution's standard error
 * @param origin where the input came from before it was shrunk, in words
 * @param originalBytes the input's size before it was shrunk
 * @param saved the path of the case that {@code --save} wrote
 * @param rerun a shell command that repeats the search
 */
@Buildable
public record Counterexample(
        String suite,
        String solution,
        Verdict verdict,
        String input,
        String answer,
        String output,
        @Nullable String message,
        @Nullable String stderr,
        String reference,
        String origin,
        long inputBytes,
        long originalBytes,
        @Nullable String saved,
        @Nullable String rerun)
        implements CounterexampleBuilder.With {}
