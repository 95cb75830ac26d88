package dev.assay.grader.suite;

/** How an output is compared with its answer. */
public enum CompareMode {
    /** Case-sensitive tokens, however white space is laid out. */
    TOKENS,
    /** Tokens, on the same lines. */
    LINES,
    /** The same bytes. */
    EXACT,
    /** The answer's tokens, as an unbroken run among the output's. */
    CONTAINS,
    /** See {@link TextMatch#SUBSTRING}. */
    SUBSTRING,
    /** See {@link TextMatch#REGEX}. */
    REGEX
}
