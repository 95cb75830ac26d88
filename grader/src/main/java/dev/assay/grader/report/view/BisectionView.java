package dev.assay.grader.report.view;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Bisection.Result;
import dev.assay.grader.model.Bisection.Step;
import dev.assay.grader.model.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The texts of a bisection, which every format shows as they are. They are not escaped. */
public record BisectionView(Bisection bisection) {
    /** It contains no text from the user. */
    public String headline() {
        String candidates = Numbers.count(bisection.candidates().size(), "candidate");
        return switch (bisection.outcome()) {
            case FOUND -> "the first slow commit is " + safeId(bisection.commit());
            case SEVERAL_STEPS -> "the slowdown came in several steps: " + candidates;
            case NOT_PINNED -> "the slowdown could not be pinned to one commit: " + candidates;
            case NOT_SLOWER -> "commit " + safeId(bisection.bad()) + " is not slower than " + safeId(bisection.good());
            case INCONCLUSIVE ->
                "it is inconclusive whether " + safeId(bisection.bad()) + " is slower than " + safeId(bisection.good());
            case INTERRUPTED -> candidates + " left";
        };
    }

    /** A saved file may hold any text in place of an id. */
    private static String safeId(@Nullable String id) {
        return id != null && id.matches("[0-9a-f]+") ? Numbers.commit(id) : "a commit";
    }

    /** {@code 30 commits in 1a2b3c4..5d6e7f8}. */
    public String range() {
        return Numbers.count(bisection.commits(), "commit") + " in " + safeId(bisection.good()) + ".."
                + safeId(bisection.bad());
    }

    /** The heading of {@link #named}. */
    public String title() {
        return bisection.commit() != null ? "First slow commit" : "Candidates";
    }

    /** The commit that was found, or else the candidates. */
    public List<String> named() {
        String commit = bisection.commit();
        return commit != null ? List.of(commit) : bisection.candidates();
    }

    public String subject(String commit) {
        return bisection.subjects().getOrDefault(commit, "");
    }

    /** How much a commit was confirmed to add, such as {@code 1.080× slower against 1a2b3c4}; empty if it was not. */
    public String effect(String commit) {
        return confirmation(commit)
                .map(step -> ChangeWords.ofMetric(step.metric()).of(step.ratio()) + " against "
                        + Numbers.commit(step.against()) + (hasSeveralBenchmarks() ? " in " + benchmark(step) : ""))
                .orElse("");
    }

    private Optional<Step> confirmation(String commit) {
        return bisection.steps().stream()
                .filter(step -> step.commit().equals(commit) && step.result() == Result.CONFIRMED)
                .findFirst();
    }

    /** Sentences to show below the answer. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!bisection.steps().isEmpty()) {
            Step ends = bisection.steps().get(0);
            notes.add("Over the whole range, the change in " + benchmark(ends) + " is "
                    + ChangeWords.ofMetric(ends.metric()).of(ends.ratio()) + ".");
        }
        notes.addAll(bisection.notes());
        return notes;
    }

    /** If not, the rows need no column for the benchmark. */
    public boolean hasSeveralBenchmarks() {
        return bisection.steps().stream()
                        .map(BisectionView::benchmark)
                        .distinct()
                        .count()
                > 1;
    }

    public static String benchmark(Step step) {
        return step.name() + " (" + Metric.labelOf(step.metric()) + ")";
    }
}
