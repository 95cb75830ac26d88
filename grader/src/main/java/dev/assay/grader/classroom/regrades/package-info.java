/** Joins a class's results with later runs of some of its submissions. */
package dev.assay.grader.classroom.regrades;
