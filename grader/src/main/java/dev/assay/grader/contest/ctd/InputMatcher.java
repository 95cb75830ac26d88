package dev.assay.grader.contest.ctd;

import dev.assay.grader.contest.ctd.InputCursor.Refused;
import dev.assay.grader.support.Units;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Checks inputs against one grammar. Thread-safe. */
public final class InputMatcher {
    private static final int STEPS_BETWEEN_CLOCK_READINGS = 256;
    private static final int CACHED_PATTERNS = 100;

    private final Grammar grammar;
    private final Duration timeLimit;
    private final Map<String, RegexMatcher> patterns = new ConcurrentHashMap<>();

    /** The first place where an input breaks the grammar. Lines and columns count from 1, and columns count bytes. */
    public record Violation(int line, int column, String problem, GrammarCommand.@Nullable Rule rule) {
        public String message() {
            return "line " + line + ", column " + column + ": " + problem
                    + (rule == null ? "" : " (rule " + rule + ")");
        }
    }

    /** Is told of each value that is read, in order. Its bytes are those from {@code start} up to {@code end}. */
    public interface Listener {
        Listener NONE = new Listener() {};

        /** An {@code INT} or a {@code FLOAT} read a value within these bounds. */
        default void number(GrammarCommand command, Value value, Value min, Value max, int start, int end) {}

        /** A {@code REGEX} matched. The bounds on its length are 0 and {@link Regex.Repeat#UNBOUNDED} if not known. */
        default void string(GrammarCommand.ReadRegex command, int minLength, int maxLength, int start, int end) {}
    }

    /** {@code timeLimit} is for one input. */
    public InputMatcher(Grammar grammar, Duration timeLimit) {
        this.grammar = grammar;
        this.timeLimit = timeLimit;
    }

    public Grammar grammar() {
        return grammar;
    }

    /**
     * Empty if the input is valid.
     *
     * @throws GrammarException if the grammar has a mistake that shows only when it runs, or takes too long
     */
    public Optional<Violation> check(byte[] input, Listener listener) {
        Pass pass = new Pass(input, listener);
        try {
            pass.run(grammar.commands());
            pass.begin(null);
            pass.readEnd();
            return Optional.empty();
        } catch (Refused e) {
            return Optional.of(pass.violation(String.valueOf(e.getMessage())));
        } catch (GrammarException e) {
            Violation place = pass.violation("");
            throw e.at("rule " + place.rule() + ", at line " + place.line() + " of the input");
        }
    }

    /** One pass over one input. */
    private final class Pass {
        private final InputCursor input;
        private final Evaluator evaluator;
        private final Listener listener;
        private final long startNanos = System.nanoTime();
        private @Nullable GrammarCommand current;
        private int start;
        private long steps;
        private long assignments;

        Pass(byte[] data, Listener listener) {
            this.input = new InputCursor(data);
            this.evaluator = new Evaluator(input);
            this.listener = listener;
        }

        void run(List<GrammarCommand> commands) {
            for (int i = 0; i < commands.size(); i++) {
                run(commands.get(i));
            }
        }

        private void run(GrammarCommand command) {
            begin(command);
            if (command instanceof GrammarCommand.ReadString read) {
                input.readString(evaluator.value(read.string()).string());
            } else if (command instanceof GrammarCommand.ReadInt read) {
                inRange(read, integer(read.min()), integer(read.max()), input.readInteger(), read.target());
            } else if (command instanceof GrammarCommand.ReadFloat read) {
                readFloat(read);
            } else if (command instanceof GrammarCommand.ReadRegex read) {
                readRegex(read);
            } else if (command instanceof GrammarCommand.Assert check) {
                if (!evaluator.holds(check.condition())) {
                    throw new Refused("the condition is false");
                }
            } else if (command instanceof GrammarCommand.Assign assign) {
                assignments++;
                evaluator.run(assign);
            } else if (command instanceof GrammarCommand.Unset unset) {
                assignments++;
                evaluator.run(unset);
            } else if (command instanceof GrammarCommand.Repeat repeat) {
                repeat(repeat);
            } else if (command instanceof GrammarCommand.While loop) {
                loop(loop);
            } else if (command instanceof GrammarCommand.If branch) {
                run(evaluator.holds(branch.condition()) ? branch.then() : branch.otherwise());
            } else {
                readEnd();
            }
        }

        void begin(@Nullable GrammarCommand command) {
            current = command;
            start = input.at;
            if (command != null) {
                step();
            }
        }

        private void step() {
            if (++steps % STEPS_BETWEEN_CLOCK_READINGS == 0 && System.nanoTime() - startNanos > timeLimit.toNanos()) {
                throw new GrammarException("the check did not end within " + Units.time(timeLimit)
                        + " (--checker-time-limit allows more)");
            }
        }

        void readEnd() {
            if (!input.atEnd()) {
                throw input.expected("the end of the input");
            }
        }

        private Value integer(Expression bound) {
            Value value = evaluator.value(bound);
            return value instanceof Value.Int ? value : Value.of(value.integer());
        }

        private void readFloat(GrammarCommand.ReadFloat read) {
            GrammarCommand.Decimals decimals = read.decimals();
            Value value = decimals == null
                    ? input.readFloat(read.notation(), 0, -1)
                    : input.readFloat(
                            read.notation(), evaluator.count(decimals.min()), evaluator.count(decimals.max()));
            inRange(read, evaluator.value(read.min()), evaluator.value(read.max()), value, read.target());
        }

        private void inRange(
                GrammarCommand command, Value min, Value max, Value value, Expression.@Nullable Variable target) {
            if (Arithmetic.compare(value, min) < 0 || Arithmetic.compare(value, max) > 0) {
                throw new Refused(value.show() + " is not in the range from " + min.show() + " to " + max.show());
            }
            listener.number(command, value, min, max, start, input.at);
            evaluator.assign(target, value);
        }

        private void readRegex(GrammarCommand.ReadRegex read) {
            String pattern = evaluator.value(read.pattern()).string();
            RegexMatcher matcher = patterns.get(pattern);
            if (matcher == null) {
                if (patterns.size() >= CACHED_PATTERNS) {
                    patterns.clear();
                }
                matcher = patterns.computeIfAbsent(pattern, text -> new RegexMatcher(Regex.parse(text)));
            }
            int end = matcher.match(input.data, start, this::step);
            if (end < 0) {
                throw input.expected("text that matches the regular expression");
            }
            input.at = end;
            RegexMatcher.Run run = matcher.onlyRun();
            listener.string(
                    read, run == null ? 0 : run.min(), run == null ? Regex.Repeat.UNBOUNDED : run.max(), start, end);
            if (read.target() != null) {
                assign(read.target(), new Value.Str(input.text(start, end)));
            }
        }

        private void repeat(GrammarCommand.Repeat repeat) {
            long count = evaluator.count(repeat.count());
            for (long i = 0; i < count; i++) {
                begin(repeat);
                count(repeat.counter(), i);
                iterate(i, repeat.separator(), repeat.body());
            }
            count(repeat.counter(), count);
        }

        private void loop(GrammarCommand.While loop) {
            for (long i = 0; ; i++) {
                begin(loop);
                int position = input.at;
                long assigned = assignments;
                count(loop.counter(), i);
                if (!evaluator.holds(loop.condition())) {
                    return;
                }
                iterate(i, loop.separator(), loop.body());
                if (i > 0 && position == input.at && assigned == assignments) {
                    begin(loop);
                    throw new GrammarException("this loop never ends, since it reads nothing and sets no variable");
                }
            }
        }

        private void iterate(long iteration, @Nullable GrammarCommand separator, List<GrammarCommand> body) {
            if (iteration > 0 && separator != null) {
                run(separator);
            }
            run(body);
        }

        private void count(Expression.@Nullable Variable counter, long iteration) {
            if (counter != null) {
                assign(counter, new Value.Int(iteration));
            }
        }

        private void assign(Expression.Variable target, Value value) {
            assignments++;
            evaluator.assign(target, value);
        }

        Violation violation(String problem) {
            int line = 1;
            int lineStart = 0;
            for (int i = 0; i < start; i++) {
                if (input.data[i] == '\n') {
                    line++;
                    lineStart = i + 1;
                }
            }
            return new Violation(line, start - lineStart + 1, problem, current == null ? null : current.rule());
        }
    }
}
