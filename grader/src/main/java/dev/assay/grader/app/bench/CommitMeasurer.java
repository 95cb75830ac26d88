package dev.assay.grader.app.bench;

import dev.assay.grader.app.RunListener;
import dev.assay.grader.measure.Budget;
import dev.assay.grader.measure.history.FixedCommit;
import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.CommitResult.Revision;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds one commit of a history and times it against a fixed commit. */
final class CommitMeasurer {
    /** A measurement that is too rough for a trend is repeated once, with this many times the pairs. */
    private static final int MORE_PAIRS = 3;

    private final Workspace workspace;
    private final Budget budget;
    private final String workload;
    private final RunListener listener;

    /** Why a commit does not build, or cannot be timed for another reason, by its id. */
    private final Map<String, String> broken = new HashMap<>();

    /** @param worthStoring false for a failure that may come from the request or the machine, and not from the commit */
    record Attempt(Results results, boolean worthStoring) {}

    CommitMeasurer(Workspace workspace, Budget budget, String workload, RunListener listener) {
        this.workspace = workspace;
        this.budget = budget;
        this.workload = workload;
        this.listener = listener;
    }

    /**
     * Empty if the run is interrupted, or if the commit is the first of {@code bases} that builds.
     *
     * @param count says how far the whole run is
     */
    Optional<Attempt> measure(Revision commit, List<Revision> bases, String count) throws IOException {
        Revision base = firstThatBuilds(bases);
        if (base != null && base.id().equals(commit.id())) {
            return Optional.empty();
        }
        Attempt attempt;
        try {
            attempt = base != null && builds(commit)
                    ? time(commit, base, count)
                    : new Attempt(
                            results(nothing(), commit, base, "does not build: " + broken.get(commit.id())),
                            base != null);
        } catch (InputException e) {
            String why = CommitFailure.of(e);
            if (base != null && runsAgainstItself(commit)) {
                listener.note(base.shortId() + " cannot be the fixed commit: "
                        + why.lines().findFirst().orElse(""));
                drop(base, why);
                return measure(commit, bases, count);
            }
            drop(commit, why);
            attempt = new Attempt(results(nothing(), commit, base, "cannot be measured: " + why), false);
        }
        return workspace.isInterrupted() ? Optional.empty() : Optional.of(attempt);
    }

    /** If it does, a refused run was the base's fault: its solution may not compile, or it may lack a jar. */
    private boolean runsAgainstItself(Revision commit) throws IOException {
        try {
            measure(commit, commit, new Budget(null, 1));
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    private void drop(Revision commit, String why) throws IOException {
        broken.put(commit.id(), why);
        workspace.remove(version(commit));
    }

    private @Nullable Revision firstThatBuilds(List<Revision> candidates) throws IOException {
        for (Revision candidate : candidates) {
            if (workspace.repository.commits().exists(candidate.id()) && builds(candidate)) {
                return candidate;
            }
        }
        return null;
    }

    private boolean builds(Revision commit) throws IOException {
        if (!broken.containsKey(commit.id())) {
            Optional<String> failure = workspace.build(version(commit), commit.shortId() + " " + commit.subject());
            if (failure.isPresent()) {
                drop(commit, failure.get());
            }
        }
        return !broken.containsKey(commit.id());
    }

    private Workspace.Version version(Revision commit) throws IOException {
        return workspace.commit(commit.id(), commit.shortId());
    }

    private Attempt time(Revision commit, Revision base, String count) throws IOException {
        listener.note("Measuring " + commit.shortId() + " against " + base.shortId() + " (" + count + ")");
        Results run = measure(base, commit, budget);
        int pairs = pairsToRepeatWith(run);
        if (pairs > 0 && budget.time() == null && budget.runs() == null) {
            run = measure(base, commit, new Budget(null, pairs));
        }
        String failure = CommitFailure.of(run)
                .map(first -> "has a benchmark that fails: " + first)
                .orElse(null);
        Attempt attempt = new Attempt(results(run, commit, base, failure), ExitCode.of(run) != ExitCode.FAULT);
        if (!FixedCommit.replacesItsBase(attempt.results().commits().get(0))) {
            workspace.remove(version(commit));
        }
        return attempt;
    }

    private Results measure(Revision base, Revision commit, Budget chosen) throws IOException {
        return workspace.measure(version(base), version(commit), workspace.thresholds, chosen, new Observer());
    }

    /**
     * A comparison stops as soon as it is decided. Far from the fixed commit that is early, with an interval so wide that it
     * would hide the next step. Returns 0 if no interval is wider than its threshold for that reason.
     */
    private static int pairsToRepeatWith(Results run) {
        int pairs = 0;
        for (Comparison row : run.comparisons()) {
            if (CommitResult.isImprecise(row)
                    && row.status() != Comparison.Status.INCONCLUSIVE
                    && row.pairs() != null) {
                pairs = Math.max(pairs, MORE_PAIRS * row.pairs());
            }
        }
        return Math.min(pairs, Budget.MAX_RUNS);
    }

    private Results nothing() throws IOException {
        return Results.graded("", true, workspace.environment(), List.of(), List.of(), List.of(), List.of());
    }

    /** A commit's file: the run, with the commit's own measurements, and the comparisons under the commit. */
    private Results results(Results run, Revision commit, @Nullable Revision base, @Nullable String failure) {
        // With a constant number of digits, these texts sort as the times do.
        String now = Instant.now().truncatedTo(ChronoUnit.MILLIS).toString().replaceFirst("(:\\d\\d)Z$", "$1.000Z");
        return run.withKind(RunKind.HISTORY)
                .withEnvironment(run.environment().withCommit(commit.id()))
                .withMeasurements(Measurement.forHistory(run.withKind(RunKind.GATE)))
                .withComparisons(List.of())
                .withCommits(List.of(new CommitResult(commit, base, workload, now, failure, run.comparisons())));
    }

    /** Shows each warning once, however many commits cause it. */
    private final class Observer implements RunListener {
        @Override
        public void suitesFound(List<Suite> suites) {
            listener.suitesFound(suites);
        }

        @Override
        public void originalsFound(List<Path> files) {
            listener.originalsFound(files);
        }

        /** A commit's errors are its failure. A base that lacks a benchmark is replaced. */
        @Override
        public void warnings(List<Finding> findings) {
            workspace.warn(findings.stream()
                    .filter(one -> one.severity() != Finding.Severity.ERROR && !one.is(FindingCode.BASELINE_FAILED))
                    .toList());
        }

        @Override
        public Progress progress() {
            return listener.progress();
        }
    }
}
