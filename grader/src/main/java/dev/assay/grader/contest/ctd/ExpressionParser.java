package dev.assay.grader.contest.ctd;

import dev.assay.grader.contest.ctd.Expression.Literal;
import dev.assay.grader.contest.ctd.Tokens.Kind;
import dev.assay.grader.contest.ctd.Tokens.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Parses expressions and conditions by recursive descent. */
final class ExpressionParser {
    /** A chain such as {@code a+b+c} makes a deep tree without any nesting, so it has a bound of its own. */
    private static final int MAX_OPERATORS = 1000;

    private static final Set<String> COMPARISONS = Set.of("<", ">", "<=", ">=", "==", "!=");

    private final Tokens tokens;
    private final List<Token> arraysRead = new ArrayList<>();
    private final Set<String> assigned = new HashSet<>();
    private int operators;

    ExpressionParser(Tokens tokens) {
        this.tokens = tokens;
    }

    void beginCommand() {
        operators = 0;
    }

    Expression expression() {
        return chain("+-", () -> chain("*/%", this::signed));
    }

    private Expression signed() {
        if (!tokens.accept("-")) {
            return chain("^", this::atom);
        }
        return negated(tokens.nested(this::signed));
    }

    private static Expression negated(Expression operand) {
        return operand instanceof Literal literal && !(literal.value() instanceof Value.Str)
                ? new Literal(Arithmetic.negate(literal.value()))
                : new Expression.Negation(operand);
    }

    /** Operands with any of these operators between them, grouped from the left. */
    private Expression chain(String symbols, Supplier<Expression> operand) {
        Expression left = operand.get();
        while (tokens.peek().kind() == Kind.SYMBOL
                && symbols.contains(tokens.peek().text())) {
            left = binary(operator().text().charAt(0), left, operand.get());
        }
        return left;
    }

    private static Expression binary(char operator, Expression left, Expression right) {
        Expression whole = new Expression.Binary(operator, left, right);
        try {
            if (left instanceof Literal a && right instanceof Literal b && isCheap(operator, a.value(), b.value())) {
                return new Literal(Arithmetic.apply(operator, a.value(), b.value()));
            }
            return whole;
        } catch (GrammarException e) {
            return whole; // It is a mistake only if it is ever evaluated.
        }
    }

    /** Parsing has no time limit, so it leaves long computations to the check. */
    private static boolean isCheap(char operator, Value left, Value right) {
        return !(left instanceof Value.BigInt big && big.integer().bitLength() > 1000)
                && (operator != '^' || (right instanceof Value.Int exponent && exponent.value() <= 100));
    }

    private Token operator() {
        if (++operators > MAX_OPERATORS) {
            throw new GrammarException("a command may have at most " + MAX_OPERATORS + " operators")
                    .at(tokens.peek().place());
        }
        return tokens.take();
    }

    private Expression atom() {
        Token token = tokens.peek();
        if (token.is("(")) {
            return tokens.inParentheses(this::expression);
        }
        if (tokens.accept("-")) {
            return negated(tokens.nested(this::atom));
        }
        if (tokens.accept("STRLEN")) {
            return new Expression.Length(tokens.inParentheses(this::expression));
        }
        return switch (token.kind()) {
            case NAME -> variable();
            case STRING -> new Literal(new Value.Str(tokens.take().text()));
            case NUMBER -> new Literal(number(tokens.take()));
            default -> throw tokens.expected("a number, a string or a variable");
        };
    }

    private static Value number(Token token) {
        try {
            return token.text().chars().allMatch(Character::isDigit)
                    ? Arithmetic.parseInteger(token.text())
                    : Arithmetic.parseFloat(token.text());
        } catch (GrammarException e) {
            throw e.at(token.place());
        }
    }

    /** A variable that a command sets. */
    Expression.Variable target() {
        Expression.Variable target = variable();
        assigned.add(target.name());
        return target;
    }

    private String array() {
        arraysRead.add(tokens.peek());
        return tokens.name();
    }

    /** An array that nothing sets is empty, so a misspelt name would make its test pass on every input. */
    void requireArraysSet() {
        for (Token array : arraysRead) {
            if (!assigned.contains(array.text())) {
                throw new GrammarException("no command sets the array " + array.text()).at(array.place());
            }
        }
    }

    private Expression.Variable variable() {
        String name = tokens.name();
        List<Expression> indices = List.of();
        if (tokens.accept("[")) {
            indices = tokens.nested(() -> tokens.list(this::expression));
            tokens.expect("]");
        }
        return new Expression.Variable(name, indices);
    }

    /** As in the language's own interpreter, {@code &&} and {@code ||} have one precedence and group from the left. */
    Condition condition() {
        Condition left = simpleCondition();
        while (tokens.peek().is("&&") || tokens.peek().is("||")) {
            left = operator().is("&&")
                    ? new Condition.And(left, simpleCondition())
                    : new Condition.Or(left, simpleCondition());
        }
        return left;
    }

    private Condition simpleCondition() {
        if (tokens.accept("!")) {
            // As in the language's own interpreter, it negates all that follows: !A || B is !(A || B).
            return new Condition.Not(tokens.nested(this::condition));
        }
        if (tokens.accept("ISEOF")) {
            return new Condition.AtEnd();
        }
        if (tokens.accept("MATCH")) {
            return new Condition.NextIs(tokens.inParentheses(this::expression));
        }
        if (tokens.accept("UNIQUE")) {
            return new Condition.Unique(tokens.inParentheses(() -> tokens.list(this::array)));
        }
        if (tokens.accept("INARRAY")) {
            return tokens.inParentheses(() -> {
                Expression value = expression();
                tokens.expect(",");
                return new Condition.InArray(value, array());
            });
        }
        if (tokens.peek().is("(") && !opensExpression()) {
            return tokens.inParentheses(this::condition);
        }
        Expression left = expression();
        if (!isComparison(tokens.peek())) {
            throw tokens.expected("a comparison such as \"==\" or \"<\"");
        }
        return new Condition.Comparison(tokens.take().text(), left, expression());
    }

    /** Whether the next parenthesis holds an expression, as in {@code (a+b) < c}: an operator then follows it. */
    private boolean opensExpression() {
        int ahead = 1;
        for (int depth = 1; depth > 0 && tokens.peek(ahead).kind() != Kind.END_OF_FILE; ahead++) {
            depth += tokens.peek(ahead).is("(") ? 1 : 0;
            depth -= tokens.peek(ahead).is(")") ? 1 : 0;
        }
        Token after = tokens.peek(ahead);
        return isComparison(after) || (after.kind() == Kind.SYMBOL && "+-*/%^".contains(after.text()));
    }

    private static boolean isComparison(Token token) {
        return token.kind() == Kind.SYMBOL && COMPARISONS.contains(token.text());
    }
}
