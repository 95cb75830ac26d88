package dev.assay.grader.bench;

import dev.assay.grader.batch.Entry;
import dev.assay.grader.judge.Endings;
import dev.assay.grader.judge.Judgement;
import dev.assay.grader.judge.Referee;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Language;
import dev.assay.grader.program.Program;
import dev.assay.grader.results.CaseResult;
import dev.assay.grader.results.Measurement;
import dev.assay.grader.results.SolutionResult;
import dev.assay.grader.results.Verdict;
import dev.assay.grader.stats.Level;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.TestCase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One program on one suite: its build, and a {@link Trial} for each case. */
final class Entrant {
    private static final int DETAILED_FAILURES = 50;

    final Entry entry;
    final List<Trial> trials = new ArrayList<>();
    private final Build build;
    private final @Nullable Language language;
    private final Limits limits;

    /** Without a suite, only the limits that were given apply. */
    Entrant(Entry entry, Build build, Referee referee, boolean bare, Worker worker) {
        this.entry = entry;
        this.build = build;
        this.language =
                build instanceof Build.Ready ready ? ready.program().language() : ((Build.Failed) build).language();
        Limits usual = referee.limits(language);
        Settings settings = entry.suite().settings();
        this.limits = !bare
                ? usual
                : Limits.of(
                        Duration.ofNanos(settings.get(Setting.TIME_LIMIT).isPresent() ? usual.cpuNanos() : 0),
                        settings.get(Setting.MEMORY_LIMIT).orElse(0L),
                        settings.get(Setting.OUTPUT_LIMIT).orElse(0L));
        if (build instanceof Build.Ready ready) {
            Program program = ready.program();
            Launch alone = program.launch(limits);
            for (TestCase test : entry.suite().cases()) {
                trials.add(new Trial(
                        entry,
                        test,
                        alone,
                        launch -> bare
                                ? judgeEnding(worker.run(launch), launch, program)
                                : referee.judge(worker, program, launch, test)));
            }
        }
    }

    private static Judgement judgeEnding(Outcome outcome, Launch launch, Program program) {
        return Endings.judge(outcome, launch.limits(), program)
                .orElse(new Judgement(Verdict.AC, null, null, outcome, null, null));
    }

    boolean isBuilt() {
        return build instanceof Build.Ready;
    }

    boolean hasFailed() {
        return !isBuilt() || trials.stream().anyMatch(Trial::hasFailed);
    }

    /** A row for each case that has run. */
    List<CaseResult> results() {
        List<CaseResult> results = new ArrayList<>();
        if (build instanceof Build.Failed failed) {
            for (TestCase test : entry.suite().cases()) {
                results.add(CaseResult.notRun(
                        entry.suite().name(), entry.source().name(), test.name(), failed.verdict(), failed.headline()));
            }
        }
        int details = 0;
        for (Trial trial : trials) {
            CaseResult result = trial.result();
            if (result != null) {
                results.add(result.detail() != null && ++details > DETAILED_FAILURES ? result.withoutDetail() : result);
            }
        }
        return results;
    }

    SolutionResult planned(boolean bare) {
        return SolutionResult.planned(
                entry.suite().name(),
                entry.source().name(),
                language == null ? null : language.id(),
                (double) limits.cpuNanos() / 1e9,
                build instanceof Build.Failed failed ? failed.message() : null,
                bare ? null : entry.rerun());
    }

    /** Each case that passed, then the total if they all did. */
    List<Measurement> measurements(Plan plan, List<Metric> metrics) {
        List<Measurement> measurements = new ArrayList<>();
        List<Trial> timed = trials.stream()
                .filter(trial -> !trial.hasFailed() && trial.soloRuns() > 0)
                .toList();
        for (Trial trial : timed) {
            for (Metric metric : metrics) {
                double[] samples = trial.samples(metric);
                measurements.add(measurement(plan, trial.test, metric, Level.of(samples), samples));
            }
        }
        if (!plan.bare() && !timed.isEmpty() && timed.size() == trials.size()) {
            for (Metric metric : metrics) {
                measurements.add(total(plan, metric));
            }
        }
        return measurements;
    }

    private Measurement total(Plan plan, Metric metric) {
        double[] totals =
                new double[trials.stream().mapToInt(Trial::soloRuns).min().orElseThrow()];
        List<Level> levels = new ArrayList<>();
        for (Trial trial : trials) {
            double[] samples = trial.samples(metric);
            levels.add(Level.of(samples));
            Arrays.setAll(totals, i -> metric.combine(totals[i], samples[i]));
        }
        Level level =
                metric.adds() ? Level.sum(levels) : Collections.max(levels, Comparator.comparingDouble(Level::value));
        return measurement(plan, null, metric, level, totals);
    }

    private Measurement measurement(Plan plan, @Nullable TestCase test, Metric metric, Level level, double[] samples) {
        return new Measurement(
                plan.name(entry, test),
                plan.bare() ? null : entry.suite().name(),
                plan.bare() || test == null ? null : test.name(),
                Map.of(),
                entry.source().name(),
                metric.label,
                metric.unit,
                level.value(),
                level.low(),
                level.high(),
                Arrays.stream(samples).boxed().toList());
    }
}
