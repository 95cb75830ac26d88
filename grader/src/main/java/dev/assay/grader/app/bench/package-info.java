/** Runs the commands that measure and compare speed: bench, compare and gate. */
package dev.assay.grader.app.bench;
