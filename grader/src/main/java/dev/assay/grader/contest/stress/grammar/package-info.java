/** Writes inputs from a Checktestdata grammar: random ones, and smaller versions of a given one. */
package dev.assay.grader.contest.stress.grammar;
