package dev.assay.grader.contest.ctd;

import java.util.List;

/** Something that is true or false. */
public sealed interface Condition {
    /** {@code operator} is one of {@code < > <= >= == !=}. */
    record Comparison(String operator, Expression left, Expression right) implements Condition {}

    /** {@code !}. */
    record Not(Condition operand) implements Condition {}

    /** {@code &&}. */
    record And(Condition left, Condition right) implements Condition {}

    /** {@code ||}. */
    record Or(Condition left, Condition right) implements Condition {}

    /** {@code ISEOF}. */
    record AtEnd() implements Condition {}

    /** {@code MATCH}: whether the next character is one of these. */
    record NextIs(Expression characters) implements Condition {}

    /** {@code UNIQUE}. */
    record Unique(List<String> arrays) implements Condition {}

    /** {@code INARRAY}. */
    record InArray(Expression value, String array) implements Condition {}
}
