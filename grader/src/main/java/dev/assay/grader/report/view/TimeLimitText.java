package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Describes where a suite's time limit lies between its correct solutions and its too-slow ones. */
public final class TimeLimitText {
    private TimeLimitText() {}

    /** Empty if there is no limit, or nothing was timed. */
    public static String of(SuiteView suite) {
        Validation validation = suite.validation();
        double limit = suite.timeLimitSeconds();
        List<String> sentences = new ArrayList<>();
        if (validation != null && limit > 0) {
            Validation.Timed right = validation.slowestRight();
            Validation.Timed slow = validation.fastestTooSlow();
            if (right != null) {
                sentences.add(sentence("slowest right", right.solution(), "takes", right.seconds(), limit));
            }
            if (right != null && validation.inferred()) {
                Validation.TimeRule rule = validation.timeRule();
                sentences.add("The limit of " + Numbers.time(limit) + " was inferred: it is at least "
                        + Units.decimal(rule.multiplier(), 2) + " times that, in steps of "
                        + Numbers.time(rule.resolutionSeconds()) + ".");
            }
            if (slow != null) {
                String verb = slow.stopped() ? "was stopped after" : "takes";
                sentences.add(sentence("fastest too-slow", slow.solution(), verb, slow.seconds(), limit));
            }
        } else {
            Comparator<SolutionView> byShare =
                    Comparator.comparingDouble(solution -> slowest(solution) / solution.timeLimitSeconds());
            timed(suite, Verdict.AC)
                    .max(byShare)
                    .ifPresent(solution -> sentences.add(sentence(
                            "slowest accepted",
                            solution.name(),
                            "takes",
                            slowest(solution),
                            solution.timeLimitSeconds())));
            timed(suite, Verdict.TLE)
                    .min(byShare)
                    .ifPresent(solution -> sentences.add(sentence(
                            "fastest too-slow",
                            solution.name(),
                            "ran for",
                            slowest(solution),
                            solution.timeLimitSeconds())));
        }
        return String.join(" ", sentences);
    }

    private static Stream<SolutionView> timed(SuiteView suite, Verdict verdict) {
        return suite.solutions().stream()
                .filter(solution -> solution.verdict() == verdict
                        && solution.timeLimitSeconds() > 0
                        && solution.maxCpuSeconds() != null);
    }

    private static double slowest(SolutionView solution) {
        return requireNonNullElse(solution.maxCpuSeconds(), 0.0);
    }

    private static String sentence(String which, String solution, String verb, double seconds, double limit) {
        return "The " + which + " solution, " + solution + ", " + verb + " " + Numbers.time(seconds) + " ("
                + Numbers.percent(seconds / limit) + " of the limit).";
    }
}
