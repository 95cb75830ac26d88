package dev.assay.grader.model.scoring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.Digest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Computes the verdict and score of each of a suite's groups. Some cases may have no result yet. */
public final class ScoreTree {
    private final Scoring scoring;
    private final List<SuiteInfo.CaseInfo> cases;
    private final Map<String, Node> nodes = new LinkedHashMap<>();

    private final Map<String, Scoring.CustomGroup> customGroups = new HashMap<>();
    private final Map<String, Scoring.Reply> replies = new HashMap<>();

    /** What the package's grader is asked about a group. {@code members} has a line such as {@code AC 2.5} for each. */
    public record Question(Scoring.CustomGroup group, String members) {
        public String key() {
            return new Digest().add(members).addAll(group.flags()).hex();
        }
    }

    /** A group that has cases at or below it, or one case. */
    private static final class Node {
        final Scoring.@Nullable Group group;
        final List<Node> members = new ArrayList<>(0);
        final BitSet cases = new BitSet(0);
        int index = -1;

        Node(Scoring.@Nullable Group group) {
            this.group = group;
        }
    }

    /**
     * The result of a group or a case.
     *
     * @param whole whether every case in it passed
     * @param lost whether it can no longer pass in full
     */
    record Value(Verdict verdict, double score, boolean whole, boolean lost) {}

    public ScoreTree(Scoring scoring, List<SuiteInfo.CaseInfo> cases) {
        this.scoring = scoring;
        this.cases = cases;
        for (Scoring.CustomGroup group : scoring.customGroups()) {
            customGroups.put(group.name(), group);
        }
        for (Scoring.Reply reply : scoring.replies()) {
            replies.put(reply.key(), reply);
        }
        Map<String, Scoring.Group> groups = new HashMap<>();
        for (Scoring.Group group : scoring.groups()) {
            // A parent comes first, so even a damaged results file gives a tree.
            if (groups.isEmpty() ? group.parent() == null : groups.containsKey(group.parent())) {
                groups.putIfAbsent(group.name(), group);
            }
        }
        groups.putIfAbsent(
                Scoring.ROOT, Scoring.Group.of(Scoring.ROOT, null, Scoring.Aggregation.SUM, null, List.of()));
        nodes.put(Scoring.ROOT, new Node(groups.get(Scoring.ROOT)));
        for (int i = 0; i < cases.size(); i++) {
            Node member = new Node(null);
            member.index = i;
            Scoring.Group group = groups.getOrDefault(cases.get(i).group(), groups.get(Scoring.ROOT));
            for (; group != null; group = groups.get(group.parent())) {
                boolean isNew = !nodes.containsKey(group.name());
                Node node = isNew ? new Node(group) : requireNonNull(nodes.get(group.name()));
                nodes.put(group.name(), node);
                node.cases.set(i);
                if (member != null) {
                    node.members.add(member);
                }
                member = isNew ? node : null;
            }
        }
    }

    /**
     * Judges every group.
     *
     * @param results by the index of the case; null where there is none
     */
    public Tally tally(@Nullable CaseResult[] results) {
        return new Tally(results);
    }

    /** The groups' results for one solution. */
    public final class Tally {
        private final @Nullable CaseResult[] results;
        private final Map<Node, Value> values = new HashMap<>();
        private final BitSet excluded = new BitSet();
        private final BitSet inFailedGroups = new BitSet();
        private final List<Question> questions = new ArrayList<>();

        private Tally(@Nullable CaseResult[] results) {
            this.results = results;
            for (Node node : nodes.values()) {
                valueOf(node);
            }
        }

        /** The cases that the format leaves out, after a failure in their group or in one that it requires. */
        public BitSet excluded() {
            return excluded;
        }

        /** The cases of all-or-nothing groups that have already failed. */
        public BitSet inFailedGroups() {
            return inFailedGroups;
        }

        /** What the package's grader has not said yet. Until it has, there are no scores. */
        public List<Question> questions() {
            return questions;
        }

        public GroupResult whole() {
            return resultOf(requireNonNull(nodes.get(Scoring.ROOT)));
        }

        /** Every group but the root; with {@code holdingCases}, only those that hold cases themselves. */
        public List<GroupResult> groups(boolean holdingCases) {
            List<GroupResult> groups = new ArrayList<>();
            for (Scoring.Group group : scoring.groups()) {
                Node node = nodes.get(group.name());
                if (node != null
                        && group.parent() != null
                        && (!holdingCases || node.members.stream().anyMatch(member -> member.group == null))) {
                    groups.add(resultOf(node));
                }
            }
            return groups;
        }

        /** The first score that lies outside its group's stated range, as in "140 on secret"; null if there is none. */
        public @Nullable String outOfRange(boolean onlyAbove) {
            for (Scoring.Group group : scoring.scored() ? scoring.groups() : List.<Scoring.Group>of()) {
                Node node = nodes.get(group.name());
                Value value = node == null ? null : valueOf(node);
                // The legacy format, which alone has a least score, does not hold a rejected group to its range.
                if (value == null
                        || (value.verdict() != Verdict.AC && (group.minScore() != null || group.rejectScore() != 0))) {
                    continue;
                }
                double most = requireNonNullElse(group.maxScore(), value.score());
                double least = onlyAbove ? value.score() : requireNonNullElse(group.minScore(), value.score());
                if (value.score() > most + 1e-6 || value.score() < least - 1e-6) {
                    return Units.decimal(value.score(), 6) + (group.parent() == null ? "" : " on " + group.name())
                            + ", which is outside the stated range: the "
                            + (value.score() > most
                                    ? "most is " + Units.decimal(most, 6)
                                    : "least is " + Units.decimal(least, 6));
                }
            }
            return null;
        }

        private GroupResult resultOf(Node node) {
            int passed = 0;
            boolean judged = false;
            for (int i = node.cases.nextSetBit(0); i >= 0; i = node.cases.nextSetBit(i + 1)) {
                CaseResult result = results[i];
                passed += result != null && result.verdict() == Verdict.AC ? 1 : 0;
                judged |= result != null && result.verdict() != Verdict.SKIPPED;
            }
            Value value = valueOf(node);
            return new GroupResult(
                    requireNonNull(node.group).name(),
                    value.verdict(),
                    scoring.scored() && questions.isEmpty() && (judged || value.lost())
                            ? Double.valueOf(rounded(value.score()))
                            : null,
                    scoring.scored() ? best(node) : null,
                    passed,
                    node.cases.cardinality());
        }

        private Value valueOf(Node node) {
            Value value = values.get(node);
            if (value == null) {
                // A group that requires itself finds this placeholder, and so does not pass.
                values.put(node, new Value(Verdict.SKIPPED, 0, false, false));
                value = judge(node, requireNonNull(node.group));
                values.put(node, value);
            }
            return value;
        }

        private Value judge(Node node, Scoring.Group group) {
            List<Value> counted = new ArrayList<>();
            Value firstFailure = null;
            boolean whole = true;
            boolean lost = false;
            for (Node member : node.members) {
                if (firstFailure != null) {
                    excluded.or(member.cases);
                    if (member.group == null) {
                        excluded.set(member.index);
                    }
                    continue;
                }
                Value value = member.group == null ? caseValue(member.index, group) : valueOf(member);
                whole &= value.whole();
                lost |= value.lost();
                if (member.group == null || !member.group.ignored() || customGroups.containsKey(group.name())) {
                    counted.add(value);
                }
                firstFailure = group.stopsAtFailure() && value.verdict().isFailure() ? value : null;
            }
            Verdict verdict = counted.isEmpty() && firstFailure != null
                    ? firstFailure.verdict()
                    : GroupRules.verdict(group, counted);
            if (group.aggregation() == Scoring.Aggregation.PASS_FAIL && lost) {
                inFailedGroups.or(node.cases);
            }
            return afterRequirements(
                    node,
                    group,
                    afterGrader(
                            group, counted, new Value(verdict, GroupRules.score(group, counted, whole), whole, lost)));
        }

        /** What the package's grader makes of a custom group. It is asked only if every member has been judged. */
        private Value afterGrader(Scoring.Group group, List<Value> members, Value usual) {
            Scoring.CustomGroup custom = customGroups.get(group.name());
            if (custom == null || usual.verdict() == Verdict.JE || usual.verdict() == Verdict.CE) {
                return usual;
            }
            Value open = new Value(Verdict.SKIPPED, 0, usual.whole(), usual.lost());
            StringBuilder lines = new StringBuilder();
            for (Value member : members) {
                Verdict verdict = member.verdict();
                if (verdict == Verdict.SKIPPED) {
                    return open;
                }
                lines.append(verdict == Verdict.MLE || verdict == Verdict.OLE ? Verdict.RTE : verdict)
                        .append(' ')
                        .append(Units.decimal(member.score(), 9))
                        .append('\n');
            }
            Question question = new Question(custom, lines.toString());
            Scoring.Reply reply = replies.get(question.key());
            if (reply == null) {
                questions.add(question);
                return open;
            }
            return new Value(reply.verdict(), reply.score(), usual.whole(), usual.lost());
        }

        private Value afterRequirements(Node node, Scoring.Group group, Value own) {
            Value value = own;
            for (String name : group.requires()) {
                Node required = nodes.get(name);
                if (required != null && valueOf(required).lost()) {
                    excluded.or(node.cases);
                    return new Value(Verdict.SKIPPED, 0, false, true);
                }
                if (required != null && !valueOf(required).whole()) {
                    value = new Value(
                            own.verdict().isFailure() ? own.verdict() : Verdict.SKIPPED, 0, false, own.lost());
                }
            }
            return value;
        }

        private Value caseValue(int index, Scoring.Group group) {
            CaseResult result = results[index];
            if (result == null || result.verdict() == Verdict.SKIPPED) {
                return new Value(Verdict.SKIPPED, 0, false, false);
            }
            boolean passed = result.verdict() == Verdict.AC;
            double usual = passed ? requireNonNullElse(cases.get(index).points(), 0.0) : group.rejectScore();
            return new Value(result.verdict(), requireNonNullElse(result.score(), usual), passed, !passed);
        }
    }

    /** The stated maximum, or else what passing everything earns. Null if only a checker can say. */
    private @Nullable Double best(Node node) {
        Scoring.Group group = node.group;
        if (group == null) {
            return cases.get(node.index).points();
        }
        if (group.maxScore() != null || customGroups.containsKey(group.name())) {
            return group.maxScore();
        }
        List<Value> members = new ArrayList<>();
        for (Node member : node.members) {
            if (member.group == null || !member.group.ignored()) {
                Double best = best(member);
                if (best == null) {
                    return null;
                }
                members.add(new Value(Verdict.AC, best, true, false));
            }
        }
        return rounded(GroupRules.score(group, members, true));
    }

    /** Removes rounding errors, so that three thirds of 100 add up to exactly 100. */
    private static double rounded(double score) {
        return Math.abs(score) < 1e6 ? Math.rint(score * 1e9) / 1e9 : score;
    }
}
