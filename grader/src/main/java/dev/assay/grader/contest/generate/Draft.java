package dev.assay.grader.contest.generate;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.Suite;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** One case while it is made. One thread uses it at a time. */
final class Draft {
    final PlannedCase planned;

    /** The kinds of its files that this run has staged. */
    final Set<String> kinds = new TreeSet<>();

    final List<Finding> findings = new ArrayList<>();

    /** Whether a solution must still write its answer. Until then an empty file stands in for it. */
    boolean awaitsAnswer;

    /** Whether its answer may be handwritten, so that no mode replaces it. */
    boolean keepsAnswer;

    private final String suite;

    Draft(PlannedCase planned, Suite suite) {
        this.planned = planned;
        this.suite = suite.name();
    }

    /** A case with an error is not written. */
    boolean hasFailed() {
        return findings.stream().anyMatch(finding -> finding.severity() == Finding.Severity.ERROR);
    }

    void error(FindingCode code, String message, String fix) {
        findings.add(Finding.error(code, suite, planned.input(), message, fix));
    }

    void warning(FindingCode code, String message, String fix) {
        findings.add(Finding.warning(code, suite, planned.input(), message, fix));
    }
}
