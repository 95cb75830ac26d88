package dev.assay.grader.suite;

/** A comparison of whole texts, in which CRLF counts as LF, and white space at both ends is ignored. */
public enum TextMatch {
    /** The answer occurs in the output. */
    SUBSTRING,
    /** The answer is a regular expression that matches somewhere in the output. */
    REGEX,
    /** The two are equal. */
    EQUAL
}
