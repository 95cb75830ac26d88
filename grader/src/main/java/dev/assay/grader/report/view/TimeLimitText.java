package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Describes where a suite's time limit lies between its correct solutions and its too-slow ones. */
public final class TimeLimitText {
    private record Run(String solution, double seconds, double limit) {
        double share() {
            return seconds / limit;
        }
    }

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
            Comparator<Run> byShare = Comparator.comparingDouble(Run::share);
            closestRuns(suite, Verdict.AC)
                    .max(byShare)
                    .ifPresent(run -> sentences.add(
                            sentence("slowest accepted", run.solution(), "takes", run.seconds(), run.limit())));
            closestRuns(suite, Verdict.TLE)
                    .min(byShare)
                    .ifPresent(run -> sentences.add(
                            sentence("fastest too-slow", run.solution(), "ran for", run.seconds(), run.limit())));
        }
        return String.join(" ", sentences);
    }

    /** For each solution with this verdict, the run that took the largest share of its own case's limit. */
    private static Stream<Run> closestRuns(SuiteView suite, Verdict verdict) {
        Map<String, SuiteInfo.CaseInfo> cases = suite.caseInfos();
        return suite.solutions().stream()
                .filter(solution -> solution.verdict() == verdict && solution.timeLimitSeconds() > 0)
                .flatMap(solution -> solution.results().stream()
                        .filter(result -> result.cpuSeconds() != null)
                        .map(result -> new Run(
                                solution.name(),
                                requireNonNullElse(result.cpuSeconds(), 0.0),
                                solution.timeLimitSeconds(cases.get(result.caseName()))))
                        .max(Comparator.comparingDouble(Run::share))
                        .stream());
    }

    private static String sentence(String which, String solution, String verb, double seconds, double limit) {
        return "The " + which + " solution, " + solution + ", " + verb + " " + Numbers.time(seconds) + " ("
                + Numbers.percent(seconds / limit) + " of the limit).";
    }
}
