/** Reads the result files of Assay, JMH and hyperfine, and compares runs that were made at different times. */
package dev.assay.grader.saved;
