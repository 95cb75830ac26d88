package dev.assay.grader.run.batch;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.scoring.ScoreTree;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Skips the cases that a suite's groups leave out after a failure. It serves one run of one solution. */
public final class GroupSkips implements SkipRule {
    private final ScoreTree tree;
    private final List<TestCase> cases;
    private final @Nullable CaseResult[] results;
    private final BooleanSupplier onlyScoreMatters;
    private boolean hasFailure;

    private GroupSkips(Suite suite, Scoring scoring, BooleanSupplier onlyScoreMatters) {
        this.cases = suite.cases();
        this.tree = new ScoreTree(scoring, BatchResults.casesOf(suite));
        this.results = new CaseResult[cases.size()];
        this.onlyScoreMatters = onlyScoreMatters;
    }

    /**
     * Null if the suite has no groups, or only adds up the points of its cases.
     *
     * @param onlyScoreMatters while it is true, the rest of an all-or-nothing group that has failed is skipped too
     */
    public static @Nullable SkipRule of(Suite suite, BooleanSupplier onlyScoreMatters) {
        Scoring scoring = suite.config().scoring();
        return scoring == null || isPlainSum(scoring) ? null : new GroupSkips(suite, scoring, onlyScoreMatters);
    }

    private static boolean isPlainSum(Scoring scoring) {
        return scoring.groups().size() == 1
                && scoring.groups().get(0).aggregation() == Scoring.Aggregation.SUM
                && !scoring.groups().get(0).stopsAtFailure();
    }

    @Override
    public void after(int index, CaseResult result, Skipper skipper) {
        results[index] = result;
        hasFailure |= result.verdict().isFailure();
        boolean endsGroup = index + 1 < cases.size()
                && !Objects.equals(
                        cases.get(index).caseConfig().group(),
                        cases.get(index + 1).caseConfig().group());
        if (result.verdict().isFailure() || (hasFailure && endsGroup)) {
            ScoreTree.Tally tally = tree.tally(results);
            skip(tally.excluded(), "an earlier case failed in its group, or in one that it depends on", skipper);
            if (onlyScoreMatters.getAsBoolean()) {
                skip(tally.inFailedGroups(), "its group has already failed", skipper);
            }
        }
    }

    private static void skip(BitSet indexes, String reason, Skipper skipper) {
        for (int from = indexes.nextSetBit(0); from >= 0; from = indexes.nextSetBit(indexes.nextClearBit(from))) {
            skipper.skip(from, indexes.nextClearBit(from), reason);
        }
    }
}
