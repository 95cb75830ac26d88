package dev.assay.grader.app;

import dev.assay.grader.contest.stress.CaseSaver;
import dev.assay.grader.contest.stress.Failure;
import dev.assay.grader.contest.stress.Inputs;
import dev.assay.grader.contest.stress.ReferenceJudge;
import dev.assay.grader.contest.stress.SearchOptions;
import dev.assay.grader.contest.stress.Shrinker;
import dev.assay.grader.contest.stress.StressRun;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Stderr;
import dev.assay.grader.program.AcceptedSources;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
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
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs candidates against a reference on new inputs, and shrinks the first input on which one fails. */
public final class Stress {
    /** Shrinking may take this long even if the search used the whole budget. */
    private static final Duration LEAST_SHRINKING = Duration.ofSeconds(10);

    private static final int KEPT_STDERR = 1500;

    private final Request request;
    private final Invocation invocation;
    private final Session session;
    private final Source reference;
    private final Progress progress;
    private final Parallel parallel;

    /** It gets an inferred time limit before the search, if it states none. */
    private Suite suite;

    /**
     * What to test.
     *
     * @param suites at most one suite; with none, the settings alone say how to judge
     * @param reference one program, or none for the suite's accepted solution
     * @param rerunWords the words after {@code stress} that repeat the run, without the seed
     */
    public record Request(
            SuiteSelection suites,
            ProgramSelection candidates,
            ProgramSelection reference,
            SearchOptions search,
            SessionOptions session,
            List<String> rerunWords) {}

    private Stress(Request request, Invocation invocation, Session session, Progress progress) {
        this.request = request;
        this.invocation = invocation;
        this.session = session;
        this.progress = progress;
        this.suite = findSuite();
        this.reference = chooseReference();
        this.parallel = new Parallel(session, request.session().jobsFor(List.of(suite)), progress);
    }

    /** @throws InputException if the request is wrong, a program cannot be built, or nothing can make inputs */
    public static Results run(Request request, Invocation invocation, RunListener listener) throws IOException {
        request.candidates().checkReadable(invocation.directory());
        try (Session session = invocation.open(request.session())) {
            Stress stress = new Stress(request, invocation, session, listener.progress());
            listener.suitesFound(List.of(stress.suite));
            return stress.results();
        } finally {
            listener.progress().end();
        }
    }

    private Suite findSuite() {
        if (request.suites().paths().isEmpty()) {
            Path root = session.work().newDirectory();
            return new Suite(
                    "stress",
                    root,
                    root,
                    List.of(),
                    request.suites().settings(),
                    List.of(),
                    List.of(),
                    ProblemConfig.PLAIN);
        }
        List<ProgramSelection.Choice> programs =
                new ArrayList<>(request.candidates().programs());
        programs.addAll(request.reference().programs());
        List<Suite> suites = request.suites()
                .findForNewInputs(invocation.directory(), ProgramSelection.NONE.withPrograms(programs), session);
        if (suites.size() != 1) {
            throw new InputException(
                    request.suites().paths().get(0).toString(),
                    "it holds " + suites.size() + " suites: "
                            + Text.some(suites.stream().map(Suite::name).toList(), 4),
                    "give the path of one of them");
        }
        SuiteSelection.checkTimeFactors(suites, session.languages());
        return suites.get(0);
    }

    /** A candidate is never its own reference.  */
    private Source chooseReference() {
        AcceptedSources accepted = new AcceptedSources(suite);
        List<Source> named = request.reference().sources(invocation.absoluteDirectory());
        if (!named.isEmpty()) {
            if (!Files.isReadable(named.get(0).path())) {
                throw new InputException(
                        "--reference",
                        request.reference().programs().get(0).text() + " cannot be read",
                        "check the path");
            }
            return accepted.named(named.get(0));
        }
        List<Path> candidates = request.candidates().paths().stream()
                .map(path -> FileTrees.real(invocation.resolve(path)))
                .toList();
        return accepted.forNewInputs(accepted.all()).stream()
                .filter(source -> !candidates.contains(FileTrees.real(source.path())))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        suite.name(),
                        "it has no accepted solution, other than a candidate, to be the reference",
                        "name one with --reference, or " + suite.advice().addAcceptedSolution()));
    }

    private Results results() throws IOException {
        Path directory = request.search().saveDirectory();

        List<Source> sources = new ArrayList<>();
        request.candidates().sources(invocation.absoluteDirectory()).forEach(source -> sources.add(source.in(suite)));
        sources.add(reference);
        MissingLimits limits =
                new MissingLimits(List.of(suite), request.suites(), request.candidates(), invocation, session);
        List<Source> hidden = limits.sources();
        if (!hidden.isEmpty()) {
            // A validation has probably timed the same solutions.
            session.openStore(null);
        }
        hidden.addAll(sources);
        BatchResults results = new BatchResults(false).addFindings(session.checkMachine(true));
        ProgramMaker builder = session.builder(List.of(suite), hidden);
        parallel.build("Building", builder, sources);
        results.addFindings(limits.infer(builder, parallel));
        suite = limits.limit(suite);
        CaseJudge judge = CaseJudge.of(suite, builder, session.worker(0));
        if (!request.suites().paths().isEmpty()) {
            results.addSuite(suite, judge, List.of());
        }
        List<Counterexample> found = List.of();
        Finding obstacle = judge.obstacle().orElse(null);
        if (obstacle != null) {
            results.addFinding(obstacle.withSeverity(Finding.Severity.ERROR));
        } else if (!session.runners().isCancelled()) {
            CaseSaver saver = directory == null ? null : new CaseSaver(directory, suite, judge, session);
            List<StressRun.Candidate> programs =
                    sources.stream().map(source -> built(source, builder)).toList();
            found = search(programs, Inputs.of(suite, request.search(), builder, session), judge, saver, results);
        }
        return results.build(RunKind.STRESS.command(), !session.runners().isCancelled(), session.environment())
                .withCounterexamples(found);
    }

    private StressRun.Candidate built(Source source, ProgramMaker builder) {
        Build build = builder.build(source, session.worker(0));
        if (build instanceof Build.Failed failed) {
            throw new InputException(
                    source.name(),
                    (source.equals(reference) ? "the reference" : "the candidate") + " cannot run: " + failed.message(),
                    failed.verdict() == Verdict.SKIPPED
                            ? "install its language, or name another program"
                            : "make it compile, or name another program");
        }
        return new StressRun.Candidate(source.name(), ((Build.Ready) build).program());
    }

    /** The last of the programs is the reference. */
    private List<Counterexample> search(
            List<StressRun.Candidate> programs,
            Inputs inputs,
            CaseJudge caseJudge,
            @Nullable CaseSaver saver,
            BatchResults results)
            throws IOException {
        int last = programs.size() - 1;
        ReferenceJudge judge =
                new ReferenceJudge(suite, caseJudge, programs.get(last).program(), inputs.caseConfig());
        Duration budget = request.search().budget();
        Deadline deadline = session.deadlineAfter(budget);
        StressRun run = new StressRun(
                session, suite.name(), inputs, judge, reference.name(), programs.subList(0, last), deadline);
        progress.begin("Searching", budget.toSeconds());
        AtomicLong shownSeconds = new AtomicLong();
        List<StressRun.Found> failures = run.search(parallel, () -> {
            while (shownSeconds.get() < budget.minusNanos(deadline.nanosLeft()).toSeconds()) {
                shownSeconds.incrementAndGet();
                progress.advance(Text.count(run.tried(), "input"), false);
            }
        });
        results.addFindings(run.findings());
        progress.begin("Shrinking", failures.size());
        List<Counterexample> found = new ArrayList<>();
        for (StressRun.Found one : failures) {

            Program program = one.candidate().program();
            Failure shrunk = new Shrinker(
                            inputs,
                            judge,
                            program,
                            judge.launchOf(program),
                            session.worker(0),
                            deadline.atLeast(LEAST_SHRINKING))
                    .shrink(one.failure());
            found.add(describe(
                    one, shrunk, saver == null ? null : saver.save("stress", shrunk.trial(), session.worker(0))));
            progress.advance(one.candidate().name(), true);
        }
        return found;
    }

    private Counterexample describe(StressRun.Found first, Failure shrunk, @Nullable Path saved) throws IOException {
        TestCase test = shrunk.trial().test();
        Stderr stderr = shrunk.run().outcome().stderr();
        return new Counterexample(
                suite.name(),
                first.candidate().name(),
                shrunk.verdict(),
                Failure.startOf(ByteSource.of(test.input())),
                Failure.startOf(ByteSource.of(test.answer())),
                shrunk.output(),
                shrunk.run().message(),
                stderr.isEmpty() ? null : stderr.end(KEPT_STDERR),
                reference.name(),
                first.failure().trial().input().origin(),
                Files.size(test.input()),
                Files.size(first.failure().trial().input().file()),
                saved == null ? null : saved.toString(),
                invocation.launcher().command() + " stress --seed="
                        + request.search().seed() + " " + Shell.join(request.rerunWords()));
    }
}
