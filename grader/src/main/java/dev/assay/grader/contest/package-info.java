/** For problem setters: checks a suite, makes its data, and searches for what it misses. */
package dev.assay.grader.contest;
