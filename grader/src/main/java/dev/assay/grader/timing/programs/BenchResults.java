package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.run.batch.BatchResults;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.ScheduleSummary;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns what was measured into the results model. */
final class BenchResults {
    private final BenchPlan plan;
    private final Map<String, CaseJudge> caseJudges;
    private final List<TimedProgram> timedPrograms;
    private final List<SuitePair> suitePairs;
    private final BatchResults builder;

    BenchResults(
            BenchPlan plan,
            Map<String, CaseJudge> caseJudges,
            List<TimedProgram> timedPrograms,
            List<SuitePair> suitePairs) {
        this.plan = plan;
        this.builder = new BatchResults(plan.withInputs());
        this.caseJudges = caseJudges;
        this.timedPrograms = timedPrograms;
        this.suitePairs = suitePairs;
    }

    Results results(
            Environment environment,
            boolean complete,
            List<Finding> known,
            List<Metric> metrics,
            List<Comparison> concluded,
            List<Measurement> reported) {
        builder.addFindings(known);
        plan.suites().forEach(this::addVerdicts);
        List<Measurement> measurements = new ArrayList<>(reported);
        for (TimedProgram timedProgram : timedPrograms) {
            measurements.addAll(timedProgram.measurements(plan, metrics));
        }
        return builder.build(RunKind.BENCH.command(), complete, withMethod(environment), concluded, measurements);
    }

    /** Without a suite, only failures get rows. An old version's failure gets a warning, unless the case is new. */
    private void addVerdicts(Suite suite) {
        List<BatchResults.Solution> judged = new ArrayList<>();
        for (TimedProgram timedProgram : timedPrograms) {
            if (!timedProgram.job.suite().name().equals(suite.name())) {
                continue;
            }
            Optional<BenchPlan.Match> asOldVersion = matchOfOldVersion(timedProgram.job);
            if (asOldVersion.isPresent()) {
                warnOfFailure(timedProgram, asOldVersion.get().addedCases());
            } else if (!plan.bare() || timedProgram.hasFailed()) {
                judged.add(new BatchResults.Solution(timedProgram.planned(), timedProgram.results()));
            }
        }
        CaseJudge caseJudge = requireNonNull(caseJudges.get(suite.name()));
        if (plan.bare()) {
            builder.addSolutionsOnly(suite, caseJudge, judged);
        } else {
            builder.addSuite(suite, caseJudge, judged);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Comparing jobs would compare all their cases.
    private Optional<BenchPlan.Match> matchOfOldVersion(GradingJob job) {
        return plan.matches().stream()
                .filter(match -> plan.versions() && match.baseline() == job)
                .findFirst();
    }

    private void warnOfFailure(TimedProgram timedProgram, Set<String> addedCases) {
        List<CaseResult> failed = timedProgram.results().stream()
                .filter(row -> row.verdict().isFailure() && !addedCases.contains(row.caseName()))
                .toList();
        if (!failed.isEmpty()) {
            CaseResult first = failed.get(0);
            builder.addFinding(Finding.warning(
                    FindingCode.BASELINE_FAILED,
                    plan.bare() ? null : first.suite(),
                    null,
                    first.solution() + " failed on " + Text.count(failed.size(), "case")
                            + ", so a slowdown cannot be detected there; " + first.caseName() + " got "
                            + first.verdict()
                            + ": " + first.message(),
                    "if the base lacks a data file, give it with --share PATH"));
        }
    }

    /** Says which schedule was used and why, and which exit codes were ignored. */
    private Environment withMethod(Environment environment) {
        ScheduleSummary summary = new ScheduleSummary(plan.schedule(), "case");
        Set<String> hidden = new LinkedHashSet<>();
        for (SuitePair suitePair : suitePairs) {
            for (CasePair casePair : suitePair.casePairs) {
                casePair.addTo(summary, "both sides are single-threaded and CPU-bound");
                if (!casePair.hasFailed()) {
                    Optional.ofNullable(casePair.isDuet() ? casePair.objection() : null)
                            .ifPresent(hidden::add);
                }
            }
        }
        if (!hidden.isEmpty()) {
            builder.addFinding(ScheduleSummary.unsuitableDuet(
                    "a duet compares CPU time only, so wall time comes from a few solo runs: " + Text.some(hidden, 3)));
        }
        List<String> ignored = timedPrograms.stream()
                .filter(one -> one.variant.ignoresFailure() && !one.hasFailed())
                .flatMap(one -> one.samplers.stream())
                .filter(sampler -> sampler.statuses().stream().anyMatch(status -> status != 0))
                .map(sampler -> sampler.job.source().name() + " " + sampler.statuses())
                .toList();
        return summary.addTo(
                ignored.isEmpty() ? environment : environment.withMethod("ignored exit codes", Text.some(ignored, 10)));
    }
}
