/**
 * The programs that compile and run JUnit tests in the sandbox. They are copied out of Assay, so they use only each
 * other, the JDK and JUnit.
 */
package dev.assay.grader.program.junit;
