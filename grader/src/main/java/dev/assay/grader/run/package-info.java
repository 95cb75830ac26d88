/** What every command runs in: a session's files, workers and toolchains, and the suites and programs that were chosen. */
package dev.assay.grader.run;
