/** Splits a run into shards, and merges their results. */
package dev.assay.grader.batch.shard;
