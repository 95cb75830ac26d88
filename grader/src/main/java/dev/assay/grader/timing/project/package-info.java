/** Finds the JMH benchmarks of a Maven or Gradle project, builds what they need, and compiles them against each version. */
package dev.assay.grader.timing.project;
