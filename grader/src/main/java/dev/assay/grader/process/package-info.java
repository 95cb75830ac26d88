/** Runs one program under limits, and says how it ended. It knows nothing of verdicts. */
package dev.assay.grader.process;
