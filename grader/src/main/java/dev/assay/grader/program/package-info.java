/** Turns what users hand in into programs that can be launched: it finds the language and its toolchain, and builds. */
package dev.assay.grader.program;
