package dev.assay.grader.contest.ctd;

import dev.assay.grader.contest.ctd.Expression.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a grammar. */
public sealed interface GrammarCommand {
    Rule rule();

    /** Where a command stands in its file, and its text for messages, without any commands in its body. */
    record Rule(int line, int column, String text) {
        @Override
        public String toString() {
            return text + " on line " + line;
        }
    }

    /** {@code STRING}, {@code SPACE} or {@code NEWLINE}. */
    record ReadString(Rule rule, Expression string) implements GrammarCommand {}

    /** {@code EOF}. */
    record ReadEnd(Rule rule) implements GrammarCommand {}

    /** {@code INT}. */
    record ReadInt(
            Rule rule,
            Expression min,
            Expression max,
            @Nullable Variable target) implements GrammarCommand {}

    /** {@code FLOAT}, or {@code FLOATP} if it has {@code decimals}. */
    record ReadFloat(
            Rule rule,
            Expression min,
            Expression max,
            @Nullable Decimals decimals,
            @Nullable Variable target,
            Notation notation)
            implements GrammarCommand {}

    /** How many digits a float may have after its point. */
    record Decimals(Expression min, Expression max) {}

    /** Whether a float may, must not or must have an exponent. */
    enum Notation {
        ANY,
        FIXED,
        SCIENTIFIC
    }

    /** {@code REGEX}. {@link Regex#parse} reads the pattern's value. */
    record ReadRegex(
            Rule rule, Expression pattern, @Nullable Variable target) implements GrammarCommand {}

    /** {@code ASSERT}. */
    record Assert(Rule rule, Condition condition) implements GrammarCommand {}

    /** {@code SET}, which assigns from left to right. */
    record Assign(Rule rule, List<Assignment> assignments) implements GrammarCommand {}

    /** One part of a {@code SET}. */
    record Assignment(Variable target, Expression value) {}

    /** {@code UNSET}. */
    record Unset(Rule rule, List<String> names) implements GrammarCommand {}

    /** {@code REP}, or {@code REPI} if it has a counter. */
    record Repeat(
            Rule rule,
            @Nullable Variable counter,
            Expression count,
            @Nullable GrammarCommand separator,
            List<GrammarCommand> body)
            implements GrammarCommand {}

    /** {@code WHILE}, or {@code WHILEI} if it has a counter. */
    record While(
            Rule rule,
            @Nullable Variable counter,
            Condition condition,
            @Nullable GrammarCommand separator,
            List<GrammarCommand> body)
            implements GrammarCommand {}

    /** {@code IF}. */
    record If(Rule rule, Condition condition, List<GrammarCommand> then, List<GrammarCommand> otherwise)
            implements GrammarCommand {}
}
