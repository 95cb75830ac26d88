package dev.assay.grader.app.bench;

import dev.assay.grader.app.Invocation;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which changes matter, and which results fail a run. Start from {@link #DEFAULT}.
 *
 * @param threshold the smallest change that matters, as a fraction; null for the settings file's, or else each metric's default
 * @param settingsFile null for the nearest {@code assay-bench.yaml}
 */
public record ThresholdPolicy(
        @Nullable Double threshold, @Nullable Path settingsFile, boolean failOnInconclusive) {
    public static final ThresholdPolicy DEFAULT = new ThresholdPolicy(null, null, false);

    private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,4}(?:\\.\\d{0,6})?|\\.\\d{1,6})\\h*%");

    public ThresholdPolicy withThreshold(@Nullable Double fraction) {
        return new ThresholdPolicy(fraction, settingsFile, failOnInconclusive);
    }

    public ThresholdPolicy withSettingsFile(@Nullable Path file) {
        return new ThresholdPolicy(threshold, file, failOnInconclusive);
    }

    public ThresholdPolicy withFailOnInconclusive(boolean fails) {
        return new ThresholdPolicy(threshold, settingsFile, fails);
    }

    /** Reads a text such as {@code 5%} as a fraction. A bare number could be either of the two, so it is refused. */
    public static double parsePercentage(String text) {
        Matcher number = PERCENTAGE.matcher(text.strip());
        if (!number.matches()) {
            throw new BadValueException(
                    Text.quote(text) + " is not a percentage from 0% to 9999%",
                    "write it with a % sign, like 5% or 2.5%");
        }
        return new BigDecimal(number.group(1)).movePointLeft(2).doubleValue();
    }

    /** Reads the settings file, and returns each benchmark's threshold. */
    Thresholds load(Invocation invocation) {
        BenchSettings settings = BenchSettings.find(settingsFile, invocation);
        return settings.thresholds(Optional.ofNullable(threshold).or(() -> settings.threshold));
    }

    /** Adds an error finding if a lack of decisions fails the run, so that the saved results fail as the run did. */
    Results apply(Results results) {
        if (results.complete() && ComparisonCounts.comparesNothing(results.comparisons())) {
            String problem = "nothing was compared: no benchmark ran on both sides, so a slowdown cannot show";
            String fix = "make each benchmark work on both sides; the notes of the comparisons say which side lacks it";
            return withFirst(
                    results,
                    failOnInconclusive
                            ? Finding.error(FindingCode.NOTHING_COMPARED, null, null, problem, fix)
                            : Finding.warning(FindingCode.NOTHING_COMPARED, null, null, problem, fix));
        }
        long inconclusive = results.comparisons().stream()
                .filter(comparison -> comparison.status() == Comparison.Status.INCONCLUSIVE)
                .count();
        if (!failOnInconclusive || inconclusive == 0) {
            return results;
        }
        return results.withFindings(List.of(Finding.error(
                FindingCode.INCONCLUSIVE,
                null,
                null,
                Text.count(inconclusive, "comparison") + " stayed inconclusive, and --fail-on counts that as a failure",
                "measure for longer, or raise --threshold")));
    }

    /** Reports list findings in their order. */
    private static Results withFirst(Results results, Finding first) {
        return results.withOnlyFindings(
                Stream.concat(Stream.of(first), results.findings().stream()).toList());
    }
}
