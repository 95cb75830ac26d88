package dev.assay.grader.timing.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.grader.model.Unit;
import dev.assay.grader.timing.importers.SampleHistogram;
import dev.assay.grader.timing.jmh.ThreadClock.Times;
import dev.assay.grader.timing.jmh.ThreadClock.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TurnsTest {
    private static final long MS = 1_000_000;
    private static final Iterations PLAN = new Iterations(3, 200 * MS, 1, 3, 200 * MS, 1, false, false);

    private static BenchmarkSpec spec(Trait... traits) {
        return new BenchmarkSpec("p.B.m", "avgt", Map.of(), 1, PLAN, Set.of(traits));
    }

    private static Turn turn(long millis, long operations, long bytes, Times times) {
        Turn.Score score = new Turn.Score(
                TurnProfiler.PRIMARY, "m", new Unit("ms/op"), (double) millis / operations, new SampleHistogram());
        return new Turn(millis * MS, operations, operations, bytes, 0, 0, List.of(score), times);
    }

    private static Turn busy(long millis, long operations) {
        return turn(millis, operations, 0, new Times(millis * MS, 0, 0, 0, 0, 0));
    }

    private static TurnPlan plan(BenchmarkSpec spec, Turn last) {
        return TurnPlan.inLockstep(List.of(new TurnPlan.Side(spec, last)));
    }

    private static ForkResult result(BenchmarkSpec spec, List<Turn> turns, Turn empty) {
        return ForkResult.of(spec, turns, empty, 0, plan(spec, busy(100, 100)), "jvm");
    }

    @Test
    void queueingIsNotTheProgramsTimeButSleepingIs() {
        Turn queued = turn(100, 10, 0, new Times(10 * MS, 95 * MS, 0, 0, 0, 0));
        Turn sleeping = turn(100, 10, 0, new Times(10 * MS, 20 * MS, 0, 0, 0, 0));

        assertThat(queued.ownSeconds(true)).isCloseTo(0.001, within(1e-9));
        assertThat(sleeping.ownSeconds(true)).isCloseTo(0.008, within(1e-9));
    }

    @Test
    void aRareSlowTurnCountsInFull() {
        List<Turn> turns = new ArrayList<>(Collections.nCopies(59, busy(10, 10)));
        turns.add(busy(70, 10));

        assertThat(result(spec(), turns, null).score().value()).isCloseTo(1.1, within(1e-9));
    }

    @Test
    void thePausesOfTurnsThatAreLeftOutStillCount() {
        TurnPlan plan = new TurnPlan(5 * MS, 2, 0, true, false, null, null);
        Turn collecting =
                new Turn(30 * MS, 10, 10, 0, 0, 2000, busy(30, 10).scores(), new Times(30 * MS, 0, 0, 0, 0, 10 * MS));
        TurnSchedule schedule = new TurnSchedule(plan, 1, 1000 * MS);
        for (Turn turn : List.of(collecting, collecting, busy(10, 10), busy(10, 10), busy(10, 10))) {
            schedule.record(List.of(turn));
        }

        ForkResult result = ForkResult.of(spec(), schedule.turnsOf(0), null, schedule.pausesLeftOut(0), plan, "jvm");

        // 1 ms of work in each operation, and 20 ms of pauses in 50 operations.
        assertThat(result.score().value()).isCloseTo(1.4, within(1e-9));
    }

    @Test
    void memoryThatIsFreedAndUsedAgainIsNoGrowth(@TempDir Path process) throws IOException {
        Files.createDirectory(process.resolve("task"));
        ThreadClock clock = new ThreadClock(process.toString(), "p.B.m");
        List<Long> grown = new ArrayList<>();
        for (int resident : new int[] {1000, 5000, 1000, 5100}) {
            Files.writeString(process.resolve("statm"), "90000 " + resident + " 0");
            grown.add(clock.grownPages());
        }

        assertThat(grown).containsExactly(1000L, 4000L, 0L, 100L);
    }

    @Test
    void aShortLapStillHasTheWorkerAndItsPauses(@TempDir Path process) throws IOException {
        ThreadClock clock = new ThreadClock(process.toString(), "p.B.m");
        writeThreads(process, "10 1", "p.B.m-jmh-worke", "VM Thread", "C2 CompilerThre", "GC Thread#0");
        clock.lap();
        clock.limitToWorkerAndPauses();
        writeThreads(process, "30 3", "p.B.m-jmh-worke", "VM Thread", "C2 CompilerThre", "GC Thread#0");

        assertThat(clock.lap()).isEqualTo(new Times(60, 6, 0, 0, 0, 40));
    }

    private static void writeThreads(Path process, String schedstat, String... names) throws IOException {
        for (int id = 0; id < names.length; id++) {
            Path thread = Files.createDirectories(process.resolve("task/" + id));
            Files.writeString(thread.resolve("comm"), names[id] + "\n");
            Files.writeString(thread.resolve("schedstat"), schedstat + " 1\n");
        }
    }

    @Test
    void onACrowdedMachineForksThatNeverWaitRunTheirTurnsAtOnce() {
        Turn queued = turn(100, 50, 0, new Times(50 * MS, 50 * MS, 0, 0, 0, 0));
        Turn queuedAndSleeping = turn(100, 50, 0, new Times(30 * MS, 30 * MS, 0, 0, 0, 0));
        TurnPlan oneByOne = new TurnPlan(5 * MS, 3, 600 * MS, true, false, null, null);

        assertThat(plan(spec(), queued))
                .isEqualTo(new TurnPlan(
                        40 * MS,
                        3,
                        1200 * MS,
                        true,
                        true,
                        null,
                        "both forks ran their turns at once on one core, since the machine was crowded"));
        assertThat(plan(spec(), queuedAndSleeping)).isEqualTo(oneByOne);
        assertThat(plan(spec(), busy(100, 100))).isEqualTo(oneByOne);
    }

    @Test
    void turnsAreLongerWhereShortOnesWouldChangeTheBenchmark() {
        TurnPlan withFixture = plan(spec(Trait.ITERATION_FIXTURE), busy(100, 100));
        TurnPlan threaded = plan(spec(), turn(100, 100, 0, new Times(100 * MS, 0, 90 * MS, 0, 0, 0)));
        TurnPlan slow = plan(spec(), busy(100, 1));
        TurnPlan slowAndWaiting = plan(spec(), turn(100, 1, 0, new Times(MS, 0, 0, 0, 0, 0)));

        assertThat(withFixture.nanos()).isEqualTo(200 * MS);
        assertThat(withFixture.note()).contains("set-up");
        assertThat(threaded.whyNoDuet()).isEqualTo(TurnPlan.THREADED);
        assertThat(threaded.nanos()).isEqualTo(50 * MS);
        assertThat(slow.leastNanos()).isEqualTo(1200 * MS);
        assertThat(slow.together()).isTrue();
        assertThat(slowAndWaiting.together()).isFalse();
    }

    @Test
    void whatAnIterationsSetUpAllocatesIsSubtracted() {
        Times times = new Times(0, 0, 0, 0, 0, 0);
        Turn full = turn(200, 101, 1_000_000 + 101 * 24, times);

        ForkResult result = result(spec(Trait.ITERATION_FIXTURE), List.of(full), turn(2, 1, 1_000_024, times));

        assertThat(result.values().get(ForkResult.ALLOCATION).value()).isEqualTo(24);
    }

    @Test
    void aScoreIsSteadyOnceItStopsFallingAndTheCompilersRest() {
        Turn compiling = turn(100, 100, 0, new Times(100 * MS, 0, 0, 90 * MS, 0, 0));

        assertThat(WarmUp.isSteady(steps(10, 50, 100))).isFalse();
        assertThat(WarmUp.isSteady(steps(10, 100, 60))).isTrue();
        assertThat(WarmUp.isSteady(List.of(busy(100, 100), compiling))).isFalse();
        assertThat(WarmUp.nanosToLastStep(steps(20, 20, 20, 20, 140, 150))).isEqualTo(500 * MS);
    }

    private static List<Turn> steps(long... operations) {
        return LongStream.of(operations).mapToObj(count -> busy(100, count)).toList();
    }

    @Test
    void theJvmsThreadsAreToldFromTheBenchmarks() {
        List<Use> used = List.of(
                new Use("p.B.m-jmh-worke", 100, 50),
                new Use("GC Thread#0", 10, 1),
                new Use("GC Thread#1", 9, 2),
                new Use("C2 CompilerThre", 30, 5),
                new Use("G1 Conc#0", 7, 0),
                new Use("java", 3, 3),
                new Use("pool-1-thread-1", 40, 900));

        assertThat(ThreadClock.classify(used, "p.B.m-j")).isEqualTo(new Times(110, 51, 40, 35, 7, 10));
    }
}
