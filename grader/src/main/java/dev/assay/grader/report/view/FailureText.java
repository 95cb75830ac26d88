package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Difference;
import dev.assay.grader.support.Text;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A failure's detail as lines of plain text, with every invisible character spelt out. */
public final class FailureText {
    private FailureText() {}

    /** The verdict and its reason, on one line. */
    public static String title(CaseResult result) {
        return result.verdict() + ": "
                + requireNonNullElse(result.message(), result.verdict().description());
    }

    /** Empty if the result has no detail. */
    public static String of(CaseResult result) {
        CaseResult.Detail detail = result.detail();
        if (detail == null) {
            return "";
        }
        StringBuilder text = new StringBuilder();
        Difference difference = detail.difference();
        if (difference != null) {
            excerpt(text, "expected", difference.expected());
            excerpt(text, "got", difference.actual());
        }
        block(text, "transcript", detail.transcript());
        block(text, "stdout", detail.unshownStdout());
        block(text, "stderr", detail.stderr());
        return text.toString();
    }

    /** The lines of a text, each with a prefix, so that a CI system cannot read one as a command. */
    public static String quoted(String text) {
        return Text.visibleLines(text).lines().map(line -> "  | " + line + "\n").collect(Collectors.joining());
    }

    public static void excerpt(StringBuilder text, String label, Difference.Excerpt excerpt) {
        text.append(label).append(":\n");
        List<String> lines = excerpt.lines();
        for (int i = 0; i < lines.size(); i++) {
            text.append(i == excerpt.markedLine() ? "> " : "  ")
                    .append(excerpt.firstLine() + i)
                    .append(" | ")
                    .append(Text.visible(lines.get(i)).replaceAll(" (?= *$)", "·"))
                    .append('\n');
        }
        if (excerpt.markedLine() >= lines.size()) {
            text.append("> (end of file)\n");
        }
    }

    public static void block(StringBuilder text, String label, @Nullable String content) {
        if (content != null && !content.isBlank()) {
            text.append(label).append(":\n").append(quoted(content));
        }
    }
}
