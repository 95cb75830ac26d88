package dev.assay.grader.contest.stress.grammar;

import dev.assay.grader.contest.ctd.Condition;
import dev.assay.grader.contest.ctd.Evaluator;
import dev.assay.grader.contest.ctd.Expression;
import dev.assay.grader.contest.ctd.Grammar;
import dev.assay.grader.contest.ctd.GrammarCommand;
import dev.assay.grader.contest.ctd.GrammarException;
import dev.assay.grader.contest.ctd.Regex;
import dev.assay.grader.contest.ctd.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a grammar that writes what the grammar would read. The text is usually valid, but only the validators
 * can say so: a regular expression, for example, may also match the text that follows it.
 */
final class GrammarWriter implements Evaluator.Lookahead {
    private static final int MAX_STEPS = 2_000_000;
    private static final int MAX_LENGTH = 4 << 20;
    private static final int MAX_REFUSALS = 5000;
    private static final int USUAL_DECIMALS = 4;

    /** Bounds are cut to so many digits, since one number of a million digits takes many seconds to draw and to write. */
    private static final int MAX_DIGITS = 1200;

    private final GrammarHints hints;
    private final Values values;
    private final Evaluator evaluator = new Evaluator(this);
    private final StringBuilder text = new StringBuilder();
    private final Map<String, Regex> patterns = new HashMap<>();
    private final Map<List<String>, Set<List<Value>>> tuples = new HashMap<>();
    private @Nullable Boolean fixedLookahead;
    private int steps;

    /** The choices so far lead to no valid input. */
    private static final class DeadEnd extends RuntimeException {
        DeadEnd() {
            super(null, null, false, false);
        }
    }

    private record Range(BigInteger min, BigInteger max) {}

    GrammarWriter(GrammarHints hints, Values values) {
        this.hints = hints;
        this.values = values;
    }

    /** Empty if an assertion fails, a range is empty, or the input grows too long. */
    Optional<String> write(Grammar grammar) {
        try {
            grammar.commands().forEach(this::run);
            return Optional.of(text.toString());
        } catch (DeadEnd | GrammarException e) {
            return Optional.empty();
        }
    }

    /** A measure of the work done. */
    int steps() {
        return steps;
    }

    @Override
    public boolean atEnd() {
        return fixedLookahead != null ? fixedLookahead : values.lookahead();
    }

    @Override
    public boolean nextIsOneOf(String characters) {
        return atEnd();
    }

    private void run(GrammarCommand command) {
        step();
        if (command instanceof GrammarCommand.ReadString read) {
            text.append(evaluator.value(read.string()).string());
        } else if (command instanceof GrammarCommand.ReadInt read) {
            writeInteger(read);
        } else if (command instanceof GrammarCommand.ReadFloat read) {
            writeFloat(read);
        } else if (command instanceof GrammarCommand.ReadRegex read) {
            writeMatch(read);
        } else if (command instanceof GrammarCommand.Assert check) {
            require(holdsWith(true, check.condition()) || holdsWith(false, check.condition()));
            if (check.condition() instanceof Condition.Unique unique) {
                tuples.remove(unique.arrays());
            }
        } else if (command instanceof GrammarCommand.Assign assign) {
            evaluator.run(assign);
        } else if (command instanceof GrammarCommand.Unset unset) {
            evaluator.run(unset);
            unset.names().forEach(name -> tuples.remove(hints.uniqueGroupOf(name)));
        } else if (command instanceof GrammarCommand.Repeat repeat) {
            long count = evaluator.count(repeat.count());
            for (long i = 0; i < count; i++) {
                evaluator.assign(repeat.counter(), new Value.Int(i));
                iterate(i, repeat.separator(), repeat.body());
            }
            evaluator.assign(repeat.counter(), new Value.Int(count));
        } else if (command instanceof GrammarCommand.While loop) {
            for (long i = 0; continues(loop, i); i++) {
                iterate(i, loop.separator(), loop.body());
            }
        } else if (command instanceof GrammarCommand.If branch) {
            (evaluator.holds(branch.condition()) ? branch.then() : branch.otherwise()).forEach(this::run);
        }
    }

    private void step() {
        require(++steps < MAX_STEPS && text.length() < MAX_LENGTH);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new DeadEnd();
        }
    }

    private void iterate(long iteration, @Nullable GrammarCommand separator, List<GrammarCommand> body) {
        step();
        if (iteration > 0 && separator != null) {
            run(separator);
        }
        body.forEach(this::run);
    }

    private boolean continues(GrammarCommand.While loop, long iteration) {
        evaluator.assign(loop.counter(), new Value.Int(iteration));
        boolean holds = holdsWith(true, loop.condition());
        return holds == holdsWith(false, loop.condition()) ? holds : values.continues(loop, iteration);
    }

    private boolean holdsWith(boolean lookahead, Condition condition) {
        fixedLookahead = lookahead;
        boolean holds = evaluator.holds(condition);
        fixedLookahead = null;
        return holds;
    }

    private void writeInteger(GrammarCommand.ReadInt read) {
        Range range = narrowed(
                read,
                withinReach(evaluator.value(read.min()).integer()),
                withinReach(evaluator.value(read.max()).integer()));
        // Ten draws for each number of the range are nearly sure to find one that is still free.
        int tries = range.max()
                                .subtract(range.min())
                                .min(BigInteger.valueOf(MAX_REFUSALS / 10))
                                .intValue()
                        * 10
                + 10;
        for (int refusals = 0; refusals < tries; refusals++) {
            BigInteger number = values.integer(read, range.min(), range.max(), refusals);
            if (assignIfUnique(read.target(), Value.of(number))) {
                text.append(number);
                return;
            }
            step();
        }
        throw new DeadEnd();
    }

    private void writeFloat(GrammarCommand.ReadFloat read) {
        GrammarCommand.Decimals decimals = read.decimals();
        BigDecimal min = withinReach(evaluator.value(read.min()).decimal());
        BigDecimal max = withinReach(evaluator.value(read.max()).decimal());
        long fewest = decimals == null ? 0 : evaluator.count(decimals.min());
        long most = decimals == null ? USUAL_DECIMALS : evaluator.count(decimals.max());
        require(min.compareTo(max) <= 0 && fewest <= most && fewest < 1000);
        String number = values.real(read, min, max, (int) fewest, (int) Math.min(most, fewest + 20));
        require(assignIfUnique(read.target(), new Value.Real(new BigDecimal(number))));
        text.append(number);
    }

    private static BigInteger withinReach(BigInteger bound) {
        return bound.bitLength() <= 4 * MAX_DIGITS
                ? bound
                : BigInteger.valueOf(bound.signum()).shiftLeft(4 * MAX_DIGITS);
    }

    private static BigDecimal withinReach(BigDecimal bound) {
        long digits = (long) bound.precision() - bound.scale();
        return Math.abs(digits) <= MAX_DIGITS
                ? bound
                : BigDecimal.valueOf(bound.signum(), digits > 0 ? -MAX_DIGITS : MAX_DIGITS);
    }

    private void writeMatch(GrammarCommand.ReadRegex read) {
        Regex pattern = patterns.computeIfAbsent(evaluator.value(read.pattern()).string(), Regex::parse);
        Range length = narrowed(read, BigInteger.ZERO, BigInteger.valueOf(MAX_LENGTH));
        String match =
                values.text(read, pattern, length.min().intValue(), length.max().intValue());
        require(assignIfUnique(read.target(), new Value.Str(match)));
        text.append(match);
    }

    private Range narrowed(GrammarCommand read, BigInteger lowest, BigInteger highest) {
        BigInteger min = lowest;
        BigInteger max = highest;
        for (GrammarHints.Bound bound : hints.boundsOf(read)) {
            Value limit = valueOrNull(bound.limit());
            if (limit != null && limit.isInteger()) {
                String operator = bound.operator();
                BigInteger gap = operator.length() == 1 ? BigInteger.ONE : BigInteger.ZERO;
                if (operator.startsWith(">") || operator.equals("==")) {
                    min = min.max(limit.integer().add(gap));
                }
                if (operator.startsWith("<") || operator.equals("==")) {
                    max = max.min(limit.integer().subtract(gap));
                }
            }
        }
        require(min.compareTo(max) <= 0);
        return new Range(min, max);
    }

    /** False if the value completes a tuple that a later {@code UNIQUE} would find twice. */
    private boolean assignIfUnique(Expression.@Nullable Variable target, Value value) {
        if (target == null) {
            return true;
        }
        evaluator.assign(target, value);
        List<String> group = hints.uniqueGroupOf(target.name());
        if (group.isEmpty() || !group.get(group.size() - 1).equals(target.name())) {
            return true;
        }
        List<Value> tuple = new ArrayList<>();
        for (String array : group) {
            Value element = valueOrNull(new Expression.Variable(array, target.indices()));
            if (element == null) {
                return true;
            }
            tuple.add(element);
        }
        return tuples.computeIfAbsent(group, unused -> new HashSet<>()).add(tuple);
    }

    private @Nullable Value valueOrNull(Expression expression) {
        try {
            return evaluator.value(expression);
        } catch (GrammarException e) {
            return null;
        }
    }
}
