package dev.assay.grader.timing.programs;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.judge.CaseRunner;
import dev.assay.grader.judge.ExitVerdicts;
import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Hotspots;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.MeasurementBuilder;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.timing.profile.ProgramProfiler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One program on one suite: its build, and a {@link CaseSampler} for each case. */
final class TimedProgram {

    final GradingJob job;
    final Variant variant;

    /** Whether it runs without a suite. */
    final boolean bare;

    final List<CaseSampler> samplers = new ArrayList<>();
    private final Build build;
    private final @Nullable Language language;
    private final Limits limits;
    private final CaseJudge caseJudge;
    private final Worker worker;

    /** Without a suite, only the limits that were given apply. */
    TimedProgram(GradingJob job, Build build, CaseJudge caseJudge, BenchPlan plan, Worker worker, Runnable prepare) {
        this.bare = plan.bare();
        this.caseJudge = caseJudge;
        this.worker = worker;
        this.variant = plan.variant(job);
        this.job = job;
        this.build = build;
        this.language =
                build instanceof Build.Ready ready ? ready.program().language() : ((Build.Failed) build).language();
        Limits usual = caseJudge.limits(language);
        Settings settings = job.suite().settings();
        this.limits = !bare
                ? usual
                : Limits.of(
                        Duration.ofNanos(settings.get(Setting.TIME_LIMIT).isPresent() ? usual.cpuNanos() : 0),
                        settings.get(Setting.MEMORY_LIMIT).orElse(0L),
                        settings.get(Setting.OUTPUT_LIMIT).orElse(0L));
        if (build instanceof Build.Ready ready) {
            Program program = ready.program();
            // Without a suite, no output shows that the work was done.
            Launch alone = program.launch(limits).awaitingBackground(bare && !variant.ignoresFailure());
            for (TestCase test : job.suite().cases()) {
                samplers.add(new CaseSampler(
                        job,
                        test,
                        new CaseRunner(caseJudge, program, alone).launchFor(test),
                        prepare,
                        worker,
                        (chosen, launch) -> judge(chosen, launch, test)));
            }
        }
    }

    /** Runs it once. It must be built. */
    JudgedRun judge(Worker worker, Launch launch, TestCase test) {
        Program program = ((Build.Ready) build).program();
        return bare
                ? judgeExit(worker.run(launch), launch, program)
                : new CaseRunner(caseJudge, program, launch).runWithoutRetry(worker, test, launch);
    }

    ProgramProfiler.Side forProfiling(CaseSampler sampler) {
        return new ProgramProfiler.Side(
                job.source().name(),
                language,
                sampler.launch(),
                worker.scratchOf(sampler.launch()),
                Objects.requireNonNullElse(sampler.typical(Metric.CPU), 0.0),
                sampler.statuses(),
                launch -> {
                    sampler.prepare();
                    return judge(worker, launch, sampler.test).outcome();
                });
    }

    private JudgedRun judgeExit(Outcome outcome, Launch launch, Program program) {
        return ExitVerdicts.judge(outcome, launch.limits(), program)
                .filter(failure -> !(variant.ignoresFailure()
                        && failure.verdict() == Verdict.RTE
                        && outcome.stop() == StopReason.ENDED))
                .orElse(JudgedRun.of(Verdict.AC, null, outcome));
    }

    boolean isBuilt() {
        return build instanceof Build.Ready;
    }

    boolean hasFailed() {
        return !isBuilt() || samplers.stream().anyMatch(CaseSampler::hasFailed);
    }

    /** A row for each case that has run. */
    List<CaseResult> results() {
        List<CaseResult> results = new ArrayList<>();
        if (build instanceof Build.Failed failed) {
            for (TestCase test : job.suite().cases()) {
                results.add(CaseResult.notRun(
                        job.suite().name(), job.source().name(), test.name(), failed.verdict(), failed.headline()));
            }
        }
        int details = 0;
        for (CaseSampler sampler : samplers) {
            CaseResult result = sampler.result();
            if (result != null) {
                results.add(
                        result.detail() != null && ++details > CaseResult.Detail.PER_SOLUTION
                                ? result.withoutDetail()
                                : result);
            }
        }
        return results;
    }

    SolutionResult planned() {
        return SolutionResult.planned(
                        job.suite().name(),
                        job.source().name(),
                        language == null ? null : language.id(),
                        (double) limits.cpuNanos() / 1e9,
                        build instanceof Build.Failed failed ? failed.message() : null,
                        bare ? null : job.rerun())
                .withBriefMessage(build instanceof Build.Failed failed ? failed.brief() : null);
    }

    /** Each case that passed, then the total if they all did. */
    List<Measurement> measurements(BenchPlan plan, List<Metric> metrics) {
        List<Measurement> measurements = new ArrayList<>();
        for (CaseSampler sampler : samplers) {
            List<Hotspots> hotspots = sampler.hotspots;
            for (Metric metric : metrics) {
                if (sampler.has(metric)) {
                    double[] samples = sampler.samples(metric);
                    measurements.add(measurement(plan, sampler.test, metric, LocationEstimate.of(samples), samples)
                            .withHotspots(hotspots));
                    hotspots = List.of(); // The first measurement has them for all.
                }
            }
        }
        for (Metric metric : metrics) {
            if (!bare && !samplers.isEmpty() && samplers.stream().allMatch(sampler -> sampler.has(metric))) {
                measurements.add(total(plan, metric));
            }
        }
        return measurements;
    }

    private Measurement total(BenchPlan plan, Metric metric) {
        double[] totals = new double
                [samplers.stream()
                        .mapToInt(sampler -> sampler.samples(metric).length)
                        .min()
                        .orElseThrow()];
        List<LocationEstimate> estimates = new ArrayList<>();
        for (CaseSampler sampler : samplers) {
            double[] samples = sampler.samples(metric);
            estimates.add(LocationEstimate.of(samples));
            Arrays.setAll(totals, i -> metric.combine(totals[i], samples[i]));
        }
        LocationEstimate estimate = metric.isSummed()
                ? LocationEstimate.sum(estimates)
                : Collections.max(estimates, Comparator.comparingDouble(LocationEstimate::value));
        return measurement(plan, null, metric, estimate, totals);
    }

    private Measurement measurement(
            BenchPlan plan, @Nullable TestCase test, Metric metric, LocationEstimate estimate, double[] samples) {
        return MeasurementBuilder.builder()
                .name(plan.name(job, test))
                .suite(plan.bare() ? null : job.suite().name())
                .caseName(plan.bare() || test == null ? null : test.name())
                .params(variant.params())
                .program(plan.program(job))
                .metric(metric.jsonName())
                .unit(metric.unit().symbol())
                .value(estimate.value())
                .low(estimate.low())
                .high(estimate.high())
                .samples(Arrays.stream(samples).boxed().toList())
                .build();
    }
}
