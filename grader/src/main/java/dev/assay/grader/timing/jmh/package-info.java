/** Runs the benchmarks of JMH jars, one iteration at a time, so that the forks of two jars can take turns. */
package dev.assay.grader.timing.jmh;
