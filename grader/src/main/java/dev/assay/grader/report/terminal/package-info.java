/** What people read in a terminal or a CI log. */
package dev.assay.grader.report.terminal;
