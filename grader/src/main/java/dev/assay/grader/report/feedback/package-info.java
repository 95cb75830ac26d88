/** One page for each student, which holds only what that student may see. */
package dev.assay.grader.report.feedback;
