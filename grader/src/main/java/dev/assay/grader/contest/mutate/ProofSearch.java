package dev.assay.grader.contest.mutate;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.contest.stress.Failure;
import dev.assay.grader.contest.stress.ReferenceJudge;
import dev.assay.grader.contest.stress.Trial;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/**
 * Tries the survivors on new inputs. The inputs and their answers are kept, so that each is made once, and so that a
 * mutant that joins late also starts with the smallest.
 */
final class ProofSearch {
    private static final int MAX_INPUTS = 10_000;
    private static final long MAX_BYTES = 256 * Units.MIB;
    private static final int LONGEST_BATCH = 128;
    private static final long ROUND_NANOS = 2_000_000_000L;

    /** A drastic mutant is tried on so many times more inputs than the others. */
    private static final int DRASTIC_WEIGHT = 3;

    /** Of the inputs above this size, most mutants get only one in {@link #LARGE_STEP}. */
    private static final int LARGE_SIZE = 200;

    private static final int LARGE_STEP = 4;

    /** A mutant whose failures do not repeat, or come only under the short limit, is given up after this many. */
    private static final int MAX_UNCONFIRMED = 3;

    /** The accepted solutions together may take one part in so many of the search, to be compared with each other. */
    private static final int COMPARING_PARTS = 6;

    private final MutationContext context;
    private final AcceptedSolutions accepted;
    private final ReferenceJudge judge;
    private final Prover prover;
    private final List<Trial> trials = new ArrayList<>();
    private final Map<String, Comparing> comparing = new ConcurrentHashMap<>();

    /** The large inputs that most mutants skip. */
    private final Set<Trial> large = new HashSet<>();

    private long bytes;
    private long nextIndex;
    private long spentNanos;
    private int batch = 4;

    /** How far an accepted solution has come, and the time that this took. */
    private record Comparing(int inputs, long nanos) {}

    ProofSearch(MutationContext context, AcceptedSolutions accepted, Prover prover) {
        this.context = context;
        this.accepted = accepted;
        this.judge = accepted.judge();
        this.prover = prover;
    }

    int inputCount() {
        return trials.size();
    }

    /** Whether there is still something to try on this mutant. */
    boolean isOpen(MutantState mutant) {
        return mutant.status == Mutant.Status.SURVIVED
                && mutant.unconfirmed < MAX_UNCONFIRMED
                && (canGrow()
                        || mutant.triedInputs < trials.size()
                        || mutant.triedProofs < prover.proofs().size());
    }

    private boolean canGrow() {
        return trials.size() < MAX_INPUTS
                && bytes < MAX_BYTES
                && nextIndex < 20L * MAX_INPUTS
                && !context.inputs().hasEnded();
    }

    /** Tries one more batch of inputs on those mutants that have had the fewest. */
    void round(List<MutantState> mutants, Deadline end) throws IOException {
        long began = System.nanoTime();
        List<MutantState> open = mutants.stream().filter(this::isOpen).toList();
        int level = open.stream()
                        .mapToInt(mutant -> mutant.triedInputs / weight(mutant))
                        .min()
                        .orElse(trials.size())
                + batch;
        int wanted = level * open.stream().mapToInt(ProofSearch::weight).max().orElse(1);
        for (int i = 0; i < DRASTIC_WEIGHT && trials.size() < wanted && canGrow() && !end.hasPassed(); i++) {
            grow();
        }
        compareAccepted(spentNanos / COMPARING_PARTS);
        context.forEach(open, (mutant, worker) -> {
            if (end.hasPassed()) {
                return;
            }
            List<Trial> proofs = prover.proofs();
            mutant.triedProofs += tryOn(mutant, proofs.subList(mutant.triedProofs, proofs.size()), worker);
            mutant.triedInputs += tryOn(
                    mutant,
                    trials.subList(
                            mutant.triedInputs,
                            Math.max(mutant.triedInputs, Math.min(level * weight(mutant), trials.size()))),
                    worker);
        });
        long took = System.nanoTime() - began;
        spentNanos += took;
        batch = took < ROUND_NANOS ? Math.min(LONGEST_BATCH, 2 * batch) : batch;
    }

    private static int weight(MutantState mutant) {
        return mutant.mutation.kind().isDrastic() ? DRASTIC_WEIGHT : 1;
    }

    /** Large inputs take most of the time, and most faults show on small ones too. A proof is always worth a run. */
    private boolean isWorthTrying(Trial trial, MutantState mutant) {
        return !accepted.isDisputed(trial)
                && (mutant.mutation.kind().needsSize()
                        || !large.contains(trial)
                        || prover.proofs().contains(trial));
    }

    /** Compares the accepted solutions alone, until each has had so many inputs. */
    void compareOn(int inputs, Deadline end) throws IOException {
        while (!end.hasPassed()
                && ((trials.size() < inputs && canGrow()) || !behind(inputs).isEmpty())) {
            if (trials.size() < inputs && canGrow()) {
                grow();
            }
            compareAccepted(Long.MAX_VALUE);
            batch = Math.min(LONGEST_BATCH / 4, 2 * batch);
        }
    }

    private void grow() throws IOException {
        int length = Math.max(1, batch / context.jobs());
        List<Long> starts = LongStream.range(0, context.jobs())
                .map(job -> nextIndex + job * length)
                .boxed()
                .toList();
        nextIndex += (long) length * context.jobs();
        List<Trial> made = new ArrayList<>();
        context.forEach(starts, (start, worker) -> {
            List<Trial> answered =
                    accepted.answer(context.inputs().take(start, start + length, worker, context.deadline()), worker);
            synchronized (made) {
                made.addAll(answered);
            }
        });
        made.sort(Comparator.comparingLong(trial -> trial.input().index()));
        for (Trial trial : made) {
            if (trial.input().size() > LARGE_SIZE && trial.input().index() % LARGE_STEP != 0) {
                large.add(trial);
            }
            bytes += trial.test().input().toFile().length()
                    + trial.test().answer().toFile().length();
        }
        trials.addAll(made);
    }

    private List<AcceptedSolutions.Member> behind(int inputs) {
        return accepted.members().stream()
                .skip(1)
                .filter(member ->
                        !accepted.isReported(member) && progressOf(member).inputs() < Math.min(inputs, trials.size()))
                .toList();
    }

    private Comparing progressOf(AcceptedSolutions.Member member) {
        return comparing.getOrDefault(member.name(), new Comparing(0, 0));
    }

    private void compareAccepted(long allowedNanos) throws IOException {
        long each = allowedNanos / accepted.members().size();
        context.forEach(behind(trials.size()), (member, worker) -> {
            Comparing done = progressOf(member);
            if (done.nanos() <= each) {
                long began = System.nanoTime();
                int to = Math.min(trials.size(), done.inputs() + Math.min(batch, 4 + done.inputs()));
                accepted.compare(member, trials.subList(done.inputs(), to), worker);
                comparing.put(member.name(), new Comparing(to, done.nanos() + System.nanoTime() - began));
            }
        });
    }

    /** Returns how many of the trials are done with: all, or those up to the first failure. */
    private int tryOn(MutantState mutant, List<Trial> some, Worker worker) throws IOException {
        if (some.isEmpty() || !isOpen(mutant)) {
            return 0;
        }
        MutantState.QuickBuild quick = requireNonNull(mutant.quick);
        Launch launch = quick.times().forNewInputs(judge.launchOf(quick.program()));
        List<Trial> chosen =
                some.stream().filter(trial -> isWorthTrying(trial, mutant)).toList();
        Failure failure = judge.firstFailure(quick.program(), launch, chosen, worker, context.deadline())
                .orElse(null);
        if (failure == null) {
            return context.isOver() ? 0 : some.size();
        }
        // A large input may just need more than the short limit.
        Launch real = judge.launchOf(quick.program());
        boolean runsAgain = failure.verdict() == Verdict.TLE && !real.limits().equals(launch.limits());
        if (!runsAgain
                || (context.deadline().nanosLeft() > real.limits().wallNanos()
                        && judge.failure(quick.program(), failure.trial(), worker)
                                .isPresent())) {
            prover.prove(mutant, failure, worker);
        }
        return some.indexOf(failure.trial()) + 1;
    }
}
