/** Builds and times a project's commits, and stores their results. */
package dev.assay.grader.timing.commits;
