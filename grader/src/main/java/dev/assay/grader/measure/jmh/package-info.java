/** Runs the benchmarks of JMH jars, one fork at a time, so that the forks of two jars can be paired. */
package dev.assay.grader.measure.jmh;
