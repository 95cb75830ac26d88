package dev.assay.grader.run;

import dev.assay.grader.model.CaseResult;

/**
 * Hears each case's result while a batch runs, including cases that were skipped or reused.
 *
 * <p>Calls come from worker threads, one call at a time. The results of one solution arrive in the suite's order, and
 * those of different solutions may be mixed. After an interruption some results never arrive. If a call throws, the
 * batch stops and rethrows the exception.
 */
@FunctionalInterface
public interface CaseListener {
    void caseFinished(CaseResult result);
}
