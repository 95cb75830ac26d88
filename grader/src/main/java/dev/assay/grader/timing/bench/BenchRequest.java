package dev.assay.grader.timing.bench;

import dev.assay.grader.run.SessionOptions;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.settings.ThresholdPolicy;
import java.util.List;

/**
 * What to time, and how. Start from {@link #of}.
 *
 * @param settings they apply to programs, and not to JMH jars; the same holds for {@code countInstructions}
 * @param selfTimed whether the programs are harnesses, whose printed figures are compared; the workload must have no suite
 * @param explain whether to profile each regression and gain, and each program that is compared with none
 * @param measuresAll whether two versions are timed even where the change cannot touch them
 * @param describeInputs whether the results should describe each case's input, which only report files show
 * @param rerunFlags the flags that repeat this request's settings and session, for the commands that the results suggest
 */
@Buildable
public record BenchRequest(
        Workload workload,
        SessionOptions session,
        ThresholdPolicy thresholds,
        BenchVariants settings,
        Budget budget,
        PairingMode pairing,
        boolean countInstructions,
        boolean selfTimed,
        boolean explain,
        boolean measuresAll,
        boolean describeInputs,
        List<String> rerunFlags)
        implements BenchRequestBuilder.With {
    public static BenchRequest of(Workload workload) {
        return BenchRequestBuilder.builder()
                .workload(workload)
                .session(SessionOptions.DEFAULT)
                .thresholds(ThresholdPolicy.DEFAULT)
                .settings(BenchVariants.NONE)
                .budget(new Budget(null, null))
                .pairing(PairingMode.AUTO)
                .build();
    }
}
