package dev.assay.grader.model;

import java.util.List;
import java.util.Map;

/**
 * Says that results are one part of a run.
 *
 * @param index from 1
 * @param run a digest of the whole run's suites, programs and settings, the same in each of its shards
 * @param solutions the whole run's, in order, for each suite
 */
public record Shard(int index, int count, String run, Map<String, List<String>> solutions) {}
