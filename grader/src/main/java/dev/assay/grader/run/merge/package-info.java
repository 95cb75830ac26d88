/** Merges the results of the shards of one run. */
package dev.assay.grader.run.merge;
