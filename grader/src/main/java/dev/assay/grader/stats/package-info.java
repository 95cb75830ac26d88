/** Intervals and decisions from samples. Nothing here reads a clock or runs a program. */
package dev.assay.grader.stats;
