/** Searches a range of commits for the one that made a benchmark slower. It knows git and builds only through {@code CommitTimer}. */
package dev.assay.grader.timing.bisect;
