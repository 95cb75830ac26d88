/** Decides whether an output is right. */
package dev.assay.grader.judge;
