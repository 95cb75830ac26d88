/** Compares runs that were made at different times, and keeps baselines. */
package dev.assay.grader.timing.saved;
