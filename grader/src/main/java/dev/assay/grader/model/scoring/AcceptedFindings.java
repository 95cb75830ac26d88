package dev.assay.grader.model.scoring;

import dev.assay.grader.model.AcceptedFinding;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the findings that should not fail a run into notes. It needs only the results, so it works on merged shards. */
public final class AcceptedFindings {
    /** What may be true of some cases or solutions, and false of the whole suite. */
    private static final Set<FindingCode> OF_WHOLE_SUITE = Set.of(
            FindingCode.WRONG_SOLUTION_PASSES,
            FindingCode.UNEXPECTED_RESULT,
            FindingCode.SCORE_NOT_FULL,
            FindingCode.SCORE_OUT_OF_RANGE,
            FindingCode.TIME_LIMIT_LOOSE,
            FindingCode.NO_TIME_LIMIT_FITS);

    private AcceptedFindings() {}

    /** The lists that results hold, by suite. */
    public static Map<String, List<AcceptedFinding>> listsOf(Results results) {
        Map<String, List<AcceptedFinding>> lists = new HashMap<>();
        for (SuiteInfo suite : results.suites()) {
            if (suite.validation() != null) {
                lists.put(suite.name(), suite.validation().accepted());
            }
        }
        return lists;
    }

    /** Records each suite's list in the results, applies it, and warns of the entries that match nothing. */
    public static Results apply(Results results, Map<String, List<AcceptedFinding>> lists) {
        Map<String, Finding> partial = new HashMap<>();
        results.findings().stream()
                .filter(finding -> finding.is(FindingCode.PARTIAL_VALIDATION))
                .forEach(finding -> partial.put(finding.suite(), finding));
        List<Finding> findings = new ArrayList<>();
        for (Finding finding : results.findings()) {
            Finding scope = partial.get(finding.suite());
            boolean lacksCases = scope != null && scope.path() != null;
            if (lacksCases && OF_WHOLE_SUITE.stream().anyMatch(finding::is)) {
                findings.add(asNote(finding, "on the chosen cases"));
            } else if (scope != null
                    && (finding.is(FindingCode.NO_ACCEPTED_SOLUTION) || finding.is(FindingCode.NO_WRONG_SOLUTION))) {
                findings.add(asNote(finding, "among the chosen solutions"));
            } else if (!finding.is(FindingCode.ACCEPT_UNUSED)) {
                findings.add(accept(results.shard() == null ? finding : inShard(finding), listOf(finding, lists)));
            }
        }
        List<SuiteInfo> suites = new ArrayList<>();
        for (SuiteInfo suite : results.suites()) {
            List<AcceptedFinding> list = lists.getOrDefault(suite.name(), List.of());
            suites.add(
                    suite.validation() == null
                            ? suite
                            : suite.with(suite.validation().withAccepted(list)));
            if (results.complete() && results.shard() == null && !partial.containsKey(suite.name())) {
                list.stream()
                        .filter(entry -> results.findings().stream()
                                .noneMatch(finding ->
                                        (finding.suite() == null || suite.name().equals(finding.suite()))
                                                && entry.matches(finding)))
                        .forEach(entry -> findings.add(unused(suite.name(), entry)));
            }
        }
        return results.withSuites(suites).withFindings(findings);
    }

    /** Another shard may run an accepted solution, so only the merged results can tell that none ran. */
    private static Finding inShard(Finding finding) {
        return finding.is(FindingCode.SOLUTION_NOT_RUN) && finding.severity() == Finding.Severity.ERROR
                ? finding.withSeverity(Finding.Severity.WARNING)
                : finding;
    }

    private static List<AcceptedFinding> listOf(Finding finding, Map<String, List<AcceptedFinding>> lists) {
        return finding.suite() == null ? List.of() : lists.getOrDefault(finding.suite(), List.of());
    }

    /** The findings, with those that the list accepts turned into notes. */
    public static List<Finding> lift(List<Finding> findings, List<AcceptedFinding> list) {
        return list.isEmpty()
                ? findings
                : findings.stream().map(finding -> accept(finding, list)).toList();
    }

    private static Finding accept(Finding finding, List<AcceptedFinding> list) {
        return list.stream()
                .filter(entry -> entry.matches(finding))
                .findFirst()
                .map(entry -> asNote(
                        finding, "accepted in assay.yaml" + (entry.reason() == null ? "" : ": " + entry.reason())))
                .orElse(finding);
    }

    private static Finding asNote(Finding finding, String why) {
        return finding.severity() == Finding.Severity.NOTE
                ? finding
                : finding.withSeverity(Finding.Severity.NOTE)
                        .withMessage(finding.message() + " (" + why + ")")
                        .withFix(null);
    }

    private static Finding unused(String suite, AcceptedFinding entry) {
        return Finding.warning(
                FindingCode.ACCEPT_UNUSED,
                suite,
                "assay.yaml",
                "it accepts " + entry.code() + (entry.path() == null ? "" : " at " + Text.quote(entry.path()))
                        + ", but there is no such finding",
                "remove the entry, or correct its path");
    }
}
