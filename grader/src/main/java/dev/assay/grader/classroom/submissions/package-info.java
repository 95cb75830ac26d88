/** Matches students' files to suites. */
package dev.assay.grader.classroom.submissions;
