/** Reads the files that say how a suite's data is made. */
package dev.assay.grader.suite.generators;
