package dev.assay.grader.suite.packages;

import dev.assay.grader.results.Scoring;
import dev.assay.grader.suite.TestCase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cases that know their groups and their worth.
 *
 * @param scoring null if there are no groups
 */
record Grouped(List<TestCase> cases, @Nullable Scoring scoring) {}
