package dev.assay.grader.cli;

import dev.assay.grader.app.bench.ThresholdPolicy;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import java.util.List;

/** The flags that say which changes matter, and which results fail a run. */
final class ThresholdOptions {
    static final Option THRESHOLD = Option.value(
            "--threshold", "PERCENT", "The smallest change that matters (default 5%, and 0.2% for instructions).");
    static final Option FAIL_ON = Option.value(
            "--fail-on",
            "STATUS",
            "regression (default), or inconclusive to fail also when a comparison could not be decided.");
    private static final Option ALLOW_EMPTY = Option.toggle(
            "--allow-empty", "Pass although nothing could be compared, or the baseline failed on some benchmarks.");
    static final Option SETTINGS = Option.value(
            "--settings",
            "FILE",
            "A file that sets thresholds for single benchmarks, or ignores them (default: assay-bench.yaml).");
    static final Command.Group GROUP =
            new Command.Group("Thresholds", List.of(THRESHOLD, FAIL_ON, ALLOW_EMPTY, SETTINGS));

    private ThresholdOptions() {}

    static ThresholdPolicy read(Arguments arguments) {
        return ThresholdPolicy.DEFAULT
                .withThreshold(arguments
                        .value(THRESHOLD, ThresholdPolicy::parsePercentage)
                        .orElse(null))
                .withSettingsFile(arguments.path(SETTINGS))
                .withAllowEmpty(arguments.has(ALLOW_EMPTY))
                .withFailOnInconclusive(arguments
                        .value(FAIL_ON, ThresholdOptions::meansInconclusive)
                        .orElse(false));
    }

    private static boolean meansInconclusive(String text) {
        if (!text.equals("regression") && !text.equals("inconclusive")) {
            throw new BadValueException(
                    Text.quote(text) + " is not a status to fail on", "use regression or inconclusive");
        }
        return text.equals("inconclusive");
    }
}
