package dev.assay.grader.report.view;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Whether a validated suite can be trusted, and what was not checked. The terminal and the page both give it a line.
 *
 * @param findings those of this suite
 */
public record SuiteTrust(SuiteView suite, Level level, List<Finding> findings) {
    /** From worst to best. */
    public enum Level {
        FAILED,
        /** The run was cut short before anything failed. */
        UNFINISHED,
        WARNED,
        PASSED
    }

    /** A part that was not checked, and the finding that says why. */
    public record Gap(String part, Finding finding) {}

    /** One for each suite, the one with the gravest error or warning first. */
    public static List<SuiteTrust> of(ReportModel model) {
        boolean strict = ExitCode.isStrict(model.results());
        List<SuiteTrust> all = new ArrayList<>();
        for (SuiteView suite : model.suites()) {
            List<Finding> own = model.results().findings().stream()
                    .filter(finding -> suite.name().equals(finding.suite()))
                    .toList();
            Level level = Level.PASSED;
            if (own.stream().anyMatch(finding -> ExitCode.fails(finding, strict))) {
                level = Level.FAILED;
            } else if (!model.results().complete()) {
                level = Level.UNFINISHED;
            } else if (count(own, Finding.Severity.WARNING) > 0) {
                level = Level.WARNED;
            }
            all.add(new SuiteTrust(suite, level, own));
        }
        all.sort(Comparator.comparing(SuiteTrust::level)
                .thenComparingInt(trust -> FindingGroup.gravest(trust.findings())));
        return all;
    }

    /** Such as {@code 34% of 2 s}: how much of the time limit the slowest right run takes. Empty if none was timed. */
    public String timeShare() {
        Validation validation = suite.validation();
        Validation.Timed right = validation == null ? null : validation.slowestRight();
        double limit = suite.timeLimitSeconds();
        return right == null || limit <= 0
                ? ""
                : Numbers.wholePercent(right.seconds() / limit) + " of " + Numbers.time(limit);
    }

    private static long count(List<Finding> findings, Finding.Severity severity) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .count();
    }

    public long errors() {
        return count(findings, Finding.Severity.ERROR);
    }

    public long warnings() {
        return count(findings, Finding.Severity.WARNING);
    }

    /** The level in words. */
    public String verdict() {
        return switch (level) {
            case FAILED -> "cannot be trusted";
            case UNFINISHED -> "not fully checked";
            case WARNED -> "in doubt";
            case PASSED -> gaps().isEmpty() ? "can be trusted" : "trusted as far as checked";
        };
    }

    /** Such as {@code 33 cases, 4 of 5 solutions as expected}. */
    public String counts() {
        return Text.count(suite.cases().size(), "case") + ", "
                + (suite.solutions().isEmpty()
                        ? "no solutions"
                        : Scope.asExpected(
                                suite.solutions().stream()
                                        .map(one -> one.summary().asExpected())
                                        .toList(),
                                "solution"));
    }

    /** Each part once. */
    public List<Gap> gaps() {
        List<Gap> gaps = new ArrayList<>();
        add(gaps, FindingCode.NO_INPUT_VALIDATOR, "the inputs");
        add(gaps, FindingCode.NO_ACCEPTED_SOLUTION, "the answers");
        add(gaps, FindingCode.NO_WRONG_SOLUTION, "the strength of the cases");
        // One finding may stand for several solutions.
        long notRun = suite.solutions().stream()
                .filter(solution -> solution.verdict() == Verdict.SKIPPED)
                .count();
        add(gaps, FindingCode.SOLUTION_NOT_RUN, Text.count(Math.max(1, notRun), "solution"));
        for (Finding finding : findings) {
            if (finding.is(FindingCode.NOT_CHECKED)) {
                String part = finding.path() == null ? finding.message() : finding.path();
                if (gaps.stream().noneMatch(gap -> gap.part().equals(part))) {
                    gaps.add(new Gap(part, finding));
                }
            }
        }
        return gaps;
    }

    private void add(List<Gap> gaps, FindingCode code, String part) {
        findings.stream()
                .filter(finding -> finding.is(code))
                .findFirst()
                .ifPresent(finding -> gaps.add(new Gap(part, finding)));
    }
}
