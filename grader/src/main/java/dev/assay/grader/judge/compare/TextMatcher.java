package dev.assay.grader.judge.compare;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.assay.grader.model.Difference;
import dev.assay.grader.suite.TextMatch;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;

/** Applies a {@link TextMatch}. It holds both texts in memory. */
final class TextMatcher {
    private static final int MAX_OUTPUT_BYTES = 16 << 20;
    private static final int MAX_ANSWER_BYTES = 64 << 10;
    private static final int SHOWN_LINES = 5;
    private static final int SHOWN_CHARS = 120;

    private TextMatcher() {}

    /** @throws IOException also if the answer cannot be used, which is not the solution's fault */
    static Optional<Mismatch> compare(ByteSource output, ByteSource answer, TextMatch match, boolean ignoresCase)
            throws IOException {
        byte[] expectedBytes;
        try (InputStream in = CleanText.open(answer)) {
            expectedBytes = in.readNBytes(MAX_ANSWER_BYTES + 1);
        }
        if (expectedBytes.length > MAX_ANSWER_BYTES) {
            throw new IOException("substring and regex take answers of up to " + Units.size(MAX_ANSWER_BYTES)
                    + "; use --compare contains");
        }
        byte[] actualBytes = output.head(MAX_OUTPUT_BYTES + 1);
        String expected = text(expectedBytes);
        String actual = text(actualBytes);
        boolean isCut = actualBytes.length > MAX_OUTPUT_BYTES;
        if ((!isCut || match == TextMatch.SUBSTRING) && matches(actual, expected, match, ignoresCase)) {
            return Optional.empty();
        }
        String problem = switch (match) {
            case SUBSTRING -> "does not contain ";
            case REGEX -> "does not match the regular expression ";
            case EQUAL -> "is not ";
        };
        return Optional.of(new Mismatch(
                isCut
                        ? "the output is longer than the " + Units.size(MAX_OUTPUT_BYTES) + " that are searched"
                        : "the output " + problem + Text.quote(Text.shorten(expected, SHOWN_CHARS)),
                "",
                new Difference(start(expected), start(actual))));
    }

    private static String text(byte[] bytes) {
        return Text.decode(bytes, 0, bytes.length).replace("\r\n", "\n").strip();
    }

    private static boolean matches(String actual, String expected, TextMatch match, boolean ignoresCase)
            throws IOException {
        if (match != TextMatch.REGEX) {
            String whole = ignoresCase ? actual.toLowerCase(Locale.ROOT) : actual;
            String part = ignoresCase ? expected.toLowerCase(Locale.ROOT) : expected;
            return match == TextMatch.EQUAL ? whole.equals(part) : whole.contains(part);
        }
        try {
            return Pattern.compile(expected, ignoresCase ? Pattern.CASE_INSENSITIVE : 0)
                    .matcher(actual)
                    .find();
        } catch (PatternSyntaxException e) {
            throw new IOException("the answer is not a regular expression in RE2's syntax: " + e.getDescription(), e);
        }
    }

    private static Difference.Excerpt start(String text) {
        return new Difference.Excerpt(
                1,
                text.lines()
                        .limit(SHOWN_LINES)
                        .map(line -> Text.shorten(line, SHOWN_CHARS))
                        .toList(),
                0,
                0,
                0);
    }
}
