/**
 * Compares an output with its answer. {@code StreamingComparison} decides in one pass. Only after a mismatch do {@code
 * MismatchLocation}, {@code MismatchMessage} and {@code FlagSuggester} read the two texts again to explain it.
 */
package dev.assay.grader.judge.compare;
