/** Runs a suite's generators and solutions to make its data. */
package dev.assay.grader.contest.generate;
