package dev.assay.grader.suite.formats;

import dev.assay.grader.model.Scoring;
import dev.assay.grader.suite.TestCase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cases with their groups and points filled in.
 *
 * @param scoring null if there are no groups
 */
public record GroupedCases(List<TestCase> cases, @Nullable Scoring scoring) {
    /** Cases whose score is the sum over some groups, and over the cases that are in none. */
    public static GroupedCases summing(List<TestCase> cases, List<Scoring.Group> groups) {
        List<Scoring.Group> all = new ArrayList<>(groups);
        all.add(0, Scoring.Group.of(Scoring.ROOT, null, Scoring.Aggregation.SUM, null, List.of()));
        return new GroupedCases(cases, new Scoring(true, false, List.copyOf(all), List.of(), List.of()));
    }
}
