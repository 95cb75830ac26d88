/** Scores, expectations and the exit code. All are pure functions of the results model. */
package dev.assay.grader.model.scoring;
