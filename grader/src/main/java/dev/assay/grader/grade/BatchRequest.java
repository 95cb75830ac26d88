package dev.assay.grader.grade;

import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.SessionOptions;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.support.Buildable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every request to judge solutions on suites has. Start from {@link #of}.
 *
 * @param programs those that the request names, in place of the suites' own
 * @param describeInputs whether the results should describe each case's input, which only report files show
 * @param rerunFlags the flags that repeat the settings and the session; if null, the results suggest no rerun command
 * @param watch the watch that repeats this request; null for a single run
 */
@Buildable
public record BatchRequest(
        SuiteSelection suites,
        ProgramSelection programs,
        SessionOptions session,
        Distribution distribution,
        boolean describeInputs,
        @Nullable List<String> rerunFlags,
        @Nullable Watch watch)
        implements BatchRequestBuilder.With {
    /** Runs the suites' own solutions on this machine. */
    public static BatchRequest of(SuiteSelection suites) {
        return new BatchRequest(
                suites, ProgramSelection.NONE, SessionOptions.DEFAULT, Distribution.LOCAL, false, null, null);
    }
}
