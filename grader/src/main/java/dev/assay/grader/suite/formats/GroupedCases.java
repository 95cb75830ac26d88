package dev.assay.grader.suite.formats;

import dev.assay.grader.model.Scoring;
import dev.assay.grader.suite.TestCase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cases with their groups and points filled in.
 *
 * @param scoring null if there are no groups
 */
public record GroupedCases(List<TestCase> cases, @Nullable Scoring scoring) {}
