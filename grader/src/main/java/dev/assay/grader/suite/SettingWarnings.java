package dev.assay.grader.suite;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Warnings about values that are allowed, but were probably not meant. */
public final class SettingWarnings {
    private static final long LONGEST_LIKELY_SECONDS = 200;

    private SettingWarnings() {}

    /** The warnings about settings from a file, or from flags if there is none. */
    public static List<Finding> about(Settings settings, @Nullable String file) {
        List<Finding> findings = new ArrayList<>();
        long seconds = settings.timeLimit().toSeconds();
        if (seconds >= LONGEST_LIKELY_SECONDS) {
            findings.add(Finding.warning(
                    FindingCode.TIME_LIMIT_UNIT,
                    null,
                    file,
                    "the time limit is " + seconds + " seconds: a bare number counts seconds",
                    "for milliseconds, write " + seconds + "ms"));
        }
        double tolerance = settings.get(Setting.FLOAT_TOLERANCE).orElse(0.0);
        if (tolerance > 1) {
            long digits = tolerance < 20 && tolerance != 10 ? Math.round(tolerance) : Math.round(Math.log10(tolerance));
            findings.add(Finding.warning(
                    FindingCode.LARGE_TOLERANCE,
                    null,
                    file,
                    "a float tolerance above 1 accepts almost any number; 1e-" + digits + " was probably meant",
                    "write 1e-" + digits));
        }
        return findings;
    }
}
