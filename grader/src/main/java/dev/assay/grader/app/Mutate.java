package dev.assay.grader.app;

import dev.assay.grader.contest.mutate.MutationContext;
import dev.assay.grader.contest.mutate.MutationRun;
import dev.assay.grader.contest.mutate.ProofSaver;
import dev.assay.grader.contest.stress.CaseSaver;
import dev.assay.grader.contest.stress.Inputs;
import dev.assay.grader.contest.stress.SearchOptions;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.program.AcceptedSources;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.Parallel;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.SessionOptions;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.run.batch.BatchResults;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes small faults in accepted solutions, and proves which of them a suite wrongly accepts. */
public final class Mutate {
    private final Request request;
    private final Invocation invocation;
    private final Session session;
    private final Progress progress;
    private final List<Finding> findings = new CopyOnWriteArrayList<>();
    private final List<Mutant> mutants = new ArrayList<>();
    private final List<Counterexample> disagreements = new ArrayList<>();
    private final BatchResults results = new BatchResults(false);

    /**
     * What to mutate.
     *
     * @param solutions none for each suite's accepted solutions
     * @param search its budget is for the whole run
     * @param mutantDirectory where to write the sources of the proven mutants; null to write none
     * @param libraryDirectory is told where the parser should unpack its native library, which is a setting of the whole JVM
     */
    public record Request(
            SuiteSelection suites,
            ProgramSelection solutions,
            SearchOptions search,
            @Nullable Path mutantDirectory,
            SessionOptions session,
            Consumer<Path> libraryDirectory) {}

    private Mutate(Request request, Invocation invocation, Session session, Progress progress) {
        this.request = request;
        this.invocation = invocation;
        this.session = session;
        this.progress = progress;
    }

    /** @throws InputException if the request is wrong, or if no suite has both a solution to mutate and a source of inputs */
    public static Results run(Request request, Invocation invocation, RunListener listener) throws IOException {
        request.solutions().checkReadable(invocation.directory());
        try (Session session = invocation.open(request.session())) {
            List<Suite> suites = request.suites()
                    .find(invocation.directory(), request.solutions(), session)
                    .chosen();
            SuiteSelection.checkTimeFactors(suites, session.languages());
            request.libraryDirectory().accept(session.work().newDirectory());
            listener.suitesFound(suites);
            session.openStore(null);
            Results results = new Mutate(request, invocation, session, listener.progress()).results(suites);
            session.store().summary().ifPresent(listener::note);
            return results;
        } finally {
            listener.progress().end();
        }
    }

    private Results results(List<Suite> suites) throws IOException {
        MissingLimits limits = new MissingLimits(suites, request.suites(), request.solutions(), invocation, session);
        List<Source> sources = limits.sources();
        suites.forEach(suite -> sources.addAll(accepted(suite, named(suite))));
        results.addFindings(session.checkMachine(true));
        ProgramMaker builder = session.builder(suites, sources);
        results.addFindings(
                limits.infer(builder, new Parallel(session, request.session().jobsFor(suites), progress)));
        Deadline deadline = session.deadlineAfter(request.search().budget());
        List<Diagnostic> obstacles = new ArrayList<>();
        for (int i = 0; i < suites.size() && !session.runners().isCancelled(); i++) {
            Suite suite = limits.limit(suites.get(i));
            String folder = suites.size() == 1 ? "" : suite.name();

            try {
                mutate(suite, builder, deadline.firstOf(suites.size() - i), folder);
            } catch (InputException e) {
                obstacles.addAll(e.diagnostics());
                warnOf(suite, e);
            }
        }
        if (mutants.isEmpty() && !obstacles.isEmpty() && !session.runners().isCancelled()) {
            throw new InputException(obstacles);
        }
        return results.addFindings(findings)
                .build(RunKind.MUTATE.command(), !session.runners().isCancelled(), session.environment())
                .withCounterexamples(disagreements)
                .withMutants(mutants);
    }

    private static @Nullable Path within(@Nullable Path directory, String folder) {
        return directory == null ? null : directory.resolve(folder);
    }

    private void mutate(Suite suite, ProgramMaker builder, Deadline deadline, String folder) throws IOException {
        List<Source> named = named(suite);
        List<Source> accepted = accepted(suite, named);
        if (accepted.isEmpty() || suite.cases().isEmpty()) {
            throw accepted.isEmpty()
                    ? new InputException(
                            suite.name(),
                            "it has no accepted solution to mutate",
                            "name one with -s, or " + suite.advice().addAcceptedSolution())
                    : new InputException(
                            suite.name(),
                            "it has no cases to run mutants on",
                            "add cases; assay validate shows what was found");
        }
        CaseJudge judge = CaseJudge.of(suite, builder, session.worker(0));
        results.addSuite(suite, judge, List.of());
        Finding obstacle = judge.obstacle().orElse(null);
        if (obstacle != null) {
            throw new InputException(suite.name(), obstacle.message(), String.valueOf(obstacle.fix()));
        }
        Path cases = within(request.search().saveDirectory(), folder);
        ProofSaver saver = new ProofSaver(
                cases == null ? null : new CaseSaver(cases, suite, judge, session),
                within(request.mutantDirectory(), folder));
        Inputs inputs = suite.unitTests() != null
                ? null
                : Inputs.of(suite, request.search().withSaveDirectory(cases), builder, session);
        int jobs = request.session().jobsFor(List.of(suite));
        MutationRun run = new MutationRun(
                new MutationContext(session, jobs, builder, suite, judge, inputs, deadline, findings::add),
                accepted,
                request.search().seed(),
                progress);
        run.run(named.isEmpty() ? accepted : named);
        List<Mutant> own = run.results(saver);
        if (own.isEmpty() && !run.refusals().isEmpty()) {
            throw new InputException(run.refusals().stream()
                    .flatMap(refusal -> refusal.diagnostics().stream())
                    .toList());
        }
        run.refusals().forEach(refusal -> warnOf(suite, refusal));
        findings.addAll(inputs == null ? List.of() : inputs.findings());
        disagreements.addAll(run.disagreements());
        mutants.addAll(own);
        long notRun = own.stream()
                .filter(mutant -> mutant.status() == Mutant.Status.NOT_RUN && mutant.verdict() == null)
                .count();
        if (notRun > 0 && !session.runners().isCancelled()) {
            findings.add(Finding.warning(
                    FindingCode.NOT_MUTATED,
                    suite.name(),
                    null,
                    "the budget ended before " + notRun + " of " + Text.count(own.size(), "mutant") + " had run",
                    "give a longer --budget"
                            + (accepted.size() > 1 && named.size() != 1 ? ", or name one solution with -s" : "")));
        }
    }

    private void warnOf(Suite suite, InputException refusal) {
        for (Diagnostic one : refusal.diagnostics()) {
            String path = one.where().equals(suite.name()) ? null : one.where();
            findings.add(Finding.warning(
                    FindingCode.NOT_MUTATED, suite.name(), path, "not mutated: " + one.problem(), one.fix()));
        }
    }

    /** The solutions of {@code -s}. */
    private List<Source> named(Suite suite) {
        return request.solutions().sources(invocation.absoluteDirectory()).stream()
                .map(new AcceptedSources(suite)::named)
                .toList();
    }

    /** The suite's accepted solutions and the named ones, each once. */
    private static List<Source> accepted(Suite suite, List<Source> named) {
        List<Source> all = new ArrayList<>(new AcceptedSources(suite).all());
        all.removeIf(own -> named.stream()
                .anyMatch(given -> FileTrees.real(given.path()).equals(FileTrees.real(own.path()))
                        && given.args().equals(own.args())));
        all.addAll(named);
        return all;
    }
}
