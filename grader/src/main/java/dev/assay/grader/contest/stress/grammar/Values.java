package dev.assay.grader.contest.stress.grammar;

import dev.assay.grader.contest.ctd.GrammarCommand;
import dev.assay.grader.contest.ctd.Regex;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Makes the choices that a grammar leaves open, for one pass of a {@link GrammarWriter}. */
interface Values {
    /**
     * A number from {@code min} to {@code max}.
     *
     * @param refusals how many numbers were already refused at this place, because they were not unique
     */
    BigInteger integer(GrammarCommand.ReadInt read, BigInteger min, BigInteger max, int refusals);

    /** The text of a float from {@code min} to {@code max}. */
    String real(GrammarCommand.ReadFloat read, BigDecimal min, BigDecimal max, int minDecimals, int maxDecimals);

    /** A text that should match the pattern, and have a length within the bounds. */
    String text(GrammarCommand.ReadRegex read, Regex pattern, int minLength, int maxLength);

    /** Whether a loop whose condition looks at the input should run once more. */
    boolean continues(GrammarCommand.While loop, long iteration);

    /** The answer to any other question about what comes next in the input. */
    boolean lookahead();
}
