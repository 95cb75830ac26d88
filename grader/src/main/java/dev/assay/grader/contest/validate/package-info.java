/** Checks suites: their data, their validators and checkers, and what their reference solutions do. */
package dev.assay.grader.contest.validate;
