/** Times programs on the cases of suites. */
package dev.assay.grader.timing.programs;
