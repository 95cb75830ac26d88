package dev.assay.grader.contest.stress;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Program;
import dev.assay.grader.run.Parallel;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Tries candidates on the stream of inputs, until one fails on an input or the time is over. */
public final class StressRun {
    private static final int LONGEST_BATCH = 128;
    private static final long ROUND_NANOS = 500_000_000L;

    private final Session session;
    private final String suite;
    private final Inputs inputs;
    private final ReferenceJudge judge;
    private final String reference;
    private final List<Candidate> candidates;
    private final Deadline deadline;
    private final List<Found> found = new CopyOnWriteArrayList<>();
    private final Map<String, Finding> findings = Collections.synchronizedMap(new LinkedHashMap<>());
    private final AtomicLong tried = new AtomicLong();
    private volatile boolean broken;

    /** A program under test. */
    public record Candidate(String name, Program program) {}

    /** A confirmed failure. */
    public record Found(Candidate candidate, Failure failure) {}

    /** {@code reference} is the reference's name. */
    public StressRun(
            Session session,
            String suite,
            Inputs inputs,
            ReferenceJudge judge,
            String reference,
            List<Candidate> candidates,
            Deadline deadline) {
        this.session = session;
        this.suite = suite;
        this.inputs = inputs;
        this.judge = judge;
        this.reference = reference;
        this.candidates = candidates;
        this.deadline = deadline;
    }

    /**
     * Returns the failures on the earliest input that has any. The workers finish each round together, so that this
     * input does not depend on their number or their speed.
     */
    public List<Found> search(Parallel parallel, Runnable afterRound) throws IOException {
        int jobs = parallel.jobs();
        long next = 0;
        for (int length = 2; found.isEmpty() && !broken && !inputs.hasEnded() && !deadline.hasPassed(); ) {
            long start = next;
            int batch = length;
            long began = System.nanoTime();
            parallel.forEachIndex(jobs, (number, worker) -> tryBatch(start + (long) number * batch, batch, worker));
            next += (long) jobs * batch;
            // A batch that the end of the budget cuts short is wasted, so batches get shorter towards it.

            long fitting =
                    batch * Math.min(ROUND_NANOS, deadline.nanosLeft() / 2) / Math.max(1, System.nanoTime() - began);
            length = (int) Math.max(1, Math.min(fitting, Math.min(LONGEST_BATCH, 2L * batch)));
            afterRound.run();
        }
        long earliest = found.stream().mapToLong(StressRun::indexOf).min().orElse(0);
        return found.stream().filter(one -> indexOf(one) == earliest).toList();
    }

    private static long indexOf(Found one) {
        return one.failure().trial().input().index();
    }

    private void tryBatch(long from, int length, Worker worker) throws IOException {
        ReferenceJudge.Answered answered =
                judge.answer(inputs.take(from, from + length, worker, deadline), worker, deadline);
        List<Trial> trials = answered.trials();
        int judged = trials.size();
        boolean keep = false;
        for (Candidate candidate : candidates) {
            Failure failure = confirmedFailure(candidate, trials, worker);
            if (failure != null) {
                found.add(new Found(candidate, failure));
                judged = Math.min(judged, trials.indexOf(failure.trial()) + 1);
                keep = true;
            }
        }
        tried.addAndGet(keep || !deadline.hasPassed() ? judged : 0);
        if (!keep) {
            if (answered.failure() != null) {
                referenceFailed(answered.failure());
                answered.failure().trial().discard();
            }
            for (Trial trial : trials) {
                trial.discard();
            }
        }
    }

    private @Nullable Failure confirmedFailure(Candidate candidate, List<Trial> trials, Worker worker)
            throws IOException {
        Program program = candidate.program();
        for (List<Trial> rest = trials; !broken; ) {
            Failure failure = judge.firstFailure(program, judge.launchOf(program), rest, worker, deadline)
                    .orElse(null);
            if (failure == null || judge.confirm(program, failure, worker)) {
                return failure;
            }
            explainUnconfirmed(candidate, failure, worker);
            rest = rest.subList(rest.indexOf(failure.trial()) + 1, rest.size());
        }
        return null;
    }

    private void explainUnconfirmed(Candidate candidate, Failure failure, Worker worker) throws IOException {
        Optional<Failure> own = judge.referenceFailure(failure.trial(), worker);
        if (failure.verdict() == Verdict.JE) {
            checkerFailed(failure);
        } else if (own.isPresent()) {
            referenceFailed(own.get());
        } else if (!session.runners().isCancelled()) {
            add(Finding.warning(
                    FindingCode.FAILURE_NOT_REPEATED,
                    suite,
                    candidate.name(),
                    "it failed, but not in every run, so this is no counter-example: " + describe(failure),
                    "look for uninitialised memory, random numbers, or a time close to the limit"));
        }
    }

    private void referenceFailed(Failure failure) throws IOException {
        if (failure.verdict() == Verdict.JE) {
            checkerFailed(failure);
        } else if (ReferenceJudge.isLimit(failure.verdict())
                && inputs.limitSize(failure.trial().input().size())) {
            add(Finding.warning(
                    FindingCode.REFERENCE_FAILED,
                    suite,
                    reference,
                    "the reference exceeded a limit, so later inputs were kept smaller: " + describe(failure),
                    "lower --max-size, raise the limit, or name a faster --reference"));
        } else {
            add(
                    Finding.error(
                            FindingCode.REFERENCE_FAILED,
                            suite,
                            reference,
                            "the reference failed: " + describe(failure),
                            failure.verdict() == Verdict.WA
                                    ? "correct the reference or the checker; if several answers are right, add a checker"
                                    : "make the reference handle this input; if it is not allowed, make a validator refuse it"));
        }
    }

    private void checkerFailed(Failure failure) throws IOException {
        add(Finding.error(
                FindingCode.CHECKER_FAILED,
                suite,
                null,
                "the checker failed: " + describe(failure),
                "make the checker give a verdict on every output"));
    }

    private static String describe(Failure failure) throws IOException {
        Input input = failure.trial().input();
        String stderr = failure.run().outcome().stderr().end(200).strip();
        return failure.verdict() + " (" + failure.run().message() + ") on the input \""
                + Text.visible(Text.shorten(Failure.startOf(ByteSource.of(input.file())), 200)) + "\" from "
                + input.origin()
                + (stderr.isEmpty() ? "" : "; its standard error ends with " + Text.visible(stderr));
    }

    /** Keeps one finding of each kind for each program. An error ends the search. */
    private void add(Finding finding) {
        findings.putIfAbsent(finding.severity() + finding.code() + finding.path(), finding);
        if (finding.severity() == Finding.Severity.ERROR) {
            broken = true;
        }
    }

    /** How many inputs every candidate was judged on. */
    public long tried() {
        return tried.get();
    }

    /** The findings of the search and of its inputs. A search that tried nothing is an error. */
    public List<Finding> findings() {
        List<Finding> all = new ArrayList<>(inputs.findings());
        all.addAll(findings.values());
        if (tried() == 0
                && !session.runners().isCancelled()
                && all.stream().noneMatch(one -> one.severity() == Finding.Severity.ERROR)) {
            all.add(Finding.error(
                    FindingCode.NO_CASES,
                    suite,
                    null,
                    "no input was tried " + inputs.describe(),
                    "give a --generator whose inputs the validators accept, or a longer --budget"));
        } else {
            all.add(Finding.note(
                    FindingCode.INPUTS_TRIED,
                    suite,
                    null,
                    "tried " + Text.count(tried(), "input") + " against " + reference + ", " + inputs.describe()));
        }
        return all;
    }
}
