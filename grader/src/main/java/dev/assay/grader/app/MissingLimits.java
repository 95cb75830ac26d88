package dev.assay.grader.app;

import dev.assay.grader.contest.validate.InferredLimits;
import dev.assay.grader.grade.Distribution;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.Parallel;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.run.batch.BatchRunner;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.run.batch.Journal;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the packages that state no time limit the one that a validation would infer. */
final class MissingLimits {
    /** With all of their cases, so that {@code --cases} changes no limit. */
    private final List<Suite> unlimited;

    private Map<String, Duration> limits = Map.of();

    MissingLimits(
            List<Suite> suites,
            SuiteSelection selection,
            ProgramSelection programs,
            Invocation invocation,
            Session session) {
        List<Suite> chosen = suites.stream()
                .filter(suite ->
                        suite.infersTimeLimit() && !suite.referenceSolutions().isEmpty())
                .toList();
        List<String> names = chosen.stream().map(Suite::name).toList();
        Settings flags = selection.settings();
        unlimited = chosen.isEmpty() || flags.get(Setting.CASES).isEmpty()
                ? chosen
                : selection
                        .withSettings(flags.without(Setting.CASES))
                        .find(invocation.directory(), programs, session)
                        .chosen()
                        .stream()
                        .filter(suite -> names.contains(suite.name()))
                        .toList();
    }

    /** @throws InputException if the run is split, since each part would judge under a limit of its own */
    void refuse(Distribution split) {
        if (!unlimited.isEmpty() && (split.shard() != null || split.slurm() != null)) {
            throw new InputException(
                    split.shard() != null ? "--shard" : "--slurm",
                    "no time limit is stated for "
                            + Text.some(unlimited.stream().map(Suite::name).toList(), 5)
                            + ", and each shard could infer a different one",
                    "write the limit into the package with assay validate --write-time-limit, or give one with -t");
        }
    }

    /** The solutions that {@link #infer} may run. */
    List<Source> sources() {
        List<Source> sources = new ArrayList<>();
        for (Suite suite : unlimited) {
            suite.referenceSolutions().forEach(reference -> sources.add(Source.reference(reference, suite)));
        }
        return sources;
    }

    /** A suite's findings, without the note on its limit if {@link #infer} will give that. */
    List<Finding> findingsOf(Suite suite) {
        boolean isInferred = unlimited.stream().anyMatch(one -> one.name().equals(suite.name()));
        return suite.findings().stream()
                .filter(finding -> !(isInferred && finding.is(FindingCode.NO_TIME_LIMIT)))
                .toList();
    }

    /** Runs the accepted solutions, and returns a note on the limit of each suite. */
    List<Finding> infer(BatchRunner runner) throws IOException {
        List<Finding> notes = new ArrayList<>();
        limits = unlimited.isEmpty() ? limits : InferredLimits.of(unlimited, runner);
        for (Suite suite : unlimited) {
            Duration limit = limits.get(suite.name());
            notes.add(Finding.note(
                    FindingCode.NO_TIME_LIMIT,
                    suite.name(),
                    null,
                    "the package states no time limit, "
                            + (limit == null
                                    ? "and no accepted solution ran, so "
                                            + Units.time(suite.settings().timeLimit()) + " applies"
                                    : "so " + Units.time(limit) + " was inferred from its accepted solutions")
                            + "; -t sets one, and assay validate --write-time-limit keeps one"));
        }
        return notes;
    }

    /** As {@link #infer(BatchRunner)}, for a command that has no batch of its own. */
    List<Finding> infer(ProgramMaker builder, Parallel parallel) throws IOException {
        return infer(new BatchRunner(
                parallel.session(), builder, parallel.jobs(), parallel.progress(), Journal.NONE, result -> {}));
    }

    List<Suite> limit(List<Suite> suites) {
        return suites.stream().map(this::limit).toList();
    }

    /** The jobs, on the suites that {@link #limit} gave. */
    List<GradingJob> move(List<GradingJob> jobs, List<Suite> limited) {
        Map<String, Suite> byName = new HashMap<>();
        limited.forEach(suite -> byName.put(suite.name(), suite));
        return limits.isEmpty()
                ? jobs
                : jobs.stream()
                        .map(job ->
                                job.withSuite(byName.getOrDefault(job.suite().name(), job.suite())))
                        .toList();
    }

    Suite limit(Suite suite) {
        Duration limit = limits.get(suite.name());
        return limit == null ? suite : suite.withSettings(suite.settings().with(Setting.TIME_LIMIT, limit));
    }
}
