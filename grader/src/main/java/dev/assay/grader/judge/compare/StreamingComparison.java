package dev.assay.grader.judge.compare;

import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.encoding.Encoding;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Walks an output and its answer side by side, in linear time and constant memory. Equal bytes are skipped in bulk, and
 * the rules are consulted only where the two differ.
 *
 * <p>Invariant: what lies behind the two positions matches, and if both follow a byte of a token, they are equally far
 * into corresponding tokens, or at their ends.
 */
final class StreamingComparison {
    /**
     * The first difference that the rules do not allow, with the texts, perhaps cleaned, that the offsets count in.
     *
     * @param inToken whether two tokens differ, and not the white space or the number of tokens
     */
    record Stop(ByteSource output, long outputOffset, ByteSource answer, long answerOffset, boolean inToken) {}

    private final SlidingBuffer out;
    private final SlidingBuffer ans;
    private final Decimal outNumber = new Decimal();
    private final Decimal ansNumber = new Decimal();
    private boolean inToken;

    /** Made on first use, since small outputs never need it. */
    private @Nullable WhitespaceFastPath whitespaceFastPath;

    StreamingComparison(SlidingBuffer out, SlidingBuffer ans) {
        this.out = out;
        this.ans = ans;
    }

    /**
     * Returns null if the output matches. Nearly every answer is read as it is, which is faster; it is cleaned only
     * where that could change the outcome. An output is cleaned only if it was saved like its answer.
     */
    @Nullable
    Stop run(ByteSource output, ByteSource answer, CompareRules rules) throws IOException {
        boolean sameMark = false;
        try (SlidingBuffer o = out.open(output);
                SlidingBuffer a = ans.open(answer)) {
            Encoding encoding = rules.cleansAnswer() ? ans.detectEncoding() : Encoding.PLAIN;
            if (encoding == Encoding.PLAIN) {
                Stop stop = walk(output, answer, rules);
                if (stop == null || !rules.cleansAnswer() || !isNearFinalCtrlZ()) {
                    return stop;
                }
            } else {
                sameMark = out.detectEncoding() == encoding;
            }
        }
        ByteSource cleanOutput = sameMark ? () -> CleanText.open(output) : output;
        ByteSource cleanAnswer = () -> CleanText.open(answer);
        try (SlidingBuffer o = out.open(cleanOutput);
                SlidingBuffer a = ans.open(cleanAnswer)) {
            return walk(cleanOutput, cleanAnswer, rules);
        }
    }

    private boolean isNearFinalCtrlZ() throws IOException {
        return !ans.fill(SlidingBuffer.REACH) && ans.bytes[ans.limit - 1] == CleanText.CTRL_Z;
    }

    private @Nullable Stop walk(ByteSource output, ByteSource answer, CompareRules rules) throws IOException {
        if (rules.skipsOutputBom() && out.detectEncoding() == Encoding.UTF_8_BOM) {
            out.position += Encoding.UTF_8_BOM.markLength();
            out.bytes[out.position - 1] = '\n';
        }
        while (true) {
            boolean outGoesOn = out.fill(1);
            boolean ansGoesOn = ans.fill(1);
            if (!outGoesOn && !ansGoesOn) {
                return null;
            }
            boolean passed = outGoesOn && ansGoesOn && (passEqual() || passUnequal(rules));
            if (!passed && !settle(rules)) {
                return new Stop(output, out.offset(), answer, ans.offset(), inToken);
            }
        }
    }

    /** Skips equal bytes, and tells whether a buffer ran out. */
    private boolean passEqual() {
        int length = Math.min(out.limit - out.position, ans.limit - ans.position);
        int differs = Arrays.mismatch(
                out.bytes, out.position, out.position + length, ans.bytes, ans.position, ans.position + length);
        int equal = differs < 0 ? length : differs;
        out.position += equal;
        ans.position += equal;
        return differs < 0;
    }

    /** Skips blocks and then single bytes that differ in allowed ways, and tells whether a buffer ran out. */
    private boolean passUnequal(CompareRules rules) {
        // Under a tolerance, every rounded number would cost a block's work for nothing.
        if (rules.spacing() == Spacing.TOKENS
                && rules.tolerance() == null
                && out.limit - out.position >= WhitespaceFastPath.BLOCK) {
            if (whitespaceFastPath == null) {
                whitespaceFastPath = new WhitespaceFastPath();
            }
            whitespaceFastPath.pass(out, ans, rules.ignoresCase());
        }
        return passAlike(rules.spacing().blanks(), rules.ignoresCase());
    }

    /** Skips bytes that differ at most in blanks or letter case, and tells whether a buffer ran out. */
    private boolean passAlike(boolean[] blanks, boolean ignoresCase) {
        byte[] x = out.bytes;
        byte[] y = ans.bytes;
        int i = out.position;
        int j = ans.position;
        int iLimit = out.limit;
        int jLimit = ans.limit;
        while (i < iLimit && j < jLimit) {
            int a = x[i] & 0xFF;
            int b = y[j] & 0xFF;
            if (a == b || (blanks[a] && blanks[b])) {
                i++;
                j++;
            } else if (blanks[a] && (b == '\n' || Spacing.isSpace(x[i - 1]))) {
                i++;
            } else if (blanks[b] && (a == '\n' || Spacing.isSpace(y[j - 1]))) {
                j++;
            } else if (ignoresCase && differInCase(a, b)) {
                i++;
                j++;
            } else {
                break;
            }
        }
        out.position = i;
        ans.position = j;
        return i == iLimit || j == jLimit;
    }

    private static boolean differInCase(int a, int b) {
        return (a ^ b) == ' ' && (a | b) >= 'a' && (a | b) <= 'z';
    }

    /** Skips a difference that takes more than one byte of each side to judge, or returns false. */
    private boolean settle(CompareRules rules) throws IOException {
        int a = out.peek();
        int b = ans.peek();
        boolean outInToken = a != SlidingBuffer.END && !Spacing.isSpace(a);
        boolean ansInToken = b != SlidingBuffer.END && !Spacing.isSpace(b);
        boolean betweenTokens = out.isAfterSpace() || ans.isAfterSpace();
        inToken = betweenTokens ? (outInToken && ansInToken) : (outInToken || ansInToken);
        if (inToken) {
            Tolerance tolerance = rules.tolerance();
            return tolerance != null && passNumbers(tolerance);
        }
        if (rules.spacing() == Spacing.WHOLE_LINES) {
            return passLineEnd(a, b);
        }
        if (rules.spacing() == Spacing.EXACT || (a != SlidingBuffer.END && b != SlidingBuffer.END)) {
            return false;
        }
        return out.skipSpaceToEnd() && ans.skipSpaceToEnd();
    }

    private boolean passNumbers(Tolerance tolerance) throws IOException {
        out.fill(SlidingBuffer.REACH);
        ans.fill(SlidingBuffer.REACH);
        int shared = 0;
        while (shared <= Decimal.MAX_LENGTH && !Spacing.isSpace(out.bytes[out.position - shared - 1])) {
            shared++;
        }
        if (!outNumber.parse(out.bytes, out.position - shared, out.limit)
                || !ansNumber.parse(ans.bytes, ans.position - shared, ans.limit)
                || !tolerance.accepts(outNumber, ansNumber)) {
            return false;
        }
        out.position = outNumber.end();
        ans.position = ansNumber.end();
        passFollowingNumbers(tolerance);
        return true;
    }

    /**
     * A rounded number is mostly followed by more, and parsing them outright saves finding each difference and then the
     * token's start. It stops before anything else, equal values included, which are cheaper to skip as bytes.
     */
    private void passFollowingNumbers(Tolerance tolerance) {
        byte[] x = out.bytes;
        byte[] y = ans.bytes;
        int i = out.position;
        int j = ans.position;
        // With REACH bytes ahead, the end of the buffer cannot be mistaken for the end of a number.
        while (out.limit - i >= SlidingBuffer.REACH
                && ans.limit - j >= SlidingBuffer.REACH
                && x[i] == y[j]
                && outNumber.parse(x, i + 1, out.limit)
                && ansNumber.parse(y, j + 1, ans.limit)
                && outNumber.approximate() != ansNumber.approximate()
                && tolerance.accepts(outNumber, ansNumber)) {
            i = outNumber.end();
            j = ansNumber.end();
        }
        out.position = i;
        ans.position = j;
    }

    private boolean passLineEnd(int a, int b) throws IOException {
        if (out.isAfterCr() && ans.isAfterCr() && (a == '\n' || b == '\n')) {
            // The two CRs were skipped as equal, but one belongs to a line end and the other to a line.
            (a == '\n' ? ans : out).position--;
            return passAfterLastLine(out.peek());
        }
        return passCr(out, b) || passCr(ans, a) || passAfterLastLine(a);
    }

    /** Skips the CR of a CRLF where the other side has a bare line feed, and all of it where that side has ended. */
    private static boolean passCr(SlidingBuffer side, int other) throws IOException {
        if ((other != SlidingBuffer.END && other != '\n') || !side.isAtCrlf()) {
            return false;
        }
        side.position += other == SlidingBuffer.END ? 2 : 1;
        return true;
    }

    /** At a line's edge, the answer may go on with empty lines and the output with any white space. */
    private boolean passAfterLastLine(int next) throws IOException {
        boolean atEdge = next == '\n' || next == SlidingBuffer.END || out.bytes[out.position - 1] == '\n';
        if (!atEdge || (next != SlidingBuffer.END && ans.peek() != SlidingBuffer.END && !isOnlyLineEndsAhead())) {
            return false;
        }
        while (ans.peek() == '\n' || ans.isAtCrlf()) {
            ans.position++;
        }
        return ans.peek() == SlidingBuffer.END && out.skipSpaceToEnd();
    }

    /** Looks without moving, so that a difference in the middle of the answer is reported where it is. */
    private boolean isOnlyLineEndsAhead() throws IOException {
        ans.fill(SlidingBuffer.REACH);
        for (int i = ans.position; i < Math.min(ans.limit, ans.position + SlidingBuffer.REACH); i++) {
            if (ans.bytes[i] != '\n' && ans.bytes[i] != '\r') {
                return false;
            }
        }
        return true;
    }
}
