package dev.assay.grader.report.view;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Findings that repeat one another: either the same one in several suites, or those of one suite that have one severity and
 * code, and are about no solution.
 *
 * @param findings at least one
 */
public record FindingGroup(List<Finding> findings) {
    /** Fewer findings than this are not folded. */
    private static final int FEWEST_FOLDED = 3;

    private static final int NAMED_SUITES = 4;

    /** What lets a contest give a wrong verdict, the worst first. Every other code comes after these. */
    private static final List<FindingCode> GRAVEST = List.of(
            FindingCode.WRONG_SOLUTION_PASSES,
            FindingCode.ACCEPTED_SOLUTION_FAILS,
            FindingCode.CONFLICTING_ANSWERS,
            FindingCode.CHECKER_FAILED,
            FindingCode.CHECKER_REJECTS_ANSWER,
            FindingCode.CHECKER_ACCEPTS_EMPTY,
            FindingCode.CHECKER_ACCEPTS_JUNK,
            FindingCode.JUDGE_ERROR,
            FindingCode.INVALID_INPUT,
            FindingCode.INVALID_ANSWER,
            FindingCode.UNEXPECTED_RESULT,
            FindingCode.UNREADABLE_SUITE,
            FindingCode.NO_TIME_LIMIT_FITS,
            FindingCode.TIME_LIMIT_TIGHT,
            FindingCode.TIME_LIMIT_LOOSE);

    /** The gravest first. */
    public static List<FindingGroup> of(List<Finding> findings) {
        Map<Finding, Set<String>> suites = new HashMap<>();
        for (Finding one : findings) {
            suites.computeIfAbsent(one.withSuite(null), key -> new HashSet<>()).add(String.valueOf(one.suite()));
        }
        Map<Object, List<Finding>> alike = new LinkedHashMap<>();
        for (Finding one : findings.stream()
                .sorted(Comparator.comparingInt(FindingGroup::rank))
                .toList()) {
            boolean isShared = one.solution() == null
                    && suites.getOrDefault(one.withSuite(null), Set.of()).size() >= FEWEST_FOLDED;
            Object key = isShared ? one.withSuite(null) : Arrays.asList(one.severity(), one.code(), one.suite());
            alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(one);
        }
        List<FindingGroup> groups = new ArrayList<>();
        for (List<Finding> same : alike.values()) {
            FindingGroup group = new FindingGroup(same);
            // A suite's list of skipped checks is never shortened.
            if (group.spansSuites()
                    || (same.size() >= FEWEST_FOLDED
                            && same.stream().allMatch(one -> one.solution() == null)
                            && !group.first().is(FindingCode.NOT_CHECKED))) {
                groups.add(group);
            } else {
                same.forEach(one -> groups.add(new FindingGroup(List.of(one))));
            }
        }
        return groups;
    }

    /** The rank of the gravest error or warning. */
    public static int gravest(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.severity() != Finding.Severity.NOTE)
                .mapToInt(FindingGroup::rank)
                .min()
                .orElse(Integer.MAX_VALUE);
    }

    /** Lower is graver. */
    private static int rank(Finding finding) {
        int place = 0;
        while (place < GRAVEST.size() && !finding.is(GRAVEST.get(place))) {
            place++;
        }
        return List.of(Finding.Severity.values()).indexOf(finding.severity()) * (GRAVEST.size() + 1) + place;
    }

    /** The one that stands for all. */
    public Finding first() {
        return findings.get(0);
    }

    /** All but the first. */
    public List<Finding> repeats() {
        return findings.subList(1, findings.size());
    }

    /** Whether it is one finding that several suites have. */
    public boolean spansSuites() {
        return findings.stream().anyMatch(one -> !Objects.equals(one.suite(), first().suite()));
    }

    /** Some of the suites, by name. */
    public String suites() {
        return Text.some(
                findings.stream().map(one -> String.valueOf(one.suite())).toList(), NAMED_SUITES);
    }

    /** The place of the first, or the number of suites. */
    public String place() {
        return spansSuites() ? Text.count(findings.size(), "suite") : ReportModel.placeOf(first());
    }

    /** The message of the first, and the suites that have it, or how many more there are. */
    public String message() {
        String more = repeats().isEmpty() ? "" : " (and " + repeats().size() + " more like it)";
        return first().message() + (spansSuites() ? " (in " + suites() + ")" : more);
    }
}
