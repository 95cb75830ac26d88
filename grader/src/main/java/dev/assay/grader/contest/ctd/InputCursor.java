package dev.assay.grader.contest.ctd;

import dev.assay.grader.contest.ctd.GrammarCommand.Notation;
import java.nio.charset.StandardCharsets;

/** A position in an input, and the syntax of the numbers there. */
final class InputCursor implements Evaluator.Lookahead {
    private static final int LONG_DIGITS = 18;

    final byte[] data;
    int at;

    /** The input does not match. The position is where the failed command started. */
    static final class Refused extends RuntimeException {
        Refused(String problem) {
            super(problem, null, false, false);
        }
    }

    InputCursor(byte[] data) {
        this.data = data;
    }

    @Override
    public boolean atEnd() {
        return at == data.length;
    }

    @Override
    public boolean nextIsOneOf(String characters) {
        return at < data.length && characters.indexOf(data[at] & 0xFF) >= 0;
    }

    void readString(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (at + i == data.length || (data[at + i] & 0xFF) != text.charAt(i)) {
                throw expected(new Value.Str(text).show());
            }
        }
        at += text.length();
    }

    Value readInteger() {
        int start = at;
        int first = wholePart("an integer");
        if (first > start && data[first] == '0') {
            throw new Refused("zero must not have a minus sign");
        }
        if (at - first > LONG_DIGITS) {
            return parse(start, true);
        }
        long value = 0;
        for (int i = first; i < at; i++) {
            value = value * 10 + (data[i] - '0');
        }
        return new Value.Int(first > start ? -value : value);
    }

    /** {@code maxDecimals} is negative if any number of decimals will do. */
    Value readFloat(Notation notation, long minDecimals, long maxDecimals) {
        int start = at;
        int first = wholePart("a number");
        boolean normalized = at - first == 1 && data[first] != '0';
        int decimals = 0;
        if (accept(".")) {
            decimals = digits();
            if (decimals == 0) {
                throw new Refused("a digit must follow the decimal point");
            }
        }
        boolean scientific = notation != Notation.FIXED && accept("eE");
        if (scientific) {
            accept("+-");
            int exponent = digits();
            if (exponent == 0 || (exponent > 1 && data[at - exponent] == '0')) {
                throw new Refused("an exponent must be an integer without leading zeros");
            }
        } else if (notation == Notation.SCIENTIFIC) {
            throw new Refused("the number must have an exponent");
        }
        if (maxDecimals >= 0 && (decimals < minDecimals || decimals > maxDecimals)) {
            throw new Refused(
                    "the number must have " + minDecimals + " to " + maxDecimals + " decimals, but it has " + decimals);
        }
        if (maxDecimals >= 0 && scientific && !normalized) {
            throw new Refused("a number with an exponent must have one digit from 1 to 9 before its point");
        }
        return parse(start, false);
    }

    /** Reads a sign and digits, and returns where the digits start. */
    private int wholePart(String what) {
        int start = at;
        accept("-");
        int first = at;
        int digits = digits();
        if (digits == 0) {
            at = start;
            throw expected(what);
        }
        if (digits > 1 && data[first] == '0') {
            throw new Refused("the number " + new Value.Str(text(start, at)).show() + " has a leading zero");
        }
        return first;
    }

    private Value parse(int start, boolean integer) {
        try {
            return integer ? Arithmetic.parseInteger(text(start, at)) : Arithmetic.parseFloat(text(start, at));
        } catch (GrammarException e) {
            throw new Refused(e.getMessage());
        }
    }

    private int digits() {
        int start = at;
        while (at < data.length && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at - start;
    }

    private boolean accept(String characters) {
        boolean found = nextIsOneOf(characters);
        at += found ? 1 : 0;
        return found;
    }

    String text(int start, int end) {
        return new String(data, start, end - start, StandardCharsets.ISO_8859_1);
    }

    Refused expected(String what) {
        int end = at;
        while (end < data.length && end - at < 20 && (end == at || data[end - 1] != '\n')) {
            end++;
        }
        return new Refused("expected " + what + ", but found "
                + (atEnd() ? "the end of the input" : new Value.Str(text(at, end)).show()));
    }
}
