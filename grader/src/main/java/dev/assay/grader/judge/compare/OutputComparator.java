package dev.assay.grader.judge.compare;

import dev.assay.grader.model.Difference;
import dev.assay.grader.suite.TextMatch;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.util.Optional;

/**
 * Compares outputs with answers of any size in two fixed buffers.
 * Only a search for the answer within other text holds the answer in memory, and a {@link TextMatch} both.
 * It is not thread-safe: keep one for each worker.
 */
public final class OutputComparator {
    /** With a longer answer, a rejection does not look for extra text. */
    private static final int MAX_HINTED_ANSWER_BYTES = 64 << 10;

    /** Nor does it look further into an output than this. */
    private static final int MAX_HINTED_OUTPUT_BYTES = 256 << 10;

    private final SlidingBuffer outputBuffer = new SlidingBuffer();
    private final SlidingBuffer answerBuffer = new SlidingBuffer();
    private final StreamingComparison comparison = new StreamingComparison(outputBuffer, answerBuffer);

    /**
     * Returns the first difference that the rules do not allow, if there is one. A match reads each source once, unless
     * the answer has a BOM, UTF-16 or a final Ctrl-Z; a mismatch reads them again to explain itself.
     */
    public Optional<Mismatch> compare(ByteSource output, ByteSource answer, CompareRules rules) throws IOException {
        TextMatch match = rules.match();
        if (match != null) {
            return TextMatcher.compare(output, answer, match, rules.ignoresCase());
        }
        StreamingComparison.Stop stop = comparison.run(output, answer, rules);
        if (stop == null || (rules.allowsExtraText() && contains(output, answer, rules))) {
            return Optional.empty();
        }
        MismatchLocation actual = MismatchLocation.find(outputBuffer, stop.output(), stop.outputOffset());
        MismatchLocation expected = MismatchLocation.find(answerBuffer, stop.answer(), stop.answerOffset());
        boolean keepCr = rules.spacing() == Spacing.EXACT;
        String message = MismatchMessage.of(actual, expected, stop.inToken(), rules);
        String flags = new FlagSuggester(comparison, output, answer).suggest(rules);
        ExtraText extra = flags.isEmpty() && rules.followsFlags() ? extraText(output, answer, rules) : ExtraText.NONE;
        return Optional.of(new Mismatch(
                (rules.allowsExtraText() ? "the output does not contain the answer; from its start, " : "")
                        + message
                        + extra.remark(),
                extra == ExtraText.AROUND ? "--compare contains" : flags,
                new Difference(expected.excerpt(stop.inToken(), keepCr), actual.excerpt(stop.inToken(), keepCr))));
    }

    private boolean contains(ByteSource output, ByteSource answer, CompareRules rules) throws IOException {
        AnswerSearch search = AnswerSearch.of(answer, AnswerSearch.MAX_ANSWER_BYTES, rules, outputBuffer);
        if (search == null) {
            throw new IOException("--compare contains takes answers of up to "
                    + Units.size(AnswerSearch.MAX_ANSWER_BYTES) + "; use --compare tokens");
        }
        return search.isRunIn(output);
    }

    /** Where an output has extra text, if that is its only difference from the answer. */
    private enum ExtraText {
        NONE,
        AROUND,
        WITHIN;

        String remark() {
            return this == NONE
                    ? ""
                    : "; the only difference is extra text, such as a prompt"
                            + (this == WITHIN ? ", within the answer or joined to it" : "");
        }
    }

    private ExtraText extraText(ByteSource output, ByteSource answer, CompareRules rules) throws IOException {
        AnswerSearch search = AnswerSearch.of(answer, MAX_HINTED_ANSWER_BYTES, rules, outputBuffer);
        if (search == null || search.isAnswerEmpty()) {
            return ExtraText.NONE;
        }
        byte[] text = output.head(MAX_HINTED_OUTPUT_BYTES + 1);
        if (text.length > MAX_HINTED_OUTPUT_BYTES) {
            return ExtraText.NONE;
        }
        try {
            if (search.hasExtraWords(ByteSource.of(text)) && search.isRunIn(ByteSource.of(text))) {
                return ExtraText.AROUND;
            }
        } catch (IOException e) {
            return ExtraText.NONE; // The search gave up, and the verdict does not depend on it.
        }
        return search.isAmongWordsIn(ByteSource.of(text)) ? ExtraText.WITHIN : ExtraText.NONE;
    }
}
