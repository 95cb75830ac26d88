package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.assay.grader.support.Buildable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a suite says about one of its reference solutions.
 *
 * @param label its folder or tag, such as {@code wrong_answer}
 * @param rules all of which must hold
 * @param file where the solution lies, relative to the suite; null if that is not known
 */
public record Expectation(
        String label, List<Rule> rules, @Nullable String file) {
    /** Every verdict that a solution can earn on a case. */
    public static final List<Verdict> ANY =
            List.of(Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RTE);

    /**
     * One demand on some of the cases.
     *
     * @param cases a glob for cases or their folders; null for all
     * @param permitted the verdicts that those cases may have
     * @param required at least one of them has one of these; empty for no such demand
     * @param exhaustive whether {@code permitted} still binds after a required verdict has come
     * @param score null for no demand on the score
     * @param message a text that the checker must say about one of those cases
     * @param bound how their times bear on the time limit
     */
    @Buildable
    public record Rule(
            @Nullable String cases,
            List<Verdict> permitted,
            List<Verdict> required,
            boolean exhaustive,
            @Nullable Score score,
            @Nullable String message,
            Bound bound)
            implements ExpectationRuleBuilder.With {}

    /**
     * A demand on a score. The bounds are inclusive, and null where there is none.
     *
     * @param partial whether it must earn something, but not the best score
     * @param needsAcceptance whether a score counts only if the groups accept the solution as a whole
     */
    public record Score(@Nullable Double low, @Nullable Double high, boolean partial, boolean needsAcceptance) {}

    /** What a solution's slowest case says about the time limit. */
    public enum Bound {
        NONE,
        /** The limit must lie well above it. */
        LOWER,
        /** The limit must lie well below it. */
        UPPER;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether it must pass every case. */
    public boolean isRight() {
        for (Rule rule : rules) {
            if (rule.cases() == null && rule.permitted().equals(List.of(Verdict.AC))) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is meant to fail some case, or to lose points. */
    public boolean isWrong() {
        for (Rule rule : rules) {
            if ((!rule.required().isEmpty() && !rule.required().contains(Verdict.AC))
                    || (rule.score() != null && rule.score().partial())) {
                return true;
            }
        }
        return false;
    }

    public boolean gives(Bound bound) {
        for (Rule rule : rules) {
            if (rule.bound() == bound) {
                return true;
            }
        }
        return false;
    }
}
