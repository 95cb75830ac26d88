package dev.assay.grader.validate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.batch.BatchRunner;
import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.batch.ResultsBuilder;
import dev.assay.grader.batch.ValidationShare;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.scoring.ExpectationTracker;
import dev.assay.grader.model.scoring.TimeLimitAnalysis;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the example solutions of suites, and infers a time limit where a package states none. */
final class ReferenceRunner {
    /** What a solution that sets the time limit may take on one case. */
    private static final Duration GENEROUS = Duration.ofSeconds(30);

    private final ValidateRun.Means means;
    private final ValidateRun.Options options;
    private final Map<String, CaseJudge> caseJudges;
    private final Map<String, Map<String, ResultsBuilder.Solution>> rows = new HashMap<>();
    private final Map<String, Suite> inferred = new HashMap<>();

    ReferenceRunner(ValidateRun.Means means, ValidateRun.Options options, Map<String, CaseJudge> caseJudges) {
        this.means = means;
        this.options = options;
        this.caseJudges = caseJudges;
    }

    static Validation.TimeRule timeRule(Suite suite) {
        return requireNonNullElse(suite.rules().timeRule(), Validation.TimeRule.USUAL);
    }

    /** The suite under the limit that was inferred for it, if one was. */
    Optional<Suite> inferred(Suite suite) {
        return Optional.ofNullable(inferred.get(suite.name()));
    }

    /** In the order of its examples. */
    List<ResultsBuilder.Solution> rowsOf(Suite suite) {
        Map<String, ResultsBuilder.Solution> own = rows.getOrDefault(suite.name(), Map.of());
        return suite.examples().stream()
                .map(example -> own.get(example.name()))
                .filter(Objects::nonNull)
                .toList();
    }

    void run(List<Suite> suites, ValidationShare share) throws IOException {
        infer(suites, share);
        List<ReferenceRun> trials = new ArrayList<>();
        for (Suite suite : suites) {
            for (ReferenceSolution example :
                    suite.cases().isEmpty() ? List.<ReferenceSolution>of() : suite.examples()) {
                if (share.runs(suite, example)
                        && !rows.getOrDefault(suite.name(), Map.of()).containsKey(example.name())) {
                    double stretch = example.expectation().gives(Expectation.Bound.UPPER)
                            ? timeRule(suite).margin()
                            : 1;
                    trials.add(new ReferenceRun(inferred(suite).orElse(suite), example, stretch));
                }
            }
        }
        List<BatchRunner.Judged> judged = run(trials, false);
        for (int i = 0; i < trials.size(); i++) {
            ReferenceRun trial = trials.get(i);
            keep(trial.suite(), trial.example(), judged.get(i), trial.stretch());
        }
    }

    /** The solutions that bound the limit from below run first. One that ran on every case is not run again. */
    private void infer(List<Suite> suites, ValidationShare share) throws IOException {
        List<ReferenceRun> trials = new ArrayList<>();
        for (Suite suite : suites) {
            for (ReferenceSolution example :
                    ValidationShare.infersLimit(suite) ? suite.examples() : List.<ReferenceSolution>of()) {
                if (share.runs(suite, example) && example.expectation().gives(Expectation.Bound.LOWER)) {
                    trials.add(new ReferenceRun(withLimit(suite, GENEROUS), example, 1));
                }
            }
        }
        List<BatchRunner.Judged> judged = trials.isEmpty() ? List.of() : run(trials, true);
        Map<String, Double> slowest = new HashMap<>();
        for (int i = 0; i < trials.size(); i++) {
            Suite suite = trials.get(i).suite();
            double factor = judged.get(i).planned().timeLimitSeconds() / Units.seconds(GENEROUS);
            TimeLimitAnalysis.slowestRight(
                            trials.get(i).example().expectation(), judged.get(i).results(), factor)
                    .ifPresent(run -> slowest.merge(suite.name(), run.seconds(), Math::max));
        }
        for (int i = 0; i < trials.size(); i++) {
            Suite suite = trials.get(i).suite();
            Double seconds = slowest.get(suite.name());
            if (seconds != null) {
                double limit = TimeLimitAnalysis.limitFor(seconds, timeRule(suite));
                Suite settled = inferred.computeIfAbsent(
                        suite.name(), name -> withLimit(suite, Duration.ofMillis(Math.round(limit * 1000))));
                if (judged.get(i).entry().share() == null) {
                    keep(settled, trials.get(i).example(), judged.get(i), Units.seconds(GENEROUS) / limit);
                }
            }
        }
    }

    private static Suite withLimit(Suite suite, Duration limit) {
        return suite.withSettings(suite.settings().with(Setting.TIME_LIMIT, limit));
    }

    private List<BatchRunner.Judged> run(List<ReferenceRun> trials, boolean onlyBoundingCases) throws IOException {
        List<GradingJob> entries = new ArrayList<>();
        for (ReferenceRun trial : trials) {
            GradingJob entry = trial.entry(options.rerun().apply(trial.suite(), trial.example()), options.fullMatrix());
            BitSet bounding = onlyBoundingCases ? boundingCases(trial) : null;
            entries.add(bounding == null ? entry : entry.withShare(bounding));
        }
        Map<Suite, CaseJudge> underLimits = Collections.synchronizedMap(new IdentityHashMap<>());
        return means.batch()
                .run(
                        entries,
                        suite -> underLimits.computeIfAbsent(
                                suite,
                                own -> requireNonNull(caseJudges.get(own.name()))
                                        .under(own)));
    }

    /** Null for all cases. */
    private static @Nullable BitSet boundingCases(ReferenceRun trial) {
        List<TestCase> cases = trial.suite().cases();
        BitSet bounding = new BitSet();
        for (ExpectationTracker watch :
                TimeLimitAnalysis.watches(trial.example().expectation(), Expectation.Bound.LOWER)) {
            IntStream.range(0, cases.size())
                    .filter(i -> watch.covers(cases.get(i).name()))
                    .forEach(bounding::set);
        }
        return bounding.cardinality() == cases.size() ? null : bounding;
    }

    private void keep(Suite suite, ReferenceSolution example, BatchRunner.Judged judged, double stretch) {
        SolutionResult ran = judged.planned();
        double limit = ReferenceRun.realLimit(ran.timeLimitSeconds(), stretch);
        SolutionResult planned = SolutionResult.planned(
                        ran.suite(),
                        ran.solution(),
                        ran.language(),
                        limit,
                        ran.message(),
                        options.rerun().apply(suite, example))
                .expecting(
                        new Expectation(
                                example.expect(),
                                example.expectation().rules(),
                                suite.root().relativize(example.path()).toString()),
                        limit,
                        null);
        List<CaseResult> results = stretch > 1
                ? judged.results().stream()
                        .map(result -> ReferenceRun.underLimit(result, limit))
                        .toList()
                : judged.results();
        rows.computeIfAbsent(suite.name(), name -> new HashMap<>())
                .put(example.name(), new ResultsBuilder.Solution(planned, results));
    }
}
