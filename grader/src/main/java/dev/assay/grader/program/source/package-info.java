/** Collects a program's source files, and detects their language and entry point. */
package dev.assay.grader.program.source;
