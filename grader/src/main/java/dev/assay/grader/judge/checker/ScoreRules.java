package dev.assay.grader.judge.checker;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Scoring;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a checker's score means for each case of one suite. All protocols share it. */
final class ScoreRules {
    /** Scores that differ by less than this count as equal. */
    static final double TOLERANCE = 1e-9;

    private final CheckerConfig.Points points;
    private final @Nullable Double fullMarks;
    private final Set<String> unscoredGroups = new HashSet<>();
    private final Set<String> passFailGroups = new HashSet<>();

    /** {@code fullMarks} is what the checker gives for a whole case, if the user says so. */
    ScoreRules(CheckerConfig.Points points, @Nullable Scoring scoring, @Nullable Double fullMarks) {
        this.fullMarks = fullMarks;
        this.points = points;
        for (Scoring.Group group : scoring == null ? List.<Scoring.Group>of() : scoring.groups()) {
            if (group.aggregation() == Scoring.Aggregation.PASS_FAIL) {
                (requireNonNullElse(group.maxScore(), 0.0) == 0 ? unscoredGroups : passFailGroups).add(group.name());
            }
        }
    }

    CheckerConfig.Points points() {
        return points;
    }

    /** Whether the case's group earns its points as a whole, or earns none. */
    boolean isPassFail(TestCase test) {
        return passFailGroups.contains(test.caseConfig().group());
    }

    /**
     * True for samples and self-tests. A checker cannot tell these from scored cases, so it may write a score for them.
     */
    boolean earnsNothing(TestCase test) {
        String group = test.caseConfig().group();
        return points == CheckerConfig.Points.ABSOLUTE && (group == null || unscoredGroups.contains(group));
    }

    /** What a case earns in full; null if only the checker can say. In a suite without points it is 1. */
    @Nullable
    Double maxScore(TestCase test) {
        Double stated = test.caseConfig().points();
        boolean hasNoPoints = points == CheckerConfig.Points.SHARE
                || (stated == null
                        && (points == CheckerConfig.Points.FORBIDDEN || points == CheckerConfig.Points.PERCENT));
        return hasNoPoints ? Double.valueOf(1) : stated;
    }

    /** Whether a score is a part of full marks, and not the points themselves. */
    boolean isRelative() {
        return fullMarks != null
                || (points != CheckerConfig.Points.ABSOLUTE && points != CheckerConfig.Points.REQUIRED);
    }

    /** Whether neither the suite's format nor a setting says what full marks are. */
    boolean lacksScale() {
        return fullMarks == null && points == CheckerConfig.Points.SHARE;
    }

    /** The part of a case, from 0 to 1, that a relative score earns. */
    double share(String text) throws InvalidReplyException {
        return share(text, points == CheckerConfig.Points.PERCENT ? 100 : 1);
    }

    /** {@code usualScale} applies unless the user has given one. */
    double share(String text, double usualScale) throws InvalidReplyException {
        double scale = requireNonNullElse(fullMarks, usualScale);
        return atMost(text, scale) / scale;
    }

    /** A score from 0 to {@code full}. */
    static double atMost(String text, double full) throws InvalidReplyException {
        double value = parse(text, 0, Double.MAX_VALUE);
        if (value > full + TOLERANCE) {
            throw new InvalidReplyException("gave the score " + Text.quote(text.strip())
                    + ", but full marks for the case are " + Units.decimal(full, 6)
                    + "; if it scores out of another number, give that with --checker-points");
        }
        return Math.min(value, full);
    }

    static double parse(String text, double low, double high) throws InvalidReplyException {
        double value;
        try {
            value = new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException e) {
            throw new InvalidReplyException("gave the score " + Text.quote(text.strip()) + ", which is not a number");
        }
        if (value < low || value > high + TOLERANCE) {
            throw new InvalidReplyException("gave the score " + Text.quote(text.strip()) + ", which is "
                    + (value < low ? "below " + Units.decimal(low, 6) : "above the case's " + Units.decimal(high, 6)));
        }
        return value;
    }
}
