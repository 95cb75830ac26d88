/** Reads the result files of Assay and of other benchmark tools. */
package dev.assay.grader.timing.importers;
