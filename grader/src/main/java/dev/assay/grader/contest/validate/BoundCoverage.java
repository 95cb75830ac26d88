package dev.assay.grader.contest.validate;

import dev.assay.grader.contest.ctd.Arithmetic;
import dev.assay.grader.contest.ctd.Grammar;
import dev.assay.grader.contest.ctd.GrammarCommand;
import dev.assay.grader.contest.ctd.InputMatcher;
import dev.assay.grader.contest.ctd.Regex;
import dev.assay.grader.contest.ctd.Value;
import dev.assay.grader.contest.validators.GrammarValidator;
import dev.assay.grader.contest.validators.Validator;
import dev.assay.grader.process.workers.Worker;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which bounds of one grammar the inputs reach. A bound that depends on a variable counts at its value of the time. */
final class BoundCoverage {
    private final IdentityHashMap<GrammarCommand, Range> total = new IdentityHashMap<>();

    /** What one command has read: numbers, or the lengths of strings. */
    private static final class Range {
        private Value smallest;
        private Value largest;
        private boolean reachesMin;
        private boolean reachesMax;

        Range(Value first) {
            smallest = first;
            largest = first;
        }

        void add(Value value, boolean isMin, boolean isMax) {
            if (Arithmetic.compare(value, smallest) < 0) {
                smallest = value;
            } else if (Arithmetic.compare(value, largest) > 0) {
                largest = value;
            }
            reachesMin |= isMin;
            reachesMax |= isMax;
        }

        Range with(Range other) {
            add(other.smallest, other.reachesMin, other.reachesMax);
            add(other.largest, false, false);
            return this;
        }
    }

    /** Collects the ranges of one input, so that threads share nothing while they read. */
    private static final class Recorder implements InputMatcher.Listener {
        private final IdentityHashMap<GrammarCommand, Range> ranges = new IdentityHashMap<>();

        @Override
        public void number(GrammarCommand command, Value value, Value min, Value max, int start, int end) {
            rangeOf(command, value)
                    .add(value, Arithmetic.compare(value, min) == 0, Arithmetic.compare(value, max) == 0);
        }

        @Override
        public void string(GrammarCommand.ReadRegex command, int minLength, int maxLength, int start, int end) {
            int length = end - start;
            Value value = new Value.Int(length);
            boolean open = maxLength == Regex.Repeat.UNBOUNDED;
            rangeOf(command, value).add(value, open || length == minLength, open || length == maxLength);
        }

        private Range rangeOf(GrammarCommand command, Value first) {
            Range range = ranges.get(command);
            if (range == null) {
                range = new Range(first);
                ranges.put(command, range);
            }
            return range;
        }
    }

    /** Checks an input, and records what it reaches. Thread-safe. */
    Optional<Validator.Refusal> check(GrammarValidator validator, Path input, Worker worker) throws IOException {
        Recorder recorder = new Recorder();
        List<GrammarCommand> commands =
                flatten(validator.matcher().grammar().commands()).toList();
        return validator.check(
                input, recorder, () -> write(commands, recorder.ranges), text -> add(commands, text), worker);
    }

    /** One line for each command, which is empty if it read nothing. */
    private static String write(List<GrammarCommand> commands, IdentityHashMap<GrammarCommand, Range> ranges) {
        StringBuilder text = new StringBuilder();
        for (GrammarCommand command : commands) {
            Range range = ranges.get(command);
            if (range != null) {
                text.append(range.smallest.decimal() + " " + range.reachesMin + " " + range.largest.decimal() + " "
                        + range.reachesMax + " " + (range.smallest.isInteger() && range.largest.isInteger()));
            }
            text.append('\n');
        }
        return text.toString();
    }

    private synchronized void add(List<GrammarCommand> commands, String text) {
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String[] words = lines.get(i).split(" ", -1);
            if (words.length > 1) {
                boolean isInteger = Boolean.parseBoolean(words[4]);
                Range range = new Range(valueOf(words[0], isInteger));
                range.add(valueOf(words[2], isInteger), Boolean.parseBoolean(words[1]), Boolean.parseBoolean(words[3]));
                total.merge(commands.get(i), range, Range::with);
            }
        }
    }

    private static Value valueOf(String text, boolean isInteger) {
        return isInteger ? Value.of(new BigInteger(text)) : new Value.Real(new BigDecimal(text));
    }

    /** One message for each command that has a bound which no input reached. */
    List<String> gaps(Grammar grammar) {
        List<String> gaps = new ArrayList<>();
        for (GrammarCommand command : flatten(grammar.commands()).toList()) {
            Range range = total.get(command);
            if (range == null
                    && (command instanceof GrammarCommand.ReadInt || command instanceof GrammarCommand.ReadFloat)) {
                gaps.add("no case has a value for " + name(command));
            } else if (range != null && !(range.reachesMin && range.reachesMax)) {
                String bound = range.reachesMin ? "the upper" : range.reachesMax ? "the lower" : "either";
                gaps.add("no case reaches " + bound + " bound of " + name(command) + ": the "
                        + (command instanceof GrammarCommand.ReadRegex ? "lengths" : "values") + " are from "
                        + range.smallest.show() + " to " + range.largest.show());
            }
        }
        return gaps;
    }

    /** With its column, since a line often has several equal commands. */
    private static String name(GrammarCommand command) {
        return command.rule() + ", column " + command.rule().column();
    }

    private static Stream<GrammarCommand> flatten(List<GrammarCommand> commands) {
        return commands.stream().flatMap(command -> {
            if (command instanceof GrammarCommand.Repeat repeat) {
                return Stream.concat(Stream.ofNullable(repeat.separator()), flatten(repeat.body()));
            }
            if (command instanceof GrammarCommand.While loop) {
                return Stream.concat(Stream.ofNullable(loop.separator()), flatten(loop.body()));
            }
            return command instanceof GrammarCommand.If branch
                    ? Stream.concat(flatten(branch.then()), flatten(branch.otherwise()))
                    : Stream.of(command);
        });
    }
}
