package dev.assay.grader.judge.compare;

import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.encoding.Encoding;

/** Says in one line what differs at a place. */
final class MismatchMessage {
    private MismatchMessage() {}

    static String of(MismatchLocation output, MismatchLocation answer, boolean inToken, CompareRules rules) {
        if (output.isEmptyText()) {
            return "the output is empty; expected " + thing(answer, false, "answer");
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
        return where(output, answer, inToken) + ": expected " + thing(answer, inToken, "output") + ", got "
                + thing(output, inToken, "output") + (inToken ? integerNote(output, answer, rules) : "");
    }

    private static boolean isAtFinalCtrlZ(MismatchLocation place) {
        return place.peek(0) == CleanText.CTRL_Z && place.peek(1) == SlidingBuffer.END;
    }

    private static boolean isAtFinalNewline(MismatchLocation place) {
        return place.peek(0) == '\n' && place.peek(1) == SlidingBuffer.END && !place.isAtLineStart();
    }

    /** Counts in the output, or in the answer where only that has a token. */
    private static String where(MismatchLocation output, MismatchLocation answer, boolean inToken) {
        if (inToken || output.isAtToken()) {
            return "line " + output.line() + ", token " + output.token();
        }
        return answer.isAtToken() ? "line " + answer.line() + ", token " + answer.token() : "line " + output.line();
    }

    private static String thing(MismatchLocation place, boolean inToken, String text) {
        if (inToken || place.isAtToken()) {
            // A no-break space would pass for the space that it is not.
            return Text.visible(place.tokenText()).replace("\u00a0", "\\u{a0}");
        }
        return switch (place.peek(0)) {
            case SlidingBuffer.END -> "the end of the " + text;
            case ' ' -> "a space";
            case '\t' -> "a tab";
            case '\n' -> place.isAtLineStart() ? "an empty line" : "the end of the line";
            case '\r' -> place.peek(1) == '\n' ? "a CRLF line end" : "a carriage return";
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
