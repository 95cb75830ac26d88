/** Builds many solutions, judges them in parallel, and assembles the results. */
package dev.assay.grader.run.batch;
