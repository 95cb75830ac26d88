/** Draws charts as SVG, for the page and as files that stand alone. */
package dev.assay.grader.report.chart;
