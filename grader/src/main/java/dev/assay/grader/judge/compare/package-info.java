/**
 * Holds an output against its answer. {@code Walk} decides, in one streaming pass; only after a failure do {@code
 * Place}, {@code Wording} and {@code Hints} read the two texts again to explain it.
 */
package dev.assay.grader.judge.compare;
