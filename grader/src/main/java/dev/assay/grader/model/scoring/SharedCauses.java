package dev.assay.grader.model.scoring;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives one finding for a fault that is not a solution's own, however many of a suite's solutions it affects. */
final class SharedCauses {
    private final String suite;
    private final List<Finding> known;
    private final Map<Cause, List<String>> solutions = new LinkedHashMap<>();

    /** @param predicate completes a sentence that starts with a solution's name */
    private record Cause(Finding.Severity severity, FindingCode code, String predicate, String fix) {}

    /** {@code known} is what other checks have found. */
    SharedCauses(String suite, List<Finding> known) {
        this.suite = suite;
        this.known =
                known.stream().filter(finding -> suite.equals(finding.suite())).toList();
    }

    /** Whether the solution was not judged, for a reason that another check has already reported. */
    boolean isExplained(ExpectationFindings.Run run) {
        Verdict verdict = run.row().verdict();

        if (verdict != Verdict.JE && verdict != Verdict.SKIPPED) {
            return false;
        }
        // A JE on a case that the solution ran is put down to the checker, if the checker is known to fail.
        boolean checkerFailed = run.results().stream()
                .anyMatch(result -> result.verdict() == Verdict.JE && result.cpuSeconds() != null);
        return known.stream()
                .anyMatch(finding -> finding.code().equals(run.row().blockedBy())
                        || (checkerFailed && finding.is(FindingCode.CHECKER_FAILED))
                        || (finding.is(FindingCode.MISSING_SOLUTION)
                                && Objects.equals(
                                        finding.path(), run.expectation().file())));
    }

    void add(Finding.Severity severity, FindingCode code, String solution, String predicate, String fix) {
        solutions
                .computeIfAbsent(new Cause(severity, code, predicate, fix), cause -> new ArrayList<>())
                .add(solution);
    }

    /** The path of each is the name of the first solution that it affects. */
    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        solutions.forEach((cause, names) -> findings.add(new Finding(
                cause.severity(),
                cause.code(),
                suite,
                names.get(0),
                names.get(0) + (names.size() == 1 ? "" : ", like " + Text.some(names.subList(1, names.size()), 8) + ",")
                        + " " + cause.predicate(),
                cause.fix())));
        return findings;
    }
}
