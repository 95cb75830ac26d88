package dev.assay.grader.grade;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.InputException;
import java.nio.file.Path;
import java.util.List;

/** Observes a {@link Watch}. Only {@link #caseRan} is called on worker threads, and its calls never overlap. */
public interface WatchListener {
    /**
     * A run begins.
     *
     * @param changed the files that caused it; empty for the first run
     * @return the listener for that run
     */
    RunListener runStarts(List<Path> changed);

    /** A case has just been run, and not reused. These come as they finish, so those that failed before come first. */
    void caseRan(CaseResult result, boolean failedBefore);

    /** A run has ended. One that a later change cut short is not reported. */
    void runFinished(Results results);

    /** A run after the first could not start, as when a settings file was saved with a mistake. The watch goes on. */
    void runRefused(InputException problem);
}
