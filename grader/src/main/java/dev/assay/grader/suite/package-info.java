/** Finds suites and reads each into the one {@code Suite} model. Nothing downstream knows where a suite came from. */
package dev.assay.grader.suite;
