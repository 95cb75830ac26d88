package dev.assay.grader.judge.checker;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import java.util.List;
import java.util.Optional;

/**
 * Marks and reports scores that were read as percentages though nothing states their scale. The mark is part of a case's
 * message, so a stored result keeps it.
 */
public final class AssumedScale {
    private static final String MARK = "(read as a percentage)";

    private AssumedScale() {}

    static CheckResult mark(CheckResult result) {
        String message = (requireNonNullElse(result.message(), "") + " " + MARK).strip();
        return new CheckResult(result.verdict(), message, result.score(), result.nextInput());
    }

    static boolean isMarked(CheckResult result) {
        return requireNonNullElse(result.message(), "").endsWith(MARK);
    }

    /** One warning, if any of a suite's results has such a score. */
    public static Optional<Finding> warning(String suite, List<CaseResult> results) {
        return results.stream()
                .filter(result -> result.score() != null
                        && requireNonNullElse(result.message(), "").contains(MARK))
                .findFirst()
                .map(result -> Finding.warning(
                        FindingCode.SCORE_SCALE_ASSUMED,
                        suite,
                        null,
                        "the checker gives scores above 1, and nothing says what full marks are, so 100 is assumed;"
                                + " a score of 1 or less may still be read as a fraction",
                        "state full marks, as in --checker-points 100, or checker-points: 100 in assay.yaml"));
    }
}
