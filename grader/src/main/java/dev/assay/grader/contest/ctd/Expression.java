package dev.assay.grader.contest.ctd;

import java.util.List;

/** Something that has a {@link Value}. The parser replaces arithmetic on literals by its result. */
public sealed interface Expression {
    /** A constant. */
    record Literal(Value value) implements Expression {}

    /** A variable, or an element of an array if there are indices. */
    record Variable(String name, List<Expression> indices) implements Expression {}

    /** A minus sign before a number. */
    record Negation(Expression operand) implements Expression {}

    /** {@code operator} is one of {@code + - * / % ^}. */
    record Binary(char operator, Expression left, Expression right) implements Expression {}

    /** {@code STRLEN}. */
    record Length(Expression string) implements Expression {}
}
