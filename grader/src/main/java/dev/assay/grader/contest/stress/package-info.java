/** Makes valid inputs, judges candidates against a reference on them, and shrinks the inputs that fail. */
package dev.assay.grader.contest.stress;
