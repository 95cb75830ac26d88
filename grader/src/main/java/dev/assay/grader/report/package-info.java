/** Renders the results model for people and for other programs. A saved file renders the same as a live run. */
package dev.assay.grader.report;
