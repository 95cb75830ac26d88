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
    private final Set<String> unscoredGroups = new HashSet<>();
    private final Set<String> passFailGroups = new HashSet<>();

    ScoreRules(CheckerConfig.Points points, @Nullable Scoring scoring) {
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

    /** Reads a value up to 1 as a fraction, and a larger one as a percentage. */
    static double toShare(double value) {
        return value <= 1 ? value : value / 100;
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
