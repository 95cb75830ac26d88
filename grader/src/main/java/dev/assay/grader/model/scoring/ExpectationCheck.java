package dev.assay.grader.model.scoring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Whether a reference solution did what its suite says.
 *
 * @param met null if too little was run to tell
 * @param reason what it did instead, as in "got WA on 3"; empty unless {@code met} is false
 * @param stray a result that the expectation does not permit, but that came after the required verdict
 */
record ExpectationCheck(
        @Nullable Boolean met, String reason, @Nullable CaseResult stray) {
    private static final ExpectationCheck UNKNOWN = new ExpectationCheck(null, "", null);
    private static final double SCORE_TOLERANCE = 1e-6;

    /** {@code row} has an expectation, and has been scored from {@code results}. */
    static ExpectationCheck of(SuiteInfo suite, SolutionResult row, List<CaseResult> results) {
        if (row.verdict() == Verdict.JE || results.stream().allMatch(result -> result.verdict() == Verdict.SKIPPED)) {
            return UNKNOWN;
        }
        boolean complete = results.size() == suite.cases().size();
        CaseResult stray = null;
        List<ExpectationTracker> trackers = new ArrayList<>();
        for (Expectation.Rule rule : requireNonNull(row.expectation()).rules()) {
            ExpectationTracker tracker = new ExpectationTracker(rule);
            results.forEach(tracker::see);
            CaseResult breach = tracker.breach();
            if (breach != null) {
                return unmet(
                        row.verdict() == Verdict.CE ? "does not compile" : "got " + describe(breach) + permitted(rule));
            }
            stray = stray == null ? tracker.stray() : stray;
            trackers.add(tracker);
        }
        if (!complete) {
            return UNKNOWN;
        }
        for (ExpectationTracker tracker : trackers) {
            String unmetReason = results.stream()
                            .anyMatch(result -> tracker.covers(result.caseName())
                                    && (result.verdict() != Verdict.SKIPPED
                                            || tracker.rule().score() != null))
                    ? unmetReason(suite, row, results, tracker)
                    : null;
            if (unmetReason != null) {
                return unmet(unmetReason);
            }
        }
        return new ExpectationCheck(true, "", stray);
    }

    /** Such as {@code WA on secret/3: expected 1, got 2}. */
    static String describe(CaseResult result) {
        return result.verdict() + " on " + result.caseName()
                + (result.message() == null ? "" : ": " + Text.shorten(result.message(), 200));
    }

    /** A rule for some cases can be stricter than the solution's label suggests. */
    private static String permitted(Expectation.Rule rule) {
        return rule.cases() == null
                ? ""
                : "; on that case it may only get "
                        + rule.permitted().stream().map(Verdict::name).collect(Collectors.joining(" or "));
    }

    private static ExpectationCheck unmet(String reason) {
        return new ExpectationCheck(false, reason, null);
    }

    private static @Nullable String unmetReason(
            SuiteInfo suite, SolutionResult row, List<CaseResult> results, ExpectationTracker tracker) {
        Expectation.Rule rule = tracker.rule();
        String where = rule.cases() == null ? "" : " of " + Text.shorten(rule.cases(), 60);
        if (!tracker.hasRequired()) {
            String wanted = rule.required().stream().map(Verdict::name).collect(Collectors.joining(" or "));
            return results.stream()
                    .filter(result -> result.verdict().isFailure() && tracker.covers(result.caseName()))
                    .findFirst()
                    .map(other -> "got " + wanted + " on no case" + where + ", and " + describe(other))
                    .orElse(
                            row.passed() == row.cases()
                                    ? "passes every case"
                                    : "got " + wanted + " on no case" + where);
        }
        if (!tracker.hasMessage()) {
            return "never made the checker say " + Text.quote(requireNonNull(rule.message()));
        }
        Expectation.Score expected = rule.score();
        if (expected == null || row.score() == null) {
            return null;
        }
        if (expected.partial()) {
            return partialFault(suite, row);
        }
        for (Map.Entry<String, Double> score :
                scores(suite, row, results, tracker).entrySet()) {
            double low = requireNonNullElse(expected.low(), Double.NEGATIVE_INFINITY);
            double high = requireNonNullElse(expected.high(), Double.POSITIVE_INFINITY);
            if (score.getValue() < low - SCORE_TOLERANCE || score.getValue() > high + SCORE_TOLERANCE) {
                return "scores " + points(score.getValue()) + score.getKey() + ", and should score " + points(low)
                        + (low < high ? " to " + points(high) : "");
            }
        }
        return null;
    }

    /** The scores that a rule applies to. Each key is a phrase such as " on secret/1", or empty for the total score. */
    private static Map<String, Double> scores(
            SuiteInfo suite, SolutionResult row, List<CaseResult> results, ExpectationTracker tracker) {
        String pattern = tracker.rule().cases();
        Scoring scoring = suite.scoring();
        if (pattern == null || scoring == null) {
            return Map.of("", requireNonNullElse(row.score(), 0.0));
        }
        Glob exact = Glob.of(pattern);
        Map<String, Double> scores = new LinkedHashMap<>();
        for (GroupResult group : SolutionScorer.tally(suite, scoring, results).groups(false)) {
            if (exact.matches(group.name())) {
                scores.put(" on " + group.name(), requireNonNullElse(group.score(), 0.0));
            }
        }
        for (int i = 0; i < results.size(); i++) {
            CaseResult result = results.get(i);
            if (exact.matches(result.caseName())) {
                double usual = result.verdict() == Verdict.AC
                        ? requireNonNullElse(suite.cases().get(i).points(), 0.0)
                        : 0;
                scores.put(" on " + result.caseName(), requireNonNullElse(result.score(), usual));
            }
        }
        return scores;
    }

    private static @Nullable String partialFault(SuiteInfo suite, SolutionResult row) {
        double score = requireNonNullElse(row.score(), 0.0);
        if (Boolean.TRUE.equals(hasBestScore(suite, row))) {
            return row.passed() == row.cases() ? "passes every case" : "earns the best score, " + points(score);
        }
        return row.verdict() != Verdict.AC && score <= 0 ? "earns nothing" : null;
    }

    /** Null if the suite defines no best score. */
    static @Nullable Boolean hasBestScore(SuiteInfo suite, SolutionResult row) {
        double score = requireNonNullElse(row.score(), 0.0);
        Scoring scoring = suite.scoring();
        if (scoring != null && scoring.lowerIsBetter()) {
            Double least = scoring.groups().get(0).minScore();
            return least == null ? null : Boolean.valueOf(score <= least + SCORE_TOLERANCE);
        }
        return row.maxScore() > 0 ? Boolean.valueOf(score >= row.maxScore() - SCORE_TOLERANCE) : null;
    }

    private static String points(double score) {
        return Double.isFinite(score) ? Units.decimal(score, 6) : score > 0 ? "inf" : "-inf";
    }
}
