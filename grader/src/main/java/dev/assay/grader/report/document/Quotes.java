package dev.assay.grader.report.document;

import dev.assay.grader.report.view.FailureText;
import dev.assay.grader.support.Text;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** How much a report shows of what a program read or wrote. */
final class Quotes {
    static final String SHORTENED = "(shortened; --json has up to 64 KiB, and --save writes the whole case)";

    private static final int MAX_LINES = 30;
    private static final int MAX_LINE_LENGTH = 300;

    private Quotes() {}

    static String excerpt(String content) {
        return Arrays.stream(content.split("\n", -1))
                .limit(MAX_LINES)
                .map(line -> Text.shorten(line, MAX_LINE_LENGTH))
                .collect(Collectors.joining("\n"));
    }

    static boolean isShortened(String content) {
        return !excerpt(content).stripTrailing().equals(content.stripTrailing());
    }

    /** Each under its label, with every invisible character spelt out. */
    static String plain(List<Document.Quote> quotes) {
        StringBuilder text = new StringBuilder();
        for (Document.Quote quote : quotes) {
            String content = quote.content();
            text.append(Text.visible(quote.label()))
                    .append(content.isEmpty() ? ": nothing\n" : ":\n" + FailureText.quoted(excerpt(content)))
                    .append(isShortened(content) ? "  " + SHORTENED + "\n" : "");
        }
        return text.toString();
    }
}
