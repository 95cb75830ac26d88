/** Reads the packages that Polygon exports. */
package dev.assay.grader.suite.formats.polygon;
