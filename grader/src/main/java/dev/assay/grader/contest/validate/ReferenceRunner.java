package dev.assay.grader.contest.validate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.scoring.ExpectationTracker;
import dev.assay.grader.model.scoring.TimeLimitAnalysis;
import dev.assay.grader.run.batch.BatchResults;
import dev.assay.grader.run.batch.BatchRunner;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.run.batch.ValidationShare;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the reference solutions of suites, and infers a time limit where a package states none. */
final class ReferenceRunner {
    /** The limit for one case while the real time limit is being inferred. */
    private static final Duration INFERENCE_LIMIT = Duration.ofSeconds(30);

    private final BatchRunner batch;
    private final ValidateRun.Options options;
    private final Map<String, CaseJudge> caseJudges;
    private final Map<String, Map<String, BatchResults.Solution>> rows = new HashMap<>();
    private final Map<String, Suite> inferred = new HashMap<>();

    ReferenceRunner(BatchRunner batch, ValidateRun.Options options, Map<String, CaseJudge> caseJudges) {
        this.batch = batch;
        this.options = options;
        this.caseJudges = caseJudges;
    }

    static Validation.TimeRule timeRule(Suite suite) {
        return requireNonNullElse(suite.config().timeRule(), Validation.TimeRule.USUAL);
    }

    /** The suite under the limit that was inferred for it, if one was. */
    Optional<Suite> inferred(Suite suite) {
        return Optional.ofNullable(inferred.get(suite.name()));
    }

    /** In the order of the suite's reference solutions. */
    List<BatchResults.Solution> rowsOf(Suite suite) {
        Map<String, BatchResults.Solution> own = rows.getOrDefault(suite.name(), Map.of());
        return suite.referenceSolutions().stream()
                .map(reference -> own.get(reference.name()))
                .filter(Objects::nonNull)
                .toList();
    }

    void run(List<Suite> suites, ValidationShare share) throws IOException {
        infer(suites, share);
        List<ReferenceRun> runs = new ArrayList<>();
        for (Suite suite : suites) {
            for (ReferenceSolution reference :
                    suite.cases().isEmpty() ? List.<ReferenceSolution>of() : suite.referenceSolutions()) {
                if (share.runs(suite, reference)
                        && !rows.getOrDefault(suite.name(), Map.of()).containsKey(reference.name())) {
                    double extension = reference.expectation().gives(Expectation.Bound.UPPER)
                            ? timeRule(suite).margin()
                            : 1;
                    runs.add(new ReferenceRun(inferred(suite).orElse(suite), reference, extension));
                }
            }
        }
        List<BatchRunner.Judged> judged = run(runs, false);
        for (int i = 0; i < runs.size(); i++) {
            ReferenceRun run = runs.get(i);
            keep(run.suite(), run.reference(), judged.get(i), run.extension());
        }
    }

    /**
     * The solutions that must finish in time run first, and their times give the limit. One that ran on every case is
     * not run again.
     */
    void infer(List<Suite> suites, ValidationShare share) throws IOException {
        List<ReferenceRun> runs = new ArrayList<>();
        for (Suite suite : suites) {
            for (ReferenceSolution reference :
                    suite.infersTimeLimit() ? suite.referenceSolutions() : List.<ReferenceSolution>of()) {
                if (share.runs(suite, reference) && reference.expectation().gives(Expectation.Bound.LOWER)) {
                    runs.add(new ReferenceRun(withLimit(suite, INFERENCE_LIMIT), reference, 1));
                }
            }
        }
        List<BatchRunner.Judged> judged = runs.isEmpty() ? List.of() : run(runs, true);
        Map<String, Double> slowest = new HashMap<>();
        for (int i = 0; i < runs.size(); i++) {
            Suite suite = runs.get(i).suite();
            double factor = judged.get(i).planned().timeLimitSeconds() / Units.seconds(INFERENCE_LIMIT);
            TimeLimitAnalysis.slowestRight(
                            runs.get(i).reference().expectation(), judged.get(i).results(), factor)
                    .ifPresent(run -> slowest.merge(suite.name(), run.seconds(), Math::max));
        }
        for (int i = 0; i < runs.size(); i++) {
            Suite suite = runs.get(i).suite();
            Double seconds = slowest.get(suite.name());
            if (seconds != null) {
                double limit = TimeLimitAnalysis.limitFor(seconds, timeRule(suite));
                Suite limited = inferred.computeIfAbsent(
                        suite.name(), name -> withLimit(suite, Duration.ofMillis(Math.round(limit * 1000))));
                if (judged.get(i).job().share() == null) {
                    keep(limited, runs.get(i).reference(), judged.get(i), Units.seconds(INFERENCE_LIMIT) / limit);
                }
            }
        }
    }

    private static Suite withLimit(Suite suite, Duration limit) {
        return suite.withSettings(suite.settings().with(Setting.TIME_LIMIT, limit));
    }

    private List<BatchRunner.Judged> run(List<ReferenceRun> runs, boolean onlyBoundingCases) throws IOException {
        List<GradingJob> jobs = new ArrayList<>();
        for (ReferenceRun run : runs) {
            GradingJob job = run.job(options.rerun().apply(run.suite(), run.reference()), options.fullMatrix());
            BitSet bounding = onlyBoundingCases ? boundingCases(run) : null;
            jobs.add(bounding == null ? job : job.withShare(bounding));
        }
        Map<Suite, CaseJudge> underLimits = Collections.synchronizedMap(new IdentityHashMap<>());
        Function<Suite, CaseJudge> judges = suite -> underLimits.computeIfAbsent(
                suite, own -> requireNonNull(caseJudges.get(own.name())).under(own));
        List<BatchRunner.Judged> judged = new ArrayList<>(batch.run(jobs, judges));
        List<Integer> doubtful = IntStream.range(0, runs.size())
                .filter(i -> !onlyBoundingCases
                        && runs.get(i).lacksFailure(judged.get(i).results()))
                .boxed()
                .toList();
        if (!doubtful.isEmpty()) {
            List<BatchRunner.Judged> again = batch.run(
                    doubtful.stream()
                            .map(i -> runs.get(i)
                                    .job(jobs.get(i).rerun(), options.fullMatrix())
                                    .withReuse(null))
                            .toList(),
                    judges);
            IntStream.range(0, again.size()).forEach(i -> judged.set(doubtful.get(i), again.get(i)));
        }
        return judged;
    }

    /** The cases that the solution must finish in time; null if that is all of them. */
    private static @Nullable BitSet boundingCases(ReferenceRun run) {
        List<TestCase> cases = run.suite().cases();
        BitSet bounding = new BitSet();
        for (ExpectationTracker tracker :
                TimeLimitAnalysis.trackers(run.reference().expectation(), Expectation.Bound.LOWER)) {
            IntStream.range(0, cases.size())
                    .filter(i -> tracker.covers(cases.get(i).name()))
                    .forEach(bounding::set);
        }
        return bounding.cardinality() == cases.size() ? null : bounding;
    }

    private void keep(Suite suite, ReferenceSolution reference, BatchRunner.Judged judged, double extension) {
        SolutionResult ran = judged.planned();
        double limit = ReferenceRun.realLimit(ran.timeLimitSeconds(), extension);
        SolutionResult planned = SolutionResult.planned(
                        ran.suite(),
                        ran.solution(),
                        ran.language(),
                        limit,
                        ran.message(),
                        options.rerun().apply(suite, reference))
                .withBlockedBy(ran.blockedBy())
                .expecting(
                        new Expectation(
                                reference.expect(),
                                reference.expectation().rules(),
                                suite.root().relativize(reference.path()).toString()),
                        limit,
                        null);
        Map<String, Double> factors = new HashMap<>();
        suite.cases()
                .forEach(test ->
                        factors.put(test.name(), test.caseConfig().limits().scale(1)));
        List<CaseResult> results = judged.results().stream()
                .map(result -> ReferenceRun.underLimit(
                        result, limit * factors.getOrDefault(result.caseName(), 1.0), extension))
                .toList();
        rows.computeIfAbsent(suite.name(), name -> new HashMap<>())
                .put(reference.name(), new BatchResults.Solution(planned, results));
    }
}
