/** Reads problem packages into the one suite model. */
package dev.assay.grader.suite.formats;
