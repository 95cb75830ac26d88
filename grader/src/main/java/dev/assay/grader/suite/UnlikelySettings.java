package dev.assay.grader.suite;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds values that are allowed, but were probably not meant. */
public final class UnlikelySettings {
    private static final long LONGEST_LIKELY_SECONDS = 200;

    private UnlikelySettings() {}

    /** The errors in settings from a file, or from flags if there is none. */
    public static List<Finding> in(Settings settings, @Nullable String file) {
        List<Finding> findings = new ArrayList<>();
        long seconds = settings.timeLimit().toSeconds();
        if (seconds >= LONGEST_LIKELY_SECONDS && settings.isBareNumber(Setting.TIME_LIMIT)) {
            findings.add(Finding.error(
                    FindingCode.TIME_LIMIT_UNIT,
                    null,
                    file,
                    "the time limit is " + seconds + " seconds: a bare number counts seconds",
                    "write " + seconds + "ms, or " + seconds + "s"));
        }
        double tolerance = settings.get(Setting.FLOAT_TOLERANCE).orElse(0.0);
        if (tolerance > 1) {
            long digits = tolerance < 20 && tolerance != 10 ? Math.round(tolerance) : Math.round(Math.log10(tolerance));
            findings.add(Finding.error(
                    FindingCode.LARGE_TOLERANCE,
                    null,
                    file,
                    "a float tolerance above 1 accepts almost any number; 1e-" + digits + " was probably meant",
                    "write 1e-" + digits));
        }
        return findings;
    }
}
