/** The model of a suite, and its settings. */
package dev.assay.grader.suite;
