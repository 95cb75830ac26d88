/** Turns a workload into pairs of programs or of JMH jars, and has them timed. */
package dev.assay.grader.timing.bench;
