package dev.assay.grader.cli;

import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The flags that say which changes matter, and which answers fail a run. */
final class ThresholdOptions {
    private static final double DEFAULT_THRESHOLD = 0.05;
    private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,4}(?:\\.\\d{0,6})?|\\.\\d{1,6})\\h*%");

    static final Option THRESHOLD =
            Option.value("--threshold", "PERCENT", "The smallest change that matters (default 5%).");
    static final Option FAIL_ON = Option.value(
            "--fail-on", "STATUS", "regression (default), or inconclusive to fail on an open question too.");
    static final Option SETTINGS = Option.value(
            "--settings", "FILE", "Thresholds for single benchmarks, and those to ignore (default: assay-bench.yaml).");
    static final Command.Group GROUP = new Command.Group("Deciding", List.of(THRESHOLD, FAIL_ON, SETTINGS));

    final BenchSettings settings;

    private final Predicate<String> chosen;
    private final double threshold;
    private final boolean failsOnInconclusive;

    /** Checks the values, so make it before the work starts. */
    ThresholdOptions(Arguments arguments) {
        this(arguments, name -> true);
    }

    /** Benchmarks that are not {@code chosen} are ignored. */
    ThresholdOptions(Arguments arguments, Predicate<String> chosen) {
        this.chosen = chosen;
        settings = BenchSettings.find(arguments.paths(SETTINGS));
        threshold = arguments
                .value(THRESHOLD, ThresholdOptions::percentage)
                .or(() -> settings.threshold)
                .orElse(DEFAULT_THRESHOLD);
        failsOnInconclusive =
                arguments.value(FAIL_ON, ThresholdOptions::meansInconclusive).orElse(false);
    }

    /** A text such as {@code 5%}, as a fraction. A bare number could mean either, so it is refused. */
    static double percentage(String text) {
        Matcher number = PERCENTAGE.matcher(text.strip());
        if (!number.matches()) {
            throw new BadValueException(
                    Text.quote(text) + " is not a percentage from 0% to 9999%",
                    "write it with a % sign, like 5% or 2.5%");
        }
        return new BigDecimal(number.group(1)).movePointLeft(2).doubleValue();
    }

    private static boolean meansInconclusive(String text) {
        if (!text.equals("regression") && !text.equals("inconclusive")) {
            throw new BadValueException(
                    Text.quote(text) + " is not a status to fail on", "use regression or inconclusive");
        }
        return text.equals("inconclusive");
    }

    Thresholds thresholds() {
        Thresholds all = settings.thresholds(threshold);
        return (name, metric) -> chosen.test(name) ? all.of(name, metric) : OptionalDouble.empty();
    }

    /** Records what {@code --fail-on} makes of the results, as a finding, so that a saved file fails as the run did. */
    Results apply(Results results) {
        long open = results.comparisons().stream()
                .filter(comparison -> comparison.status() == Comparison.Status.INCONCLUSIVE)
                .count();
        return !failsOnInconclusive || open == 0
                ? results
                : results.withFindings(List.of(Finding.error(
                        FindingCode.INCONCLUSIVE,
                        null,
                        null,
                        Text.count(open, "comparison") + " stayed inconclusive, and --fail-on counts that as a failure",
                        "measure for longer, or raise --threshold")));
    }
}
