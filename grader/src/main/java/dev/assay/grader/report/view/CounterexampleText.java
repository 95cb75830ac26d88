package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Counterexample;
import dev.assay.grader.support.Text;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A counter-example as plain text, which every report shows in the same words. */
public final class CounterexampleText {
    /** What to say below a text that {@link #excerpt} has cut. */
    public static final String SHORTENED = "(shortened; --json has up to 64 KiB, and --save writes the whole case)";

    private static final int MAX_LINES = 30;
    private static final int MAX_LINE_LENGTH = 300;

    private CounterexampleText() {}

    /** The verdict and its reason. */
    public static String summary(Counterexample one) {
        return one.verdict() + ": " + reason(one);
    }

    public static String reason(Counterexample one) {
        return requireNonNullElse(one.message(), one.verdict().description());
    }

    /** The input's size, and where it came from. */
    public static String origin(Counterexample one) {
        String shrunk = one.inputBytes() < one.originalBytes()
                ? ", shrunk from " + Numbers.count(one.originalBytes(), "byte")
                : "";
        return Numbers.count(one.inputBytes(), "byte") + shrunk + "; from " + one.origin();
    }

    /** The input, both outputs and the commands, with every invisible character spelt out. */
    public static String detail(Counterexample one) {
        return block("input (" + origin(one) + ")", one.input())
                + block("answer of " + one.reference(), one.answer())
                + block("output of " + one.solution(), one.output())
                + (one.stderr() == null ? "" : block("stderr", one.stderr()))
                + (one.saved() == null ? "" : "saved as " + Text.visible(one.saved()) + "\n")
                + (one.rerun() == null ? "" : "run it again: " + Text.visible(one.rerun()) + "\n");
    }

    static String block(String label, String content) {
        return Text.visible(label)
                + (content.isEmpty() ? ": nothing\n" : ":\n" + FailureText.quoted(excerpt(content)))
                + (isShortened(content) ? "  " + SHORTENED + "\n" : "");
    }

    /** As much of an input or an output as a report shows. */
    public static String excerpt(String content) {
        return Arrays.stream(content.split("\n", -1))
                .limit(MAX_LINES)
                .map(line -> Text.shorten(line, MAX_LINE_LENGTH))
                .collect(Collectors.joining("\n"));
    }

    public static boolean isShortened(String content) {
        return !excerpt(content).stripTrailing().equals(content.stripTrailing());
    }
}
