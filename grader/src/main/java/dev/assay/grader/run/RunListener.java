package dev.assay.grader.run;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Progress;
import java.nio.file.Path;
import java.util.List;

/**
 * Observes one run. Every method does nothing by default.
 *
 * <p><b>Order.</b> A run of suites calls {@link #suitesFound}, then {@link #warnings} with what is known before any program
 * starts, then {@link #progress} and {@link #caseFinished} while it works, and then {@link #warnings} with what it learned
 * meanwhile. A {@link #note} can come at any time, and a gate also warns before it builds. No call comes after the run has
 * returned or thrown.
 *
 * <p><b>Threads.</b> {@link #caseFinished} and {@link Progress#advance} are mostly called on worker threads. Calls of {@code
 * caseFinished} never overlap each other, and the workers wait for them, so they should be quick. All other calls come on
 * the thread that started the run.
 *
 * <p><b>Failure.</b> If a listener throws, the run stops, cleans up, and throws that exception to its caller.
 */
public interface RunListener extends CaseListener {
    RunListener NONE = new RunListener() {};

    /** The suites have been read, and nothing has been built or run on them yet. */
    default void suitesFound(List<Suite> suites) {}

    /** A gate reads copies of the user's cases and programs. These are the originals, which may not all exist. */
    default void originalsFound(List<Path> files) {}

    /** Findings to show now. The list may be empty. They are in the results too, which is the place to read errors. */
    default void warnings(List<Finding> findings) {}

    /** Receives the phases and steps of the work. Return the same object every time. */
    default Progress progress() {
        return Progress.NONE;
    }

    /**
     * A solution's result on one case, including a skipped case. Those of one solution on one suite come in the suite's
     * order. Only {@code Grade} and {@code Validate} call this, and not for work done on Slurm. Validation may run a case
     * again, or judge it again, once it has inferred a time limit; the returned results are the final ones.
     */
    @Override
    default void caseFinished(CaseResult result) {}

    /** One line about a step that is not part of the results, such as a build or a Slurm submission. */
    default void note(String text) {}
}
