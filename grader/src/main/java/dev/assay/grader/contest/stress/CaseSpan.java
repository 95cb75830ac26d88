package dev.assay.grader.contest.stress;

import dev.assay.grader.contest.stress.text.InputText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How far a suite's inputs reach: their most tokens, and their longest word and extreme integers at each kind of place. */
final class CaseSpan {
    /** Each of so many tokens of the first line is a kind of place. All other tokens are one more kind. */
    private static final int HEADER = 8;

    /** A longer run of digits is a word. */
    private static final int MAX_DIGITS = 18;

    private final Map<Measure, long[]> reach = new EnumMap<>(Measure.class);

    /** A direction in which an input can be extreme. */
    enum Measure {
        TOKENS,
        LENGTH,
        POSITIVE,
        NEGATIVE
    }

    /**
     * One way in which an input lies far outside the span.
     *
     * @param value the input's measure, without a sign
     * @param reached the same for the cases
     * @param place the token that shows it
     */
    record Excess(Measure measure, int kind, long value, long reached, InputText.Place place) {}

    /** Is told the measures of an input. */
    private interface Visitor {
        void visit(Measure measure, int kind, long value, int line, int column);
    }

    CaseSpan() {
        for (Measure measure : Measure.values()) {
            reach.put(measure, new long[HEADER + 1]);
        }
    }

    void add(InputStream input) throws IOException {
        scan(
                input,
                (measure, kind, value, line, column) -> reach(measure)[kind] = Math.max(reach(measure)[kind], value));
    }

    /** The largest excess for each measure and kind of place. */
    List<Excess> excesses(String text) throws IOException {
        Map<List<?>, Excess> found = new LinkedHashMap<>();
        scan(
                new ByteArrayInputStream(text.getBytes(StandardCharsets.ISO_8859_1)),
                (measure, kind, value, line, column) -> {
                    long reached = reach(measure)[kind];
                    if (value > leeway(measure, reached)) {
                        found.merge(
                                List.of(measure, kind),
                                new Excess(measure, kind, value, reached, new InputText.Place(line, column)),
                                (old, other) -> other.value() > old.value() ? other : old);
                    }
                });
        return List.copyOf(found.values());
    }

    /** Cases often stop a little short of a bound, so a little more is not far. */
    private static long leeway(Measure measure, long reached) {
        return switch (measure) {
            case TOKENS -> reached + reached / 4 + 8;
            case LENGTH -> reached + reached / 4 + 2;
            case POSITIVE -> 2 * reached + 10;
            case NEGATIVE -> 2 * reached;
        };
    }

    private long[] reach(Measure measure) {
        return Objects.requireNonNull(reach.get(measure));
    }

    /** Counts lines and columns as {@link InputText} does. */
    private static void scan(InputStream input, Visitor visitor) throws IOException {
        Token token = new Token(visitor);
        byte[] chunk = new byte[1 << 13];
        for (int read = input.read(chunk); read >= 0; read = input.read(chunk)) {
            for (int i = 0; i < read; i++) {
                token.take(chunk[i]);
            }
        }
        token.take((byte) '\n');
        visitor.visit(Measure.TOKENS, 0, token.count, 0, 0);
    }

    /** The token that is being read. */
    private static final class Token {
        private final Visitor visitor;
        private long count;
        private int line;
        private int column;
        private long length;
        private long digits;
        private long number;
        private boolean isNegative;

        Token(Visitor visitor) {
            this.visitor = visitor;
        }

        void take(byte next) {
            if (next == ' ' || next == '\n') {
                end();
                line += next == '\n' ? 1 : 0;
                column = next == '\n' ? 0 : column + 1;
                return;
            }
            isNegative |= length++ == 0 && next == '-';
            if (next >= '0' && next <= '9' && ++digits <= MAX_DIGITS) {
                number = 10 * number + next - '0';
            }
        }

        private void end() {
            int kind = line == 0 ? Math.min(column, HEADER) : HEADER;
            if (digits > 0 && digits == length - (isNegative ? 1 : 0)) {
                visitor.visit(isNegative ? Measure.NEGATIVE : Measure.POSITIVE, kind, number, line, column);
            }
            if (digits > MAX_DIGITS || digits < length - (isNegative ? 1 : 0)) {
                visitor.visit(Measure.LENGTH, kind, length, line, column);
            }
            count += length > 0 ? 1 : 0;
            length = 0;
            digits = 0;
            number = 0;
            isNegative = false;
        }
    }
}
