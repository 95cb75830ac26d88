/** Parses a source file, finds the small faults that can be made in it, and writes it with one or with many of them. */
package dev.assay.grader.contest.mutate.source;
