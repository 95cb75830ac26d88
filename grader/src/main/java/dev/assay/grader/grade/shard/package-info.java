/** Splits a run into shards. */
package dev.assay.grader.grade.shard;
