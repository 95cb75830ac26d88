package dev.assay.grader.contest.stress;

import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;

/**
 * A program's failure on a trial.
 *
 * @param run its output is no longer readable
 * @param output the start of what the program printed or wrote to the output file, or of its dialogue with the interactor
 */
public record Failure(Trial trial, JudgedRun run, String output) {
    /** How much of an input, an answer or an output the results keep. */
    static final int KEPT_BYTES = 64 * 1024;

    public Verdict verdict() {
        return run.verdict();
    }

    /** Whether both have one verdict and, after a crash, one signal or exit code. */
    public boolean isLike(Failure other) {
        Outcome mine = run.outcome();
        Outcome theirs = other.run.outcome();
        return verdict() == other.verdict()
                && (verdict() != Verdict.RTE
                        || (mine.signal() == theirs.signal() && mine.exitCode() == theirs.exitCode()));
    }

    /** The start of a file, as the results keep it. */
    public static String startOf(ByteSource source) throws IOException {
        byte[] start = source.head(KEPT_BYTES);
        return new String(start, java.nio.charset.StandardCharsets.UTF_8);
    }
}
