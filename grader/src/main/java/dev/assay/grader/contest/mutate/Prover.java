package dev.assay.grader.contest.mutate;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.contest.stress.Failure;
import dev.assay.grader.contest.stress.ReferenceJudge;
import dev.assay.grader.contest.stress.Shrinker;
import dev.assay.grader.contest.stress.Trial;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Program;
import dev.assay.grader.support.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Turns a survivor's failure into a proof. A proof never rests on a shared build or a short limit: the mutant is built
 * alone, and under the real limits it passes the whole suite and fails the input three times. Every accepted solution
 * passes that input. Thread-safe.
 */
final class Prover {
    private static final long SHRINKING_NANOS = 2_000_000_000L;

    /** The first failure, and the repeats of {@link ReferenceJudge#confirm}. */
    private static final int RUNS = 3;

    private final MutationContext context;
    private final SuiteRunner suite;
    private final MutantCompiler builder;
    private final AcceptedSolutions accepted;
    private final ReferenceJudge judge;
    private final List<Trial> proofs = new CopyOnWriteArrayList<>();

    Prover(MutationContext context, SuiteRunner suite, MutantCompiler builder, AcceptedSolutions accepted) {
        this.context = context;
        this.suite = suite;
        this.builder = builder;
        this.accepted = accepted;
        this.judge = accepted.judge();
    }

    /** The inputs of all proofs so far. The list only grows. */
    List<Trial> proofs() {
        return List.copyOf(proofs);
    }

    /** The mutant's quick build failed. It may end up proven wrong, caught, not built, or still a survivor. */
    void prove(MutantState mutant, Failure suspicion, Worker worker) throws IOException {
        Trial trial = suspicion.trial();
        if (!accepted.agreeOn(trial, worker)) {
            return;
        }
        Program alone = builder.alone(mutant, worker);
        if (alone == null
                || confirmed(mutant, trial, suspicion.verdict(), 1, worker) == null
                || !passesAlone(mutant, alone, worker)) {
            mutant.unconfirmed++;
            return;
        }
        Trial shrunk = proofs.contains(trial) ? trial : shrunk(mutant, suspicion, worker);
        Failure failure = confirmed(mutant, shrunk, suspicion.verdict(), RUNS, worker);
        if (failure == null && !shrunk.equals(trial)) {
            failure = confirmed(mutant, trial, suspicion.verdict(), RUNS, worker);
        }
        if (failure == null) {
            mutant.unconfirmed++;
            return;
        }
        mutant.proof = failure;
        mutant.status = Mutant.Status.PROVEN_WRONG;
        if (!proofs.contains(failure.trial())) {
            proofs.add(failure.trial());
        }
    }

    private boolean passesAlone(MutantState mutant, Program alone, Worker worker) throws IOException {
        if (!mutant.passesAlone) {
            SuiteRunner.Pass pass = suite.runAll(alone, worker, Long.MAX_VALUE);
            if (pass.failure() != null) {
                mutant.caught(pass.failure());
            }
            mutant.passesAlone = pass.times() != null;
        }
        return mutant.passesAlone;
    }

    /** An endless loop is not shrunk, since each step would wait for the limit. The search began with small inputs anyway. */
    private Trial shrunk(MutantState mutant, Failure suspicion, Worker worker) throws IOException {
        if (suspicion.verdict() == Verdict.TLE) {
            return suspicion.trial();
        }
        MutantState.QuickBuild quick = requireNonNull(mutant.quick);
        Deadline end = context.deadline().firstOf(4).within(SHRINKING_NANOS);
        Trial shrunk = new Shrinker(
                        context.inputs(),
                        judge,
                        quick.program(),
                        quick.times().forNewInputs(judge.launchOf(quick.program())),
                        worker,
                        end)
                .shrink(suspicion)
                .trial();
        return accepted.agreeOn(shrunk, worker) ? shrunk : suspicion.trial();
    }

    /** The failure under the real limits, if it comes once or, with {@link #RUNS}, repeats. Runs that would outlast the budget are not begun. */
    private @Nullable Failure confirmed(MutantState mutant, Trial trial, Verdict expected, int runs, Worker worker)
            throws IOException {
        Program alone = requireNonNull(mutant.alone);
        if (expected == Verdict.TLE
                && context.deadline().nanosLeft()
                        < runs * judge.launchOf(alone).limits().wallNanos()) {
            return null;
        }
        Failure failure = judge.failure(alone, trial, worker).orElse(null);
        if (failure != null && failure.verdict() == Verdict.JE) {
            mutant.checkerFault = "a new input: " + failure.run().message();
            return null;
        }
        return failure != null
                        && (runs == 1
                                || (isFarFromLimit(mutant, failure, worker) && judge.confirm(alone, failure, worker)))
                ? failure
                : null;
    }

    /** Noise can push a harmless mutant over a limit. So it must also exceed twice the limit, and the original must pass with half. */
    private boolean isFarFromLimit(MutantState mutant, Failure failure, Worker worker) throws IOException {
        return (failure.verdict() != Verdict.TLE && failure.verdict() != Verdict.MLE)
                || (underScaledLimit(requireNonNull(mutant.original), failure, 0.5, worker)
                                .isEmpty()
                        && underScaledLimit(requireNonNull(mutant.alone), failure, 2, worker)
                                .filter(failure::isLike)
                                .isPresent());
    }

    private Optional<Failure> underScaledLimit(Program program, Failure failure, double factor, Worker worker)
            throws IOException {
        Limits real = judge.launchOf(program).limits();
        boolean isTime = failure.verdict() == Verdict.TLE;
        Limits scaled = Limits.of(
                Duration.ofNanos(Math.round((double) real.cpuNanos() * (isTime ? factor : 1))),
                Math.round((double) real.memoryBytes() * (isTime ? 1 : factor)),
                real.outputBytes());
        return judge.firstFailure(program, program.launch(scaled), List.of(failure.trial()), worker, Deadline.NEVER);
    }

    /** Moves the proofs to few inputs. Each input, the least used first, is dropped if others can take over its mutants. */
    void reduce(List<MutantState> proven, Deadline end, Worker worker) throws IOException {
        List<Trial> kept = new ArrayList<>(proofs);
        List<Trial> byUse = new ArrayList<>(proofs);
        byUse.sort(Comparator.comparingInt(trial -> provenBy(trial, proven).size()));
        for (Trial trial : byUse) {
            kept.remove(trial);
            for (MutantState mutant : provenBy(trial, proven)) {
                if (!moveProof(mutant, kept, end, worker)) {
                    kept.add(trial);
                    break;
                }
            }
        }
    }

    private boolean moveProof(MutantState mutant, List<Trial> others, Deadline end, Worker worker) throws IOException {
        MutantState.QuickBuild quick = requireNonNull(mutant.quick);
        Failure suspicion = judge.firstFailure(
                        quick.program(),
                        quick.times().forNewInputs(judge.launchOf(quick.program())),
                        others,
                        worker,
                        end)
                .orElse(null);
        Failure failure =
                suspicion == null ? null : confirmed(mutant, suspicion.trial(), suspicion.verdict(), RUNS, worker);
        if (failure != null) {
            mutant.proof = failure;
        }
        return failure != null;
    }

    private static List<MutantState> provenBy(Trial trial, List<MutantState> proven) {
        return proven.stream()
                .filter(mutant -> requireNonNull(mutant.proof).trial().equals(trial))
                .toList();
    }
}
