package dev.assay.grader.contest.stress.grammar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.contest.ctd.Grammar;
import dev.assay.grader.contest.ctd.GrammarCommand;
import dev.assay.grader.contest.ctd.GrammarException;
import dev.assay.grader.contest.ctd.InputMatcher;
import dev.assay.grader.contest.ctd.Regex;
import dev.assay.grader.contest.ctd.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An input as the values that each command of its grammar read. An edit changes some values and runs the grammar again,
 * so that everything else follows: loops get shorter, texts are cut, and numbers move into their new ranges. Immutable.
 */
public final class ParsedInput {
    private final Grammar grammar;
    private final GrammarHints hints;
    private final List<Field> fields;

    /** {@code occurrence} counts the earlier values of the same command. */
    private record Field(GrammarCommand command, int occurrence, String text) {}

    private ParsedInput(Grammar grammar, GrammarHints hints, List<Field> fields) {
        this.grammar = grammar;
        this.hints = hints;
        this.fields = fields;
    }

    static Optional<ParsedInput> of(String text, InputMatcher matcher, GrammarHints hints) {
        List<Field> fields = new ArrayList<>();
        IdentityHashMap<GrammarCommand, Integer> counts = new IdentityHashMap<>();
        InputMatcher.Listener listener = new InputMatcher.Listener() {
            @Override
            public void number(GrammarCommand command, Value value, Value min, Value max, int start, int end) {
                add(command, start, end);
            }

            @Override
            public void string(GrammarCommand.ReadRegex command, int minLength, int maxLength, int start, int end) {
                add(command, start, end);
            }

            private void add(GrammarCommand command, int start, int end) {
                fields.add(new Field(command, counts.merge(command, 1, Integer::sum) - 1, text.substring(start, end)));
            }
        };
        try {
            return matcher.check(text.getBytes(ISO_8859_1), listener).isPresent()
                    ? Optional.empty()
                    : Optional.of(new ParsedInput(matcher.grammar(), hints, fields));
        } catch (GrammarException e) {
            return Optional.empty();
        }
    }

    /** How many values it has. */
    public int size() {
        return fields.size();
    }

    /** Null if the value at this index is no integer. */
    public @Nullable BigInteger integer(int index) {
        Field field = fields.get(index);
        return field.command() instanceof GrammarCommand.ReadInt ? new BigInteger(field.text()) : null;
    }

    /** The value at this index if it counts something, and else 0. */
    public int count(int index) {
        BigInteger number = integer(index);
        boolean counts = fields.get(index).command() instanceof GrammarCommand.ReadInt read && hints.isSize(read);
        return counts && number != null && number.bitLength() < 24 ? Math.max(0, number.intValue()) : 0;
    }

    /** The input with another integer, or with the nearest one that its range allows. */
    public Optional<String> with(int index, BigInteger number) {
        return write(replaced(index, number));
    }

    /**
     * The input with a lower count at {@code index}, and without the items from {@code from} up to {@code to} of
     * everything after it that has about that many items.
     */
    public Optional<String> without(int index, int from, int to) {
        int count = count(index);
        List<Field> all = replaced(index, BigInteger.valueOf(count - (to - from)));
        GrammarCommand counter = all.get(index).command();
        IdentityHashMap<GrammarCommand, Integer> firsts = new IdentityHashMap<>();
        IdentityHashMap<GrammarCommand, Integer> totals = new IdentityHashMap<>();
        int end = index + 1;
        for (; end < all.size() && !all.get(end).command().equals(counter); end++) {
            firsts.putIfAbsent(all.get(end).command(), all.get(end).occurrence());
            totals.merge(all.get(end).command(), 1, Integer::sum);
        }
        List<Field> kept = new ArrayList<>(all.subList(0, index + 1));
        for (Field field : all.subList(index + 1, end)) {
            int item = field.occurrence() - firsts.getOrDefault(field.command(), 0);
            int total = totals.getOrDefault(field.command(), 0);
            String text = field.text();
            if (item < from || item >= to || (total != count && total != count - 1)) {
                boolean isCounted = text.length() == count
                        && !hints.boundsOf(field.command()).isEmpty()
                        && field.command() instanceof GrammarCommand.ReadRegex;
                kept.add(
                        isCounted
                                ? new Field(field.command(), item, text.substring(0, from) + text.substring(to))
                                : field);
            }
        }
        kept.addAll(all.subList(end, all.size()));
        return write(kept);
    }

    private List<Field> replaced(int index, BigInteger number) {
        List<Field> changed = new ArrayList<>(fields);
        Field old = fields.get(index);
        changed.set(index, new Field(old.command(), old.occurrence(), number.toString()));
        return changed;
    }

    private Optional<String> write(List<Field> kept) {
        return new GrammarWriter(hints, new Replay(kept)).write(grammar);
    }

    /** Gives each command its old values in order, and the simplest value when they run out. */
    private static final class Replay implements Values {
        private final IdentityHashMap<GrammarCommand, Deque<String>> queues = new IdentityHashMap<>();
        private int left;

        Replay(List<Field> fields) {
            fields.forEach(field -> queues.computeIfAbsent(field.command(), unused -> new ArrayDeque<>())
                    .add(field.text()));
            left = fields.size();
        }

        private String next(GrammarCommand command, String otherwise) {
            left--;
            Deque<String> queue = queues.get(command);
            return queue == null || queue.isEmpty() ? otherwise : queue.remove();
        }

        @Override
        public BigInteger integer(GrammarCommand.ReadInt read, BigInteger min, BigInteger max, int refusals) {
            BigInteger number =
                    refusals == 0 ? new BigInteger(next(read, "0")) : min.add(BigInteger.valueOf(refusals - 1));
            return number.max(min).min(max);
        }

        @Override
        public String real(
                GrammarCommand.ReadFloat read, BigDecimal min, BigDecimal max, int minDecimals, int maxDecimals) {
            return next(read, min.toPlainString());
        }

        @Override
        public String text(GrammarCommand.ReadRegex read, Regex pattern, int minLength, int maxLength) {
            String old = next(read, "");
            return old.substring(0, Math.min(old.length(), maxLength));
        }

        @Override
        public boolean continues(GrammarCommand.While loop, long iteration) {
            return left > 0;
        }

        @Override
        public boolean lookahead() {
            return left <= 0;
        }
    }
}
