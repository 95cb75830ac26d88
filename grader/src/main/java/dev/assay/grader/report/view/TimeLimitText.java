package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Words how a suite's time limit sits between its right solutions and its too-slow ones. */
public final class TimeLimitText {
    private TimeLimitText() {}

    /** Empty if there is no limit, or nothing was timed. */
    public static String of(SuiteView suiteView) {
        Validation validation = suiteView.validation();
        double limit = suiteView.timeLimitSeconds();
        List<String> sentences = new ArrayList<>();
        if (validation != null && limit > 0) {
            Validation.Timed right = validation.slowestRight();
            Validation.Timed slow = validation.fastestTooSlow();
            if (right != null) {
                sentences.add(sentence("slowest right", right.solution(), "takes", right.seconds(), limit));
            }
            if (right != null && validation.inferred()) {
                Validation.TimeRule rule = validation.timeRule();
                sentences.add("The limit of " + Numbers.value(limit, "s") + " was inferred: it is at least "
                        + Units.decimal(rule.multiplier(), 2) + " times that, in steps of "
                        + Numbers.value(rule.resolutionSeconds(), "s") + ".");
            }
            if (slow != null) {
                String verb = slow.stopped() ? "was stopped after" : "takes";
                sentences.add(sentence("fastest too-slow", slow.solution(), verb, slow.seconds(), limit));
            }
        } else {
            Comparator<SolutionView> byShare = Comparator.comparingDouble(row -> slowest(row) / row.timeLimitSeconds());
            timed(suiteView, Verdict.AC)
                    .max(byShare)
                    .ifPresent(row -> sentences.add(sentence(
                            "slowest accepted", row.solution(), "takes", slowest(row), row.timeLimitSeconds())));
            timed(suiteView, Verdict.TLE)
                    .min(byShare)
                    .ifPresent(row -> sentences.add(sentence(
                            "fastest too-slow", row.solution(), "ran for", slowest(row), row.timeLimitSeconds())));
        }
        return String.join(" ", sentences);
    }

    private static Stream<SolutionView> timed(SuiteView suiteView, Verdict verdict) {
        return suiteView.rows().stream()
                .filter(row -> row.verdict() == verdict && row.timeLimitSeconds() > 0 && row.slowest() != null);
    }

    private static double slowest(SolutionView row) {
        return requireNonNullElse(row.slowest(), 0.0);
    }

    private static String sentence(String which, String solution, String verb, double seconds, double limit) {
        return "The " + which + " solution, " + solution + ", " + verb + " " + Numbers.value(seconds, "s") + " ("
                + Numbers.percent(seconds / limit) + " of the limit).";
    }
}
