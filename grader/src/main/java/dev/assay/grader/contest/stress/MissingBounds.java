package dev.assay.grader.contest.stress;

import dev.assay.grader.contest.stress.text.InputText;
import dev.assay.grader.contest.stress.text.ItemList;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells the inputs that are valid only because the validators lack a bound. An input far outside the span of the cases is
 * made far more extreme still. If the validators accept that too, nothing says that the problem allows it. Thread-safe.
 */
final class MissingBounds {
    /** A program may have a buffer of its own, so it is tried with so many times what the cases reach. */
    private static final int GROWTH = 20;

    /** A grammar has none, so it is tried with more than problems usually allow. */
    private static final int GRAMMAR_SIZE = 1_100_000;

    private static final int MAX_BYTES = 16 << 20;
    private static final int GUESSED_LISTS = 4;

    /** Another rule may refuse the extreme input, so a bound is believed only after so many refusals. */
    private static final int REFUSALS = 3;

    private final CaseSpan span = new CaseSpan();
    private final boolean hasGrammar;
    private final Acceptor validators;
    private final InputFindings findings;
    private final Set<List<?>> missing = new HashSet<>();
    private final Map<List<?>, Integer> refusals = new HashMap<>();
    private boolean hasCases;

    /** Asks all validators. */
    interface Acceptor {
        boolean accepts(String text, Worker worker) throws IOException;
    }

    MissingBounds(List<TestCase> cases, boolean hasGrammar, Acceptor validators, InputFindings findings)
            throws IOException {
        this.hasGrammar = hasGrammar;
        this.validators = validators;
        this.findings = findings;
        for (TestCase test : cases) {
            if (test.hasInput() && Files.isReadable(test.input())) {
                try (InputStream input = CleanText.open(ByteSource.of(test.input()))) {
                    span.add(input);
                }
                hasCases = true;
            }
        }
    }

    /** Whether a text that the validators accept must be left out. The missing bound is reported once. */
    boolean excludes(String text, Worker worker) throws IOException {
        for (CaseSpan.Excess excess : hasCases ? span.excesses(text) : List.<CaseSpan.Excess>of()) {
            if (lacksBound(excess, text, worker)) {
                return true;
            }
        }
        return false;
    }

    private synchronized boolean lacksBound(CaseSpan.Excess excess, String text, Worker worker) throws IOException {
        List<?> key = List.of(excess.measure(), excess.kind());
        if (!missing.contains(key) && refusals.getOrDefault(key, 0) < REFUSALS) {
            if (acceptsExtreme(excess, InputText.of(text), worker)) {
                missing.add(key);
                findings.missingBound(excess);
            } else {
                refusals.merge(key, 1, Integer::sum);
            }
        }
        return missing.contains(key);
    }

    private boolean acceptsExtreme(CaseSpan.Excess excess, InputText input, Worker worker) throws IOException {
        if (excess.measure() == CaseSpan.Measure.POSITIVE || excess.measure() == CaseSpan.Measure.NEGATIVE) {
            return acceptsAnyInteger(input, excess, worker);
        }
        long size = hasGrammar ? GRAMMAR_SIZE : Math.max(GROWTH * excess.reached(), 2 * excess.value());
        boolean isWord = excess.measure() == CaseSpan.Measure.LENGTH;
        if (isWord) {
            String word = input.token(excess.place());
            String longer = word + word.substring(word.length() - 1).repeat((int) Math.min(size, MAX_BYTES));
            if (accepts(input, excess, longer, worker)) {
                return true;
            }
        }
        String text = input.text();
        if (hasGrammar) {
            // A grammar bounds every count, so only a list without one can be endless.
            String last = text.substring(text.lastIndexOf('\n', text.length() - 2) + 1);
            return !isWord
                    && validators.accepts(
                            text + last.repeat(Math.min(GRAMMAR_SIZE, MAX_BYTES / last.length())), worker);
        }
        for (ItemList list : ItemList.in(input).stream()
                .filter(one -> one.length() > 0)
                .limit(GUESSED_LISTS)
                .toList()) {
            long copies = size / excess.value() + 1;
            if (copies * text.length() <= MAX_BYTES) {
                String grown = list.splice(0, list.length(), (int) copies).text();
                if (span.excesses(grown).stream()
                                .anyMatch(other -> other.measure() == excess.measure()
                                        && other.value() >= size / 2
                                        && other.value() > excess.value())
                        && validators.accepts(grown, worker)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A program without a bound still stops where its type of integer does. */
    private boolean acceptsAnyInteger(InputText input, CaseSpan.Excess excess, Worker worker) throws IOException {
        String sign = excess.measure() == CaseSpan.Measure.NEGATIVE ? "-" : "";
        return !hasGrammar
                && (accepts(input, excess, sign + Long.MAX_VALUE, worker)
                        || (accepts(input, excess, sign + Integer.MAX_VALUE, worker)
                                && !accepts(input, excess, sign + (Integer.MAX_VALUE + 2L), worker)));
    }

    private boolean accepts(InputText input, CaseSpan.Excess excess, String token, Worker worker) throws IOException {
        return validators.accepts(input.with(List.of(excess.place()), token).text(), worker);
    }
}
