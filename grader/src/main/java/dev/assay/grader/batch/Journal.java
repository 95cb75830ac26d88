package dev.assay.grader.batch;

import dev.assay.grader.batch.resume.ResumeDirectory;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.process.Limits;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers results between runs. This one remembers nothing; {@link ResumeDirectory} does. Thread-safe. */
public interface Journal extends AutoCloseable {
    Journal NONE = new Journal() {};

    /** A digest of everything but the case that an entry's results depend on. */
    default String identity(GradingJob entry, Program program, CaseJudge caseJudge, Limits limits) throws IOException {
        return "";
    }

    /** Names one run by its content. It is empty if the run cannot be remembered. */
    default String key(String identity, TestCase test) {
        return "";
    }

    /** An earlier run's result, marked as reused and placed in the given suite. */
    default @Nullable CaseResult recall(String key, String suite) {
        return null;
    }

    default void record(String key, CaseResult result) {}

    /** What went wrong in reading or writing the record. No result is lost by it, only the saving. */
    default List<Finding> findings() {
        return List.of();
    }

    @Override
    default void close() {}
}
