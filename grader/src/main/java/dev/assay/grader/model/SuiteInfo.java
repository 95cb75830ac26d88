package dev.assay.grader.model;

import dev.assay.grader.support.Buildable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A suite as it was run.
 *
 * @param path the folder or zip as the user would type it
 * @param timeLimitSeconds before any language's factor
 * @param judging how outputs were judged, in words
 * @param cases every case that was selected, in order
 * @param scoring null if it has no groups
 * @param validation null unless the command was {@code validate}
 * @param partial true if {@code --cases} left out cases of any suite; otherwise null
 */
@Buildable
public record SuiteInfo(
        String name,
        String path,
        double timeLimitSeconds,
        long memoryLimitBytes,
        long outputLimitBytes,
        String judging,
        List<CaseInfo> cases,
        @Nullable Scoring scoring,
        @Nullable Validation validation,
        @Nullable Boolean partial)
        implements SuiteInfoBuilder.With {
    /** The name of the placeholder on which programs are timed without a suite. */
    public static final String NO_SUITE = "no input";

    /**
     * One case of the suite.
     *
     * @param inputBytes null unless a report file was asked for
     * @param inputStart the first few hundred bytes, not escaped; null where they were not kept
     * @param group null if the suite has no groups
     * @param points what it earns if it is accepted with no score from a checker; null if only a checker can say
     * @param sameAs the first of the cases that links make the same run; null for a case that stands alone
     * @param args what the solution is given on its command line
     * @param timeFactor its own time limit as a multiple of the suite's; null if it has none
     * @param memoryLimitBytes its own memory limit; null if it has none
     * @param hidden whether students may see only its verdict and points; if null, its name decides
     */
    @Buildable
    public record CaseInfo(
            String name,
            @Nullable Long inputBytes,
            @Nullable String inputStart,
            @Nullable String group,
            @Nullable Double points,
            @Nullable String sameAs,
            List<String> args,
            @Nullable Double timeFactor,
            @Nullable Long memoryLimitBytes,
            @Nullable Boolean hidden)
            implements SuiteInfoCaseInfoBuilder.With {
        private static final Pattern SECRET_FOLDER = Pattern.compile(
                "(?i)(^|/)(tests?[-_ ]?)?(secret|hidden)([-_ ]?(tests?|cases?|test[-_ ]?cases?|data|\\d+))?/");

        public boolean isHidden() {
            return hidden != null ? hidden : isInSecretFolder(name);
        }

        /** Whether a path, with {@code /} between its parts, leads through a folder such as {@code secret} or {@code hidden_tests}. */
        public static boolean isInSecretFolder(String path) {
            return path.indexOf('/') >= 0 && SECRET_FOLDER.matcher(path).find();
        }

        public CaseInfo withoutInput() {
            return withInputStart(null).withArgs(List.of());
        }

        public CaseInfo asHidden() {
            return withHidden(true);
        }
    }

    /** The names of the hidden cases, and of those that link to the same files. A sample is public all the same. */
    public Set<String> hiddenCases() {
        Set<String> hiddenRuns = new HashSet<>();
        for (CaseInfo test : cases) {
            if (test.isHidden() && test.sameAs() != null) {
                hiddenRuns.add(test.sameAs());
            }
        }
        Set<String> names = new HashSet<>();
        for (CaseInfo test : cases) {
            if (test.isHidden()
                    || (hiddenRuns.contains(test.sameAs()) && !test.name().startsWith("sample/"))) {
                names.add(test.name());
            }
        }
        return names;
    }

    /** The {@link CaseInfo#timeFactor} of each case that has one, by the case's name. */
    public Map<String, Double> timeFactors() {
        Map<String, Double> factors = new HashMap<>();
        for (CaseInfo test : cases) {
            if (test.timeFactor() != null) {
                factors.put(test.name(), test.timeFactor());
            }
        }
        return factors;
    }

    public SuiteInfo with(Validation other) {
        return withValidation(other);
    }

    /** This suite with further replies of its grader. */
    public SuiteInfo plusReplies(List<Scoring.Reply> replies) {
        return scoring == null ? this : withScoring(scoring.plusReplies(replies));
    }
}
