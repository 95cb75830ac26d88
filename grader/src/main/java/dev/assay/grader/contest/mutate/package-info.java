/** Runs mutants of accepted solutions on a suite, and searches for inputs that prove the survivors wrong. */
package dev.assay.grader.contest.mutate;
