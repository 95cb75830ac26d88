/** Edits an input as lines of tokens, with no knowledge of its format. */
package dev.assay.grader.contest.stress.text;
