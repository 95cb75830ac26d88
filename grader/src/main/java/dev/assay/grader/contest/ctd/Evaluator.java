package dev.assay.grader.contest.ctd;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes expressions and conditions, and holds the variables of one pass over a grammar. It reads no input, so it
 * serves to write inputs as well as to check them. Its methods throw {@link GrammarException} for a mistake in the
 * grammar, such as a variable with no value.
 */
public final class Evaluator {
    private static final long MAX_COUNT = 0xFFFF_FFFFL;

    private final Variables variables = new Variables();
    private final Lookahead lookahead;

    /** Answers the two conditions that depend on what comes next in the input. */
    public interface Lookahead {
        boolean atEnd();

        boolean nextIsOneOf(String characters);
    }

    public Evaluator(Lookahead lookahead) {
        this.lookahead = lookahead;
    }

    public Value value(Expression expression) {
        if (expression instanceof Expression.Literal literal) {
            return literal.value();
        }
        if (expression instanceof Expression.Variable variable) {
            List<Value> indices = indices(variable);
            Value value = variables.get(variable.name(), indices);
            if (value == null) {
                throw new GrammarException("the variable " + variable.name()
                        + (indices.isEmpty()
                                ? ""
                                : indices.stream().map(Value::show).toList()) + " has no value");
            }
            return value;
        }
        if (expression instanceof Expression.Binary binary) {
            return Arithmetic.apply(binary.operator(), value(binary.left()), value(binary.right()));
        }
        if (expression instanceof Expression.Negation negation) {
            return Arithmetic.negate(value(negation.operand()));
        }
        return new Value.Int(
                value(((Expression.Length) expression).string()).string().length());
    }

    /** The value of a number of repetitions or of decimals. */
    public long count(Expression expression) {
        Value value = value(expression);
        if (value instanceof Value.Int count && count.value() >= 0 && count.value() <= MAX_COUNT) {
            return count.value();
        }
        throw new GrammarException("a count must be an integer from 0 to " + MAX_COUNT + ", but it is " + value.show());
    }

    public boolean holds(Condition condition) {
        if (condition instanceof Condition.Comparison comparison) {
            int order = Arithmetic.compare(value(comparison.left()), value(comparison.right()));
            return switch (comparison.operator()) {
                case "<" -> order < 0;
                case ">" -> order > 0;
                case "<=" -> order <= 0;
                case ">=" -> order >= 0;
                case "==" -> order == 0;
                default -> order != 0;
            };
        }
        if (condition instanceof Condition.Not not) {
            return !holds(not.operand());
        }
        if (condition instanceof Condition.And and) {
            return holds(and.left()) && holds(and.right());
        }
        if (condition instanceof Condition.Or or) {
            return holds(or.left()) || holds(or.right());
        }
        if (condition instanceof Condition.NextIs next) {
            return lookahead.nextIsOneOf(value(next.characters()).string());
        }
        if (condition instanceof Condition.Unique unique) {
            return variables.areUnique(unique.arrays());
        }
        if (condition instanceof Condition.InArray in) {
            return variables.contains(in.array(), value(in.value()));
        }
        return lookahead.atEnd();
    }

    /** Does nothing if there is no target. */
    public void assign(Expression.@Nullable Variable target, Value value) {
        if (target != null) {
            variables.set(target.name(), indices(target), value);
        }
    }

    public void run(GrammarCommand.Assign command) {
        for (GrammarCommand.Assignment assignment : command.assignments()) {
            assign(assignment.target(), value(assignment.value()));
        }
    }

    public void run(GrammarCommand.Unset command) {
        command.names().forEach(variables::unset);
    }

    private List<Value> indices(Expression.Variable variable) {
        List<Expression> indices = variable.indices();
        if (indices.isEmpty()) {
            return List.of();
        }
        Value[] values = new Value[indices.size()];
        for (int i = 0; i < values.length; i++) {
            Value index = value(indices.get(i));
            values[i] = index instanceof Value.Int ? index : Value.of(index.integer());
        }
        return List.of(values);
    }
}
