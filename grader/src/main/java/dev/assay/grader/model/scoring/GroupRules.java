package dev.assay.grader.model.scoring;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ScoreTree.Value;
import java.util.List;
import java.util.stream.DoubleStream;

/** How the verdict and the score of a group follow from those of its members. */
final class GroupRules {
    private static final List<Verdict> WORST_FIRST =
            List.of(Verdict.JE, Verdict.CE, Verdict.RTE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA);

    private GroupRules() {}

    static Verdict verdict(Scoring.Group group, List<Value> members) {
        Verdict failure = null;
        boolean anyAccepted = false;
        boolean open = false;
        for (Value member : members) {
            Verdict verdict = member.verdict();
            anyAccepted |= verdict == Verdict.AC;
            open |= verdict == Verdict.SKIPPED;
            boolean worse = failure == null
                    || verdict == Verdict.JE
                    || (group.verdictRule() == Scoring.VerdictRule.WORST_ERROR
                            && WORST_FIRST.indexOf(verdict) < WORST_FIRST.indexOf(failure));
            failure = verdict.isFailure() && worse ? verdict : failure;
        }
        if (failure == Verdict.JE || failure == Verdict.CE) {
            return failure;
        }
        boolean alwaysAccepts = group.verdictRule() == Scoring.VerdictRule.ALWAYS_ACCEPT;
        if (group.acceptsIfAny() && anyAccepted) {
            return Verdict.AC;
        }
        if (failure == null || alwaysAccepts || (group.acceptsIfAny() && open)) {
            return open ? Verdict.SKIPPED : Verdict.AC;
        }
        return failure;
    }

    static double score(Scoring.Group group, List<Value> members, boolean whole) {
        DoubleStream scores = members.stream().mapToDouble(Value::score);
        return switch (group.aggregation()) {
            case SUM -> scores.sum();
            case AVERAGE -> scores.average().orElse(0);
            case MIN -> scores.min().orElse(0);
            case MAX -> scores.max().orElse(0);
            case PASS_FAIL -> whole ? requireNonNullElse(group.maxScore(), 0.0) : 0;
        };
    }
}
