/** Checks suites: their data, their validators and checkers, and what their example solutions do. */
package dev.assay.grader.validate;
