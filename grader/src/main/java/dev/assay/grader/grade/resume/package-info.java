/** Stores finished results, so that a later run can reuse them. */
package dev.assay.grader.grade.resume;
