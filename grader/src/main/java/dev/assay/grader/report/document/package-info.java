/** The parts that a report is made of, and a writer of them for the terminal, for Markdown and for HTML. */
package dev.assay.grader.report.document;
