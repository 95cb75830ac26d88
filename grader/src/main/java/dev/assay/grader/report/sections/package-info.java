/** The sections of a report. Each is written once, to a {@code Document}, and so reads the same in every format. */
package dev.assay.grader.report.sections;
