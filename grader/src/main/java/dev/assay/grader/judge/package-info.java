/** Runs one solution on one case, and gives the verdict. */
package dev.assay.grader.judge;
