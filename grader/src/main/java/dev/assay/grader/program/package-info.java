/** What a user submits, and the runnable program that is built from it. The sub-packages do the work. */
package dev.assay.grader.program;
