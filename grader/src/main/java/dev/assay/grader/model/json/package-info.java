/** Reads and writes results files. */
package dev.assay.grader.model.json;
