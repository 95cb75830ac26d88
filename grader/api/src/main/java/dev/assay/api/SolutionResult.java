package dev.assay.api;

import dev.assay.grader.report.view.SolutionView;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** One solution on one suite. Immutable. */
public final class SolutionResult {
    private final SolutionView view;

    SolutionResult(SolutionView view) {
        this.view = view;
    }

    /** The suite's name, which is unique in the run. */
    public String suite() {
        return view.suite();
    }

    /** The solution's name, which is unique in the suite. */
    public String solution() {
        return view.name();
    }

    /** The verdict over all cases. */
    public Verdict verdict() {
        return Verdict.of(view.verdict());
    }

    /** Whether it passed every case. In a validation, whether it did what its suite expects, which may be to fail. */
    public boolean passed() {
        return !view.isProblem();
    }

    /** Its points; empty if too little of it could be judged. */
    public OptionalDouble score() {
        Double score = view.score();
        return score == null ? OptionalDouble.empty() : OptionalDouble.of(score);
    }

    /** The points that the suite gives at best. */
    public double maxScore() {
        return view.summary().maxScore();
    }

    /** Why it could not run, such as the compiler's errors. */
    public Optional<String> message() {
        return Optional.ofNullable(view.message());
    }

    /** Its results, in the suite's order. */
    public List<CaseResult> cases() {
        return view.results().stream().map(CaseResult::new).toList();
    }

    /** The verdict and its first reason, for people. The wording may change. */
    @Override
    public String toString() {
        return solution() + " on " + suite() + ": " + verdict()
                + (verdict() == Verdict.AC ? "" : ": " + view.failureSummary());
    }
}
