package dev.assay.grader.judge.compare;

import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.encoding.Encoding;

/** Says in one line what differs at a location. */
final class MismatchMessage {
    private MismatchMessage() {}

    static String of(MismatchLocation output, MismatchLocation answer, boolean inToken, CompareRules rules) {
        if (output.isEmptyText()) {
            return "the output is empty; expected " + describe(answer, false, "answer");
        }
        if (output.encoding() != answer.encoding()
                && output.line() == 1
                && output.token() == 1
                && !rules.skipsOutputBom()) {
            return output.encoding() == Encoding.PLAIN
                    ? "line 1: the answer has " + answer.encoding().description() + ", and the output does not"
                    : "line 1: the output has " + output.encoding().description() + ", and the answer does not";
        }
        if (isAtFinalCtrlZ(answer)) {
            return "line " + answer.line() + ": the answer ends with Ctrl-Z, and the output does not";
        }
        if (output.peek(0) == SlidingBuffer.END && isAtFinalNewline(answer)) {
            return "line " + answer.line() + ": the answer ends with a newline, and the output does not";
        }
        if (answer.peek(0) == SlidingBuffer.END && isAtFinalNewline(output)) {
            return "line " + output.line() + ": the output ends with a newline, and the answer does not";
        }
        return where(output, answer, inToken) + ": expected " + describe(answer, inToken, "output") + ", got "
                + describe(output, inToken, "output") + (inToken ? integerNote(output, answer, rules) : "");
    }

    private static boolean isAtFinalCtrlZ(MismatchLocation location) {
        return location.peek(0) == CleanText.CTRL_Z && location.peek(1) == SlidingBuffer.END;
    }

    private static boolean isAtFinalNewline(MismatchLocation location) {
        return location.peek(0) == '\n' && location.peek(1) == SlidingBuffer.END && !location.isAtLineStart();
    }

    /** Counts in the output, or in the answer where only that has a token. */
    private static String where(MismatchLocation output, MismatchLocation answer, boolean inToken) {
        if (inToken || output.isAtToken()) {
            return "line " + output.line() + ", token " + output.token();
        }
        return answer.isAtToken() ? "line " + answer.line() + ", token " + answer.token() : "line " + output.line();
    }

    private static String describe(MismatchLocation location, boolean inToken, String text) {
        if (inToken || location.isAtToken()) {
            // A no-break space would look like an ordinary space.
            return Text.visible(location.tokenText()).replace("\u00a0", "\\u{a0}");
        }
        return switch (location.peek(0)) {
            case SlidingBuffer.END -> "the end of the " + text;
            case ' ' -> "a space";
            case '\t' -> "a tab";
            case '\n' -> location.isAtLineStart() ? "an empty line" : "the end of the line";
            case '\r' -> location.peek(1) == '\n' ? "a CRLF line end" : "a carriage return";
            case '\f' -> "a form feed";
            default -> "a vertical tab";
        };
    }

    private static String integerNote(MismatchLocation output, MismatchLocation answer, CompareRules rules) {
        Tolerance tolerance = rules.tolerance();
        return tolerance != null && tolerance.hasExactIntegers() && output.isInteger() && answer.isInteger()
                ? " (the tolerance does not apply to two integers)"
                : "";
    }
}
