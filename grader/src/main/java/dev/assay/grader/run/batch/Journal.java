package dev.assay.grader.run.batch;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores results between runs. {@link #NONE} stores nothing, and {@code ResumeDirectory} stores them on disk.
 * Thread-safe.
 */
public interface Journal extends AutoCloseable {
    Journal NONE = new Journal() {};

    /** A digest of everything but the case that a job's results depend on. */
    default String identity(GradingJob job, Program program, CaseJudge caseJudge, Limits limits) throws IOException {
        return "";
    }

    /** Names one run by its content. It is empty if the run cannot be stored. */
    default String key(String identity, TestCase test) {
        return "";
    }

    /** Whether the key of such a run covers all that it can read, so that an earlier result can stand for it. */
    default boolean mayReuse(Launch launch) {
        return false;
    }

    /** An earlier run's result, marked as reused and placed in the given suite. */
    default @Nullable CaseResult recall(String key, String suite) {
        return null;
    }

    /** Whether a case is known to have failed last time, so that it should run before the others. */
    default boolean failedBefore(GradingJob job, TestCase test) {
        return false;
    }

    default void record(String key, TestCase test, CaseResult result) {}

    /** Problems in storing results. The run's own results are still complete. */
    default List<Finding> findings() {
        return List.of();
    }

    @Override
    default void close() {}
}
