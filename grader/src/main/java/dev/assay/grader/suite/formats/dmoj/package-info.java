/** Reads the problems of DMOJ. */
package dev.assay.grader.suite.formats.dmoj;
