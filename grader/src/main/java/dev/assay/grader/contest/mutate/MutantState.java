package dev.assay.grader.contest.mutate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.contest.mutate.source.Mutation;
import dev.assay.grader.contest.stress.Failure;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.program.Program;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One mutant, and what is known of it so far. One thread works on it at a time. */
final class MutantState {
    private static final int MAX_TEXT = 500;

    final SourceFile file;
    final Mutation mutation;
    final int line;

    Mutant.Status status = Mutant.Status.NOT_RUN;

    /** How to run it quickly. Null until it has a build. */
    @Nullable
    QuickBuild quick;

    /** The mutant as {@code grade} builds it. Null until that is needed. */
    @Nullable
    Program alone;

    /** Its failure on an input that proves it wrong. */
    @Nullable
    Failure proof;

    /** Whether {@link #alone} is known to pass the suite under its real limits. */
    boolean passesAlone;

    /** How many of the search's inputs it has been tried on, and how many of the other mutants' proofs. */
    int triedInputs;

    int triedProofs;

    /** How often it failed without that becoming a proof. */
    int unconfirmed;

    /** Where and how a checker failed on its output, which is neither a catch nor a proof. */
    @Nullable
    String checkerFault;

    /** The solution without the fault. Null until it is built. */
    @Nullable
    Program original;

    /** Whether Python may have refused its text, which only a build can tell from a crash. */
    boolean mayNotBuild;

    private @Nullable String caughtBy;
    private @Nullable Verdict verdict;
    private @Nullable String message;

    /** A mutant's program, and the times of the original when it is built in the same way. */
    record QuickBuild(Program program, CaseTimes times) {}

    MutantState(SourceFile file, Mutation mutation) {
        this.file = file;
        this.mutation = mutation;
        this.line = 1
                + (int) file.text()
                        .chars()
                        .limit(mutation.start())
                        .filter(c -> c == '\n')
                        .count();
    }

    String text() {
        return mutation.applyTo(file.text(), 0, file.text().length());
    }

    void caught(SuiteRunner.Catch by) {
        if (by.run().verdict() == Verdict.JE) {
            status = Mutant.Status.NOT_RUN;
            checkerFault = "the case " + by.test().name() + ": " + by.run().message();
        } else {
            status = Mutant.Status.CAUGHT;
            caughtBy = by.test().name();
        }
        verdict = by.run().verdict();
        mayNotBuild = by.run().outcome().stderr().text().matches("(?s).*(Syntax|Indentation|Tab)Error.*");
        message = by.run().message();
    }

    /** Whether it is still to be run on the suite. */
    boolean isWaiting() {
        return status == Mutant.Status.NOT_RUN && checkerFault == null;
    }

    void notBuilt(String reason) {
        caughtBy = null;
        verdict = null;
        status = Mutant.Status.NOT_BUILT;
        message = reason;
    }

    Mutant toResult(String suite, @Nullable Path savedCase, @Nullable Path savedSource) throws IOException {
        String text = file.text();
        int lineStart = text.lastIndexOf('\n', mutation.start() - 1) + 1;
        int lineEnd = text.indexOf('\n', mutation.end()) < 0 ? text.length() : text.indexOf('\n', mutation.end());
        // In a very long line, only the surroundings of the change are kept.
        int from = Math.max(lineStart, mutation.start() - MAX_TEXT / 4);
        return new Mutant(
                suite,
                file.solution().name(),
                file.place(),
                line,
                1 + decode(text.substring(lineStart, mutation.start())).length(),
                mutation.kind().label(),
                oneLine(text.substring(mutation.start(), mutation.end())),
                oneLine(mutation.replacement()),
                status,
                oneLine(text.substring(from, lineEnd)),
                oneLine(mutation.applyTo(text, from, lineEnd)),
                caughtBy,
                proof == null ? verdict : proof.verdict(),
                proof == null ? message : proof.run().message(),
                proof == null
                        ? null
                        : Failure.startOf(ByteSource.of(proof.trial().test().input())),
                proof == null
                        ? null
                        : Failure.startOf(ByteSource.of(proof.trial().test().answer())),
                proof == null ? null : proof.output(),
                savedCase == null ? null : savedCase.toString(),
                savedSource == null ? null : savedSource.toString());
    }

    private static String oneLine(String source) {
        return Text.shorten(decode(source).strip().replaceAll("\\s+", " "), MAX_TEXT);
    }

    private static String decode(String source) {
        return Text.decode(source.getBytes(ISO_8859_1), 0, source.length());
    }
}
