package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.assay.grader.support.Buildable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a suite's cases add up to a verdict and a score. Each case names its group.
 *
 * @param scored false if the groups decide only the verdict, and the score is the percentage of cases passed
 * @param groups the root first, and every group after its parent
 * @param customGroups the groups that the package's own grader decides, in place of their aggregation and verdict rule
 * @param replies what that grader has said
 */
@Buildable
public record Scoring(
        boolean scored, boolean lowerIsBetter, List<Group> groups, List<CustomGroup> customGroups, List<Reply> replies)
        implements ScoringBuilder.With {
    /** The name of the group that holds all others. */
    public static final String ROOT = "";

    /** For a suite without groups, whose score is the sum of its cases' points. */
    public static Scoring sumOfCases() {
        Group sum = Group.of(ROOT, null, Aggregation.SUM, null, List.of());
        return new Scoring(true, false, List.of(sum), List.of(), List.of());
    }

    /** @param flags the grader's arguments for this group */
    public record CustomGroup(String name, List<String> flags) {}

    /** @param key a digest of the grader's arguments and input */
    public record Reply(String key, Verdict verdict, double score) {}

    /** This scoring with further replies. They are sorted, so the order in which shards merge does not matter. */
    public Scoring plusReplies(List<Reply> more) {
        Map<String, Reply> all = new TreeMap<>();
        replies.forEach(reply -> all.put(reply.key(), reply));
        more.forEach(reply -> all.put(reply.key(), reply));
        return withReplies(List.copyOf(all.values()));
    }

    /**
     * Cases and further groups that are judged together, in the order of their first cases.
     *
     * @param parent null for the root
     * @param acceptsIfAny whether one accepted member makes it accepted
     * @param stopsAtFailure whether the members after a rejected one are left out
     * @param ignored whether its parent leaves out its verdict and score, as is usual for samples
     * @param rejectScore what a rejected case earns
     * @param minScore null if the package states none
     * @param maxScore null if the package states none
     * @param requires groups that must pass in full, or this one earns nothing
     */
    public record Group(
            String name,
            @Nullable String parent,
            Aggregation aggregation,
            VerdictRule verdictRule,
            boolean acceptsIfAny,
            boolean stopsAtFailure,
            boolean ignored,
            double rejectScore,
            @Nullable Double minScore,
            @Nullable Double maxScore,
            List<String> requires) {
        /** A group whose verdict is its first failure. */
        public static Group of(
                String name,
                @Nullable String parent,
                Aggregation aggregation,
                @Nullable Double maxScore,
                List<String> requires) {
            return new Group(
                    name,
                    parent,
                    aggregation,
                    VerdictRule.FIRST_ERROR,
                    false,
                    false,
                    false,
                    0,
                    null,
                    maxScore,
                    requires);
        }
    }

    /** How a group's score follows from its members'. */
    public enum Aggregation {
        SUM,
        AVERAGE,
        MIN,
        MAX,
        /** The group's maximum if every member is accepted, and else 0. */
        PASS_FAIL;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** How a group's verdict follows from its members'. */
    public enum VerdictRule {
        FIRST_ERROR,
        /** RTE, MLE, TLE, OLE and WA, in that order. */
        WORST_ERROR,
        ALWAYS_ACCEPT;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
