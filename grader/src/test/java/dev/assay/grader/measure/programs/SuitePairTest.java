package dev.assay.grader.measure.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.measure.Budget;
import dev.assay.grader.measure.Duet;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.Rounds;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two versions of a command whose runs are made up, so that no clock decides. */
class SuitePairTest {
    private static final Thresholds ALL = (name, metric) -> OptionalDouble.of(0.05);
    private static final Thresholds NO_CPU =
            (name, metric) -> metric.equals("cpu") ? OptionalDouble.empty() : OptionalDouble.of(0.05);

    /** A version's script maps the number of a run to its wall time in milliseconds, or to 0 for a crash. */
    private static final IntUnaryOperator STEADY = run -> 100;

    /** The warm-up and the probe are runs 1 and 2, and the first duet is run 3. */
    private static List<Comparison> compare(
            IntUnaryOperator oldScript, IntUnaryOperator newScript, Thresholds thresholds, boolean withDuet) {
        return compare(oldScript, newScript, thresholds, withDuet, PairingMode.AUTO, 12);
    }

    private static List<Comparison> compare(
            IntUnaryOperator oldScript,
            IntUnaryOperator newScript,
            Thresholds thresholds,
            boolean withDuet,
            PairingMode schedule,
            int runs) {
        Suite suite = BenchPlan.noSuite(Settings.NONE, Path.of("").toAbsolutePath());
        Budget budget = new Budget(null, runs);
        BenchPlan plan =
                new BenchPlan(List.of(suite), List.of(), Map.of(), true, true, budget, schedule, thresholds, false);
        TimedProgram old = timedProgram(plan, "old", oldScript);
        TimedProgram now = timedProgram(plan, "new", newScript);
        BenchPlan.Match match = new BenchPlan.Match(old.job, now.job, false);
        SuitePair suitePair = new SuitePair(plan, match, old, now, ProgramMetrics.ALL);
        CasePair casePair = suitePair.casePairs.get(0);
        casePair.old.runAlone(false);
        casePair.now.runAlone(false);
        casePair.probe(true);
        try (Duet duet = withDuet ? new Duet(0) : null) {
            suitePair.start(duet);
            return suitePair.conclude(Rounds.run(budget, suitePair.casePairs), finding -> {});
        }
    }

    @SuppressWarnings("NullAway") // Nothing is built or run.
    private static TimedProgram timedProgram(BenchPlan plan, String name, IntUnaryOperator script) {
        Suite suite = plan.suites().get(0);
        Path here = Path.of("").toAbsolutePath();
        GradingJob job = GradingJob.of(suite, Source.command(name, "true", here), null, null);
        Build build = new ProgramBuilder(null, null, null, null, null, System.getenv()).build(job.source(), null);
        Program program = ((Build.Ready) build).program();
        TimedProgram timedProgram = new TimedProgram(job, build, CaseJudge.of(suite, null, null), plan, null, () -> {});
        AtomicInteger runs = new AtomicInteger();
        timedProgram.samplers.set(
                0,
                new CaseSampler(
                        job, suite.cases().get(0), program.launch(Limits.NONE), () -> {}, null, (worker, launch) -> {
                            long wall = script.applyAsInt(runs.incrementAndGet()) * 1_000_000L;
                            Outcome blank = Outcome.without(StopReason.ENDED, "");
                            Outcome.Usage usage = new Outcome.Usage(100_000_000, wall, 1 << 20, 0, 0, 0);
                            Outcome outcome =
                                    new Outcome(StopReason.ENDED, 0, 0, usage, blank.output(), blank.stderr(), "", 0);
                            return JudgedRun.of(wall == 0 ? Verdict.RTE : Verdict.AC, null, outcome);
                        }));
        return timedProgram;
    }

    @Test
    void aDuetEndsWhenASoloRunShowsTheSleepThatNoiseHadHidden() {
        assertThat(compare(STEADY, STEADY, ALL, true))
                .extracting(Comparison::metric, Comparison::schedule)
                .containsExactly(tuple("cpu", "duet"), tuple("memory", "duet"));

        assertThat(compare(run -> run <= 2 ? 115 : 100, run -> 115, ALL, true))
                .extracting(Comparison::metric, Comparison::schedule, Comparison::status)
                .contains(
                        tuple("cpu", "interleaved", Status.UNCHANGED), tuple("wall", "interleaved", Status.REGRESSION));
    }

    @ParameterizedTest
    @CsvSource({"3", "4", "7"})
    void aSleepInOnlySomeRunsEndsTheDuetAndIsFound(int every) {
        assertThat(compare(STEADY, run -> run % every == 0 ? 600 : 100, ALL, true, PairingMode.AUTO, 100))
                .extracting(Comparison::metric, Comparison::status)
                .contains(tuple("wall", Status.REGRESSION));
    }

    @Test
    void aDuetThatWasAskedForStillShowsASleep() {
        assertThat(compare(STEADY, run -> 150, ALL, true, PairingMode.DUET, 12))
                .extracting(Comparison::metric, Comparison::schedule, Comparison::status)
                .contains(tuple("cpu", "duet", Status.UNCHANGED), tuple("wall", "interleaved", Status.REGRESSION));
    }

    @Test
    void wallTimeIsComparedWhereCpuTimeIsIgnored() {
        assertThat(compare(STEADY, STEADY, NO_CPU, true))
                .extracting(Comparison::metric)
                .containsExactly("wall", "memory");
    }

    @Test
    void ignoringOneMetricHidesNoFailure() {
        assertThat(compare(STEADY, run -> 0, NO_CPU, true))
                .extracting(Comparison::status)
                .containsExactly(Status.MISSING);
    }

    @ParameterizedTest
    @CsvSource({"1, true, NEW", "3, false, INCONCLUSIVE", "3, true, MISSING"})
    void aCaseIsNewOnlyIfTheBaseNeverPassedIt(int crashingRun, boolean withDuet, Status status) {
        assertThat(compare(run -> run == crashingRun ? 0 : 100, STEADY, ALL, withDuet))
                .extracting(Comparison::status)
                .containsExactly(status);
    }
}
