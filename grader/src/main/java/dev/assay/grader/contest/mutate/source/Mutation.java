package dev.assay.grader.contest.mutate.source;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One small fault: the text from {@code start} up to {@code end} is replaced.
 *
 * @param site where a running program can choose between the fault and the original; null if only a compiler can
 */
public record Mutation(
        Kind kind,
        int start,
        int end,
        String replacement,
        @Nullable Site site) {
    /** The kind of mistake that a mutation imitates. */
    public enum Kind {
        COMPARISON,
        LOGIC,
        OFF_BY_ONE,
        SIGN,
        CONSTANT,
        MIN_MAX,
        DROPPED_STATEMENT,
        DROPPED_MODULUS,
        NARROWER_TYPE,
        SMALLER_ARRAY;

        /** Whether a survivor of this kind is seldom harmless. A changed bound or constant often only moves a tie. */
        public boolean isDrastic() {
            return this == SIGN || this == MIN_MAX || this == DROPPED_STATEMENT;
        }

        /** Whether such a fault may show only on a large input. */
        public boolean needsSize() {
            return this == CONSTANT || this == DROPPED_MODULUS || this == NARROWER_TYPE || this == SMALLER_ARRAY;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * An expression or a statement that holds a mutation.
     *
     * @param declarationStart where the top-level declaration around it starts
     */
    public record Site(int start, int end, boolean isStatement, int declarationStart) {}

    /** The part of the text from {@code from} up to {@code to}, which holds the mutation, with the fault in it. */
    public String applyTo(String text, int from, int to) {
        return text.substring(from, start) + replacement + text.substring(end, to);
    }
}
