/** Writes styled lines, tables and a progress bar to a terminal or a log. */
package dev.assay.grader.report.console;
