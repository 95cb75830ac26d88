/** What differs between two builds of a JVM project, and which of that a piece of code can reach. */
package dev.assay.grader.timing.changes;
