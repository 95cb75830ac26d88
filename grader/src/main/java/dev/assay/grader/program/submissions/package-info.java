/** Matches students' files to suites. */
package dev.assay.grader.program.submissions;
