package dev.assay.grader.model.scoring;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Validation.Timed;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares the reference solutions' times with the time limit. */
public final class TimeLimitAnalysis {
    private static final Comparator<Timed> BY_TIME = Comparator.comparingDouble(Timed::seconds);

    private TimeLimitAnalysis() {}

    /**
     * The smallest multiple of the resolution that is at least the slowest correct run's time, times the rule's
     * multiplier.
     */
    public static double limitFor(double slowestSeconds, Validation.TimeRule rule) {
        return Math.max(1, Math.ceil(slowestSeconds * rule.multiplier() / rule.resolutionSeconds() - 1e-9))
                * rule.resolutionSeconds();
    }

    public static List<ExpectationTracker> trackers(Expectation expectation, Expectation.Bound bound) {
        return expectation.rules().stream()
                .filter(rule -> rule.bound() == bound)
                .map(ExpectationTracker::new)
                .toList();
    }

    /** The slowest of one solution's runs that the limit must allow. A TLE is left out: its own finding reports it. */
    public static Optional<Timed> slowestRight(Expectation expectation, List<CaseResult> results, double factor) {
        return slowestRight(expectation, results, factor, Map.of());
    }

    /** The time on a case with a limit of its own is scaled to the suite's limit, by its entry in {@code byCase}. */
    private static Optional<Timed> slowestRight(
            Expectation expectation, List<CaseResult> results, double factor, Map<String, Double> byCase) {
        List<ExpectationTracker> trackers = trackers(expectation, Expectation.Bound.LOWER);
        return results.stream()
                .filter(result -> result.verdict() != Verdict.TLE && result.cpuSeconds() != null)
                .filter(result -> trackers.stream().anyMatch(tracker -> tracker.covers(result.caseName())))
                .map(result -> timed(result, factor * byCase.getOrDefault(result.caseName(), 1.0), false))
                .max(BY_TIME);
    }

    private static Timed timed(CaseResult result, double factor, boolean stopped) {
        return new Timed(
                result.solution(), result.caseName(), requireNonNullElse(result.cpuSeconds(), 0.0) / factor, stopped);
    }

    private static double scaledSeconds(CaseResult result, Map<String, Double> byCase) {
        return requireNonNullElse(result.cpuSeconds(), 0.0) / byCase.getOrDefault(result.caseName(), 1.0);
    }

    private static double factor(SuiteInfo suite, SolutionResult row) {
        return row.timeLimitSeconds() > 0 && suite.timeLimitSeconds() > 0
                ? row.timeLimitSeconds() / suite.timeLimitSeconds()
                : 1;
    }

    static @Nullable Timed slowestRight(SuiteInfo suite, List<ExpectationFindings.Run> runs) {
        Map<String, Double> byCase = suite.timeFactors();
        return runs.stream()
                .flatMap(run ->
                        slowestRight(run.expectation(), run.results(), factor(suite, run.row()), byCase).stream())
                .max(BY_TIME)
                .orElse(null);
    }

    /** A solution that reached the wall-clock limit while idle says nothing about CPU time, and is left out. */
    static @Nullable Timed fastestTooSlow(SuiteInfo suite, List<ExpectationFindings.Run> runs, double margin) {
        List<Timed> slowest = new ArrayList<>();
        Map<String, Double> byCase = suite.timeFactors();
        for (ExpectationFindings.Run run : runs) {
            double limit = run.row().timeLimitSeconds();
            for (ExpectationTracker tracker : trackers(run.expectation(), Expectation.Bound.UPPER)) {
                List<CaseResult> late = run.results().stream()
                        .filter(result -> result.verdict() == Verdict.TLE && tracker.covers(result.caseName()))
                        .toList();
                if (late.stream().allMatch(result -> scaledSeconds(result, byCase) > limit)) {
                    late.stream()
                            .map(result -> timed(
                                    result,
                                    factor(suite, run.row()) * byCase.getOrDefault(result.caseName(), 1.0),
                                    scaledSeconds(result, byCase) >= limit * margin))
                            .max(BY_TIME)
                            .ifPresent(slowest::add);
                }
            }
        }
        return slowest.stream().min(BY_TIME).orElse(null);
    }

    static List<Finding> findings(SuiteInfo suite, Validation validation) {
        List<Finding> findings = new ArrayList<>();
        Validation.TimeRule rule = validation.timeRule();
        double limit = suite.timeLimitSeconds();
        Timed right = validation.slowestRight();
        if (right != null && right.seconds() * rule.headroom() > limit * (1 + 1e-9)) {
            findings.add(Finding.warning(
                    FindingCode.TIME_LIMIT_TIGHT,
                    suite.name(),
                    right.solution(),
                    right.solution() + " must finish in time, and takes " + share(right, limit),
                    "raise the limit to " + Units.time(right.seconds() * rule.headroom())
                            + " or more, or make that case smaller"));
        }
        Timed slow = validation.fastestTooSlow();
        if (slow != null && !slow.stopped()) {
            boolean impossible = validation.inferred() && rule.marginBinds();
            findings.add(new Finding(
                    impossible ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                    impossible ? FindingCode.NO_TIME_LIMIT_FITS : FindingCode.TIME_LIMIT_LOOSE,
                    suite.name(),
                    slow.solution(),
                    slow.solution() + " must be too slow by a factor of " + Units.decimal(rule.margin(), 2)
                            + ", but its slowest run takes " + share(slow, limit),
                    "add a harder case"
                            + (impossible
                                    ? ", or lower time_resolution"
                                    : ", or lower the limit to " + Units.time(slow.seconds() / rule.margin())
                                            + " or less")));
        }
        return findings;
    }

    private static String share(Timed run, double limit) {
        return Units.time(run.seconds()) + " on " + run.caseName() + ", " + Math.round(100 * run.seconds() / limit)
                + "% of the limit of " + Units.time(limit);
    }
}
