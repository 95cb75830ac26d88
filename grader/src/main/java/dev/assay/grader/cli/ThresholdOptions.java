package dev.assay.grader.cli;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.settings.ThresholdPolicy;
import java.util.List;

/** The flags that say which changes matter, and which results fail a run. */
final class ThresholdOptions {
    static final Option THRESHOLD = Option.value(
            "--threshold", "PERCENT", "The smallest change that matters (default 5%, and 0.2% for instructions).");
    static final Option FAIL_ON = Option.value(
            "--fail-on",
            "STATUS",
            "regression (default), or inconclusive to fail also when a comparison could not be decided.");
    static final Option ALLOW_UNTRACED = Option.toggle(
            "--allow-untraced",
            "Pass although this machine cannot trace commands, to check that each version runs its own code.");
    static final Option ALLOW_EMPTY = Option.toggle(
            "--allow-empty",
            "Pass although nothing was compared, the baseline failed on some benchmarks, or the versions read different data.");
    static final Option SETTINGS = Option.value(
            "--settings",
            "FILE",
            "A file that sets thresholds for single benchmarks, or ignores them (default: assay-bench.yaml).");
    static final Command.Group GROUP =
            new Command.Group("Thresholds", List.of(THRESHOLD, FAIL_ON, ALLOW_EMPTY, SETTINGS));

    private ThresholdOptions() {}

    static ThresholdPolicy read(Arguments arguments) {
        return new ThresholdPolicy(
                arguments.value(THRESHOLD, ThresholdPolicy::parsePercentage).orElse(null),
                arguments.path(SETTINGS),
                arguments.value(FAIL_ON, ThresholdOptions::meansInconclusive).orElse(false),
                arguments.has(ALLOW_EMPTY),
                arguments.has(ALLOW_UNTRACED));
    }

    private static boolean meansInconclusive(String text) {
        if (!text.equals("regression") && !text.equals("inconclusive")) {
            throw new BadValueException(
                    Text.quote(text) + " is not a status to fail on", "use regression or inconclusive");
        }
        return text.equals("inconclusive");
    }
}
