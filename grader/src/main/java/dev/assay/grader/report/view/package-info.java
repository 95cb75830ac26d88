/** Arranges the results and draws conclusions from them, so that every format says the same. */
package dev.assay.grader.report.view;
