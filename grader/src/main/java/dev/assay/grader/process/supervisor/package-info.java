/** Runs programs through the native supervisor, which measures them and applies the sandbox. */
package dev.assay.grader.process.supervisor;
