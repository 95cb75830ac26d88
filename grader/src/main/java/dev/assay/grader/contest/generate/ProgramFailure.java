package dev.assay.grader.contest.generate;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.support.Text;
import java.io.IOException;

/** A generator or a solution did not make its file. The message names the program, and is already escaped. */
public final class ProgramFailure extends Exception {
    private static final int KEPT_STDERR = 300;

    private final Verdict verdict;

    ProgramFailure(String message, Verdict verdict) {
        super(message, null, false, false);
        this.verdict = verdict;
    }

    /** @throws IOException if the failure is that of Assay or of a checker, and not the program's */
    static ProgramFailure of(String name, JudgedRun run) throws IOException {
        run.requireNoFault();
        String stderr = String.join(
                " | ", run.outcome().stderr().end(KEPT_STDERR).strip().lines().toList());
        return new ProgramFailure(
                name + " got " + run.verdict() + ": " + run.message()
                        + (stderr.isEmpty() ? "" : ": " + Text.visible(stderr)),
                run.verdict());
    }

    static Program build(Source source, ProgramMaker builder, Worker worker) throws ProgramFailure {
        Build build = builder.build(source, worker);
        if (build instanceof Build.Failed failed) {
            throw new ProgramFailure(
                    Text.visible(source.name()) + " cannot run: " + Text.visibleLines(failed.message()),
                    failed.verdict());
        }
        return ((Build.Ready) build).program();
    }

    /** How it failed. It is SKIPPED if the run was interrupted, or if this machine lacks the program's language. */
    public Verdict verdict() {
        return verdict;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
