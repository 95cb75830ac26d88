package dev.assay.grader.judge.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for an answer's tokens among those of an output. It holds the answer in memory, and reads the output once.
 *
 * <p>The search is Knuth-Morris-Pratt over tokens, which takes linear time. Under a tolerance, "matches" is not
 * transitive, which that algorithm needs. So all numbers count as one symbol, and the numbers of each run that is found
 * are compared afterwards. The pair that differed last time is compared first, so that repeated values stay cheap.
 */
final class AnswerSearch {
    static final int MAX_ANSWER_BYTES = 4 << 20;

    /** With {@link #SPARE_COMPARISONS}, this bounds the comparisons of numbers, and so keeps the time linear. */
    private static final int COMPARISONS_PER_TOKEN = 32;

    private static final long SPARE_COMPARISONS = 10_000_000;

    /** The symbol for every number. No token equals it, since it is white space. */
    private static final String NUMBER = " ";

    /** A prompt with no space after it ends in one of these. */
    private static final String PROMPT_ENDS = ":=>?";

    private final SlidingBuffer buffer;
    private final boolean ignoresCase;
    private final @Nullable Tolerance tolerance;
    private final List<String> answer = new ArrayList<>();
    private final Decimal outputNumber = new Decimal();
    private final Decimal answerNumber = new Decimal();
    private int longest = Decimal.MAX_LENGTH;
    private int lastDifference;
    private long comparisonsLeft;

    private AnswerSearch(SlidingBuffer buffer, CompareRules rules) {
        this.buffer = buffer;
        this.ignoresCase = rules.ignoresCase();
        this.tolerance = rules.tolerance();
    }

    /** Null if the answer has more than {@code maxBytes}. */
    static @Nullable AnswerSearch of(ByteSource answer, int maxBytes, CompareRules rules, SlidingBuffer buffer)
            throws IOException {
        byte[] text;
        try (InputStream clean = CleanText.open(answer)) {
            text = clean.readNBytes(maxBytes + 1);
        }
        if (text.length > maxBytes) {
            return null;
        }
        AnswerSearch search = new AnswerSearch(buffer, rules);
        try (SlidingBuffer open = buffer.open(ByteSource.of(text))) {
            TokenReader tokens = new TokenReader(open, search.ignoresCase, maxBytes);
            for (String token = tokens.next(); token != null; token = tokens.next()) {
                search.answer.add(token);
                search.longest = Math.max(search.longest, token.length());
            }
        }
        return search;
    }

    boolean isAnswerEmpty() {
        return answer.isEmpty();
    }

    /** Whether the answer's tokens occur in the output as one unbroken run. */
    boolean isRunIn(ByteSource output) throws IOException {
        int length = answer.size();
        if (length == 0) {
            return true;
        }
        String[] symbols = answer.stream().map(this::symbol).toArray(String[]::new);
        int[] borders = borders(symbols);
        String[] latest = new String[tolerance == null ? 1 : length];
        comparisonsLeft = SPARE_COMPARISONS;
        try (SlidingBuffer open = buffer.open(output)) {
            TokenReader tokens = new TokenReader(open, ignoresCase, longest);
            int matched = 0;
            int oldest = 0;
            for (String token = tokens.next(); token != null; token = tokens.next()) {
                latest[oldest] = token;
                oldest = (oldest + 1) % latest.length;
                comparisonsLeft += COMPARISONS_PER_TOKEN;
                matched = extend(symbols, borders, matched, symbol(token));
                if (matched == length) {
                    if (tolerance == null || numbersMatch(latest, oldest)) {
                        return true;
                    }
                    matched = borders[length - 1];
                }
            }
        }
        return false;
    }

    /**
     * Whether the output is the answer's tokens in order, with only words between them, or a prompt directly before
     * one. An extra number is more likely a wrong result than a prompt.
     */
    boolean isAmongWordsIn(ByteSource output) throws IOException {
        int matched = 0;
        try (SlidingBuffer open = buffer.open(output)) {
            TokenReader tokens = new TokenReader(open, ignoresCase, longest);
            for (String token = tokens.next(); token != null; token = tokens.next()) {
                if (matched < answer.size()
                        && (matches(token, answer.get(matched)) || matches(afterPrompt(token), answer.get(matched)))) {
                    matched++;
                } else if (parse(outputNumber, afterPrompt(token))) {
                    return false;
                }
            }
        }
        return matched == answer.size();
    }

    /** Whether the output has more tokens that are not numbers than the answer has. */
    boolean hasExtraWords(ByteSource output) throws IOException {
        int extra = 0;
        for (String token : answer) {
            extra -= parse(answerNumber, token) ? 0 : 1;
        }
        try (SlidingBuffer open = buffer.open(output)) {
            TokenReader tokens = new TokenReader(open, ignoresCase, longest);
            for (String token = tokens.next(); token != null && extra <= 0; token = tokens.next()) {
                extra += parse(outputNumber, token) ? 0 : 1;
            }
        }
        return extra > 0;
    }

    private static String afterPrompt(String token) {
        int start = token.length();
        while (start > 0 && PROMPT_ENDS.indexOf(token.charAt(start - 1)) < 0) {
            start--;
        }
        return token.substring(start);
    }

    /** For each prefix, the length of its longest proper prefix that is also its suffix. */
    private static int[] borders(String[] symbols) {
        int[] borders = new int[symbols.length];
        for (int i = 1; i < symbols.length; i++) {
            borders[i] = extend(symbols, borders, borders[i - 1], symbols[i]);
        }
        return borders;
    }

    /** How many symbols match after one more has been read. */
    private static int extend(String[] symbols, int[] borders, int matched, String next) {
        int length = matched;
        while (length > 0 && !symbols[length].equals(next)) {
            length = borders[length - 1];
        }
        return symbols[length].equals(next) ? length + 1 : 0;
    }

    private String symbol(String token) {
        return tolerance != null && parse(outputNumber, token) ? NUMBER : token;
    }

    /** {@code latest} is a ring of the output's last tokens, which starts at {@code oldest}. */
    private boolean numbersMatch(String[] latest, int oldest) throws IOException {
        for (int step = 0; step < latest.length; step++) {
            int index = (lastDifference + step) % latest.length;
            if (--comparisonsLeft < 0) {
                throw new IOException(
                        "--compare contains gave up: too many runs of numbers nearly match the answer; use --compare tokens, or a checker");
            }
            if (!matches(latest[(oldest + index) % latest.length], answer.get(index))) {
                lastDifference = index;
                return false;
            }
        }
        return true;
    }

    private boolean matches(String got, String expected) {
        return got.equals(expected)
                || (tolerance != null
                        && parse(outputNumber, got)
                        && parse(answerNumber, expected)
                        && tolerance.accepts(outputNumber, answerNumber));
    }

    private static boolean parse(Decimal number, String token) {
        return number.parse(token.getBytes(ISO_8859_1), 0, token.length());
    }
}
