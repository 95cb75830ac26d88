/** Runs programs with the JDK alone, where the native supervisor is not available. */
package dev.assay.grader.process.plain;
