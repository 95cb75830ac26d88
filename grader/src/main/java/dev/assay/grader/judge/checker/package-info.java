/** Runs checkers and interactors, and reads their replies. */
package dev.assay.grader.judge.checker;
