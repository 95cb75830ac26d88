package dev.assay.grader.contest.stress.grammar;

import dev.assay.grader.contest.ctd.InputMatcher;
import java.util.Optional;
import java.util.SplittableRandom;

/** Makes inputs from one grammar. Texts have one character for each byte. Thread-safe. */
public final class GrammarInputs {
    /** When the passes for one input have taken this many steps, a dead end is final. */
    private static final int MAX_STEPS = 30_000;

    private static final int MAX_PASSES = 200;

    private final InputMatcher matcher;
    private final GrammarHints hints;

    public GrammarInputs(InputMatcher matcher) {
        this.matcher = matcher;
        this.hints = new GrammarHints(matcher.grammar());
    }

    /** A random input whose counts and lengths are about {@code size} at most; empty if none was found. */
    public Optional<String> random(SplittableRandom random, int size) {
        RandomValues values = new RandomValues(hints, random, size);
        int steps = 0;
        for (int pass = 0; pass < MAX_PASSES && steps < MAX_STEPS; pass++) {
            GrammarWriter writer = new GrammarWriter(hints, values);
            Optional<String> text = writer.write(matcher.grammar());
            if (text.isPresent()) {
                return text;
            }
            steps += writer.steps();
            values.backtrack();
        }
        return Optional.empty();
    }

    /** The values of an input, for editing; empty if the grammar refuses it. */
    public Optional<ParsedInput> parse(String text) {
        return ParsedInput.of(text, matcher, hints);
    }
}
