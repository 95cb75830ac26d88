package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.Duet;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Rounds;
import dev.assay.grader.timing.Thresholds;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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
        BenchPlan plan = plan(true, new Budget(null, runs), schedule, thresholds);
        return compare(pair(plan, waiting(oldScript), waiting(newScript)), plan.budget(), withDuet);
    }

    private static List<Comparison> compare(SuitePair suitePair, Budget budget, boolean withDuet) {
        CasePair casePair = suitePair.casePairs.get(0);
        casePair.old.runAlone(false);
        casePair.now.runAlone(false);
        casePair.probe(true);
        try (Duet duet = withDuet ? new Duet(0) : null) {
            suitePair.start(duet);
            return suitePair.conclude(Rounds.run(budget, suitePair.casePairs), finding -> {});
        }
    }

    /** The times of a run, given its number and whether it is in a duet. */
    private interface Script {
        Outcome.Usage usage(int run, boolean inDuet);
    }

    private static Outcome.Usage usage(long cpuMillis, long wallMillis) {
        return new Outcome.Usage(cpuMillis * 1_000_000, wallMillis * 1_000_000, 1 << 20, 0, 0, 0);
    }

    private static Script waiting(IntUnaryOperator wallMillis) {
        return (run, inDuet) -> usage(100, wallMillis.applyAsInt(run));
    }

    private static BenchPlan plan(boolean bare, Budget budget, PairingMode schedule, Thresholds thresholds) {
        Suite suite = BenchPlan.noSuite(Settings.NONE, Path.of("").toAbsolutePath());
        return new BenchPlan(List.of(suite), List.of(), Map.of(), bare, true, budget, schedule, thresholds, false);
    }

    private static SuitePair pair(BenchPlan plan, Script oldScript, Script newScript) {
        TimedProgram old = timedProgram(plan, "old", oldScript);
        TimedProgram now = timedProgram(plan, "new", newScript);
        return new SuitePair(plan, new BenchPlan.Match(old.job, now.job, false), old, now, ProgramMetrics.ALL);
    }

    /** As a harness, it reports one benchmark with the times of the whole run. */
    @SuppressWarnings("NullAway") // Nothing is built or run.
    private static TimedProgram timedProgram(BenchPlan plan, String name, Script script) {
        Suite suite = plan.suites().get(0);
        Path here = Path.of("").toAbsolutePath();
        GradingJob job = GradingJob.of(suite, Source.command(name, "true", here), null, null);
        Build build = new ProgramMaker(null, null, null, null, null, System.getenv()).build(job.source(), null);
        Program program = ((Build.Ready) build).program();
        TimedProgram timedProgram = new TimedProgram(job, build, CaseJudge.of(suite, null, null), plan, null, () -> {});
        AtomicInteger runs = new AtomicInteger();
        timedProgram.samplers.set(
                0,
                new CaseSampler(
                        job, suite.cases().get(0), program.launch(Limits.NONE), () -> {}, null, (worker, launch) -> {
                            Outcome.Usage usage =
                                    script.usage(runs.incrementAndGet(), launch.core() != Launch.ANY_CORE);
                            String report = """
                                    {"context": {}, "benchmarks": [{"name": "A", "real_time": %d, "cpu_time": %d}]}
                                    """.formatted(usage.wallNanos(), usage.cpuNanos());
                            ByteSource printed = ByteSource.of(report.getBytes(StandardCharsets.UTF_8));
                            Outcome outcome = new Outcome(
                                    StopReason.ENDED,
                                    0,
                                    0,
                                    usage,
                                    printed,
                                    Outcome.without(StopReason.ENDED, "").stderr(),
                                    "",
                                    0);
                            return JudgedRun.of(usage.wallNanos() == 0 ? Verdict.RTE : Verdict.AC, null, outcome);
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

    private static List<Comparison> compareHarnesses(Script newScript, int runs, Path directory) {
        BenchPlan plan = plan(true, new Budget(null, runs), PairingMode.AUTO, ALL);
        SuitePair programs = pair(plan, waiting(STEADY), newScript);
        Harness old = new Harness(
                requireNonNull(programs.old), directory.resolve("old"), (name, metric) -> OptionalDouble.of(0.05));
        Harness now = new Harness(
                requireNonNull(programs.now), directory.resolve("new"), (name, metric) -> OptionalDouble.of(0.05));
        old.runAlone(false);
        now.runAlone(false);
        HarnessPair pair = new HarnessPair(programs.sides(old, now, key -> programs.totalId()), programs, old, now);
        try (Duet duet = new Duet(0)) {
            pair.start(duet);
            return pair.conclude(Rounds.run(plan.budget(), List.of(pair)), finding -> {});
        }
    }

    @Test
    void aHarnessThatSleepsInSomeRunsLeavesTheDuet(@TempDir Path directory) {
        assertThat(compareHarnesses(waiting(STEADY), 12, directory))
                .extracting(Comparison::metric, Comparison::schedule, Comparison::status)
                .containsExactly(tuple("cpu", "duet", Status.UNCHANGED));

        assertThat(compareHarnesses(waiting(run -> run % 4 == 0 ? 600 : 100), 100, directory))
                .extracting(Comparison::metric, Comparison::schedule, Comparison::status)
                .contains(tuple("wall", "interleaved", Status.REGRESSION));
    }

    @Test
    void aSlowdownThatOnlySoloRunsShowFailsAHarnessAndATotal(@TempDir Path directory) {
        Script slowAlone = (run, inDuet) -> inDuet ? usage(100, 100) : usage(130, 130);
        BenchPlan plan = plan(false, new Budget(null, 12), PairingMode.AUTO, ALL);

        assertThat(compareHarnesses(slowAlone, 12, directory))
                .extracting(Comparison::metric, Comparison::status, Comparison::gotWorse)
                .containsExactly(tuple("cpu", Status.INCONCLUSIVE, true));
        assertThat(compare(pair(plan, waiting(STEADY), slowAlone), plan.budget(), true))
                .filteredOn(row -> row.metric().equals("cpu"))
                .extracting(Comparison::caseName, Comparison::status, Comparison::gotWorse)
                .containsExactly(tuple("run", Status.INCONCLUSIVE, true), tuple(null, Status.INCONCLUSIVE, true));
    }

    @Test
    void aResumedTotalCountsEachEarlierPairOnce() {
        List<Comparison> rows = List.of();
        for (int pairs : List.of(5, 8, 11)) {
            BenchPlan plan = plan(false, Rounds.nextStep(rows), PairingMode.INTERLEAVED, ALL);
            rows = compare(pair(plan, waiting(STEADY), waiting(run -> 150)), plan.budget(), false);

            assertThat(rows)
                    .filteredOn(row -> row.metric().equals("wall"))
                    .extracting(Comparison::caseName, Comparison::pairs, Comparison::status)
                    .containsExactly(tuple("run", pairs, Status.REGRESSION), tuple(null, pairs, Status.REGRESSION));
        }
    }

    private static List<Comparison> resume(List<Comparison> earlier, IntUnaryOperator newScript, boolean bare) {
        BenchPlan plan = plan(bare, new Budget(null, 8).withEarlier(earlier), PairingMode.AUTO, ALL);
        return compare(pair(plan, waiting(STEADY), waiting(newScript)), plan.budget(), true);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aResumedRunNeverPoolsADuetWithInterleavedPairs(boolean bare) {
        List<Comparison> duet = resume(resume(List.of(), STEADY, bare), STEADY, bare);
        List<Comparison> left = resume(duet, run -> 150, bare);
        List<Comparison> stayed = resume(left, STEADY, bare);

        assertThat(duet).extracting(Comparison::schedule, Comparison::pairs).containsOnly(tuple("duet", 16));
        assertThat(left).extracting(Comparison::schedule, Comparison::pairs).containsOnly(tuple("interleaved", 8));
        assertThat(stayed).extracting(Comparison::schedule, Comparison::pairs).containsOnly(tuple("interleaved", 16));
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
