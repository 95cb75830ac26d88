package dev.assay.grader.judge.compare;

import dev.assay.grader.model.Difference;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.util.Optional;

/** Compares outputs with answers of any size in two fixed buffers. It is not thread-safe: keep one for each worker. */
public final class OutputComparator {
    private final SlidingBuffer outputBuffer = new SlidingBuffer();
    private final SlidingBuffer answerBuffer = new SlidingBuffer();
    private final StreamingComparison comparison = new StreamingComparison(outputBuffer, answerBuffer);

    /**
     * Returns the first difference that the rules do not allow, if there is one. A match reads each source once, unless
     * the answer has a BOM, UTF-16 or a final Ctrl-Z; a mismatch reads them again to explain itself.
     */
    public Optional<Mismatch> compare(ByteSource output, ByteSource answer, CompareRules rules) throws IOException {
        StreamingComparison.Stop stop = comparison.run(output, answer, rules);
        if (stop == null) {
            return Optional.empty();
        }
        MismatchLocation actual = MismatchLocation.find(outputBuffer, stop.output(), stop.outputOffset());
        MismatchLocation expected = MismatchLocation.find(answerBuffer, stop.answer(), stop.answerOffset());
        boolean keepCr = rules.spacing() == Spacing.EXACT;
        return Optional.of(new Mismatch(
                MismatchMessage.of(actual, expected, stop.inToken(), rules)
                        + new FlagSuggester(comparison, output, answer).suggest(rules),
                new Difference(expected.excerpt(stop.inToken(), keepCr), actual.excerpt(stop.inToken(), keepCr))));
    }
}
