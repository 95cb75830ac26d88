package dev.assay.grader.report.view;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Findings that repeat one another: they have one severity, code and suite, and are about no solution.
 *
 * @param findings at least one
 */
public record FindingGroup(List<Finding> findings) {
    /** Fewer findings than this are not folded. */
    private static final int FEWEST_FOLDED = 3;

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
        Map<List<?>, List<Finding>> alike = new LinkedHashMap<>();
        findings.stream()
                .sorted(Comparator.comparingInt(FindingGroup::rank))
                .forEach(one -> alike.computeIfAbsent(
                                Arrays.asList(one.severity(), one.code(), one.suite()), key -> new ArrayList<>())
                        .add(one));
        List<FindingGroup> groups = new ArrayList<>();
        for (List<Finding> same : alike.values()) {
            // The list of skipped checks is never shortened.
            if (same.size() < FEWEST_FOLDED
                    || same.get(0).solution() != null
                    || same.get(0).is(FindingCode.NOT_CHECKED)) {
                same.forEach(one -> groups.add(new FindingGroup(List.of(one))));
            } else {
                groups.add(new FindingGroup(same));
            }
        }
        return groups;
    }

    /** Lower is graver. */
    static int rank(Finding finding) {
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

    /** The message of the first, and how many more there are. */
    public String message() {
        return first().message() + (findings.size() == 1 ? "" : " (and " + (findings.size() - 1) + " more like it)");
    }
}
