/** Builds and runs a suite's validators, both programs and Checktestdata grammars. */
package dev.assay.grader.contest.validators;
