package dev.assay.grader.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.cli.Fixtures;
import dev.assay.grader.judge.ExitVerdicts;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What both runners promise. */
@Tag("slow")
@Isolated("it measures times")
class RunnerContractTest {
    private static final Limits ROOMY = Limits.of(Duration.ofSeconds(20), 256 * Units.MIB, 8 * Units.MIB);

    private WorkDirectory work;
    private Runners runners;
    private Worker worker;

    @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @ValueSource(strings = {Runners.SUPERVISOR, Runners.PLAIN_JAVA})
    @interface OnBoth {}

    private void open(String kind) {
        work = WorkDirectory.create(System.getenv());
        runners = new Runners(work, Set.of(), kind.equals(Runners.PLAIN_JAVA), false);
        assumeTrue(kind.equals(Runners.PLAIN_JAVA) || Fixtures.hasSupervisor(), "needs the supervisor");
        assertThat(runners.kind()).isEqualTo(kind);
        worker = runners.newWorker();
    }

    @AfterEach
    void close() {
        runners.close();
        work.close();
        assertThat(work.path()).doesNotExist();
    }

    private Outcome misbehave(String order, Limits limits) throws Exception {
        Path input = Files.writeString(work.newPath("input"), order + "\n");
        return worker.run(Launch.of(List.of(Fixtures.built("misbehave").toString()), List.of(), limits)
                .withInput(input));
    }

    private static Launch shell(String script) {
        return Launch.of(
                List.of("/bin/sh", "-c", script), List.of("PATH=/usr/bin:/bin", "GREETING=hello there"), ROOMY);
    }

    private static String text(Outcome outcome) throws IOException {
        return new String(outcome.output().head(1 << 20), UTF_8);
    }

    @OnBoth
    void reportsStreamsExitCodesAndSignals(String kind) throws Exception {
        open(kind);
        Outcome echo = worker.run(shell("cat; echo \"$GREETING $1\"").withArguments(List.of("sh", "a b")));
        assertThat(echo.exitedWith(0)).isTrue();
        assertThat(text(echo)).isEqualTo("hello there a b\n");

        Outcome failure = misbehave("exit 7", ROOMY);
        assertThat(failure.exitedWith(7)).isTrue();
        assertThat(failure.stderr().text()).isEqualTo("last words\n");

        assertThat(misbehave("crash 11", ROOMY).signal()).isEqualTo(11);
    }

    @OnBoth
    void keepsALargeOutputWholeAndStderrInPart(String kind) throws Exception {
        open(kind);
        assertThat(misbehave("flood 3", ROOMY).output().head(1 << 23))
                .hasSize((3 << 20) + 3)
                .endsWith("xok\n".getBytes(UTF_8));
        Outcome noisy = misbehave("complain 10", ROOMY);
        assertThat(text(noisy)).isEqualTo("ok\n");
        assertThat(noisy.stderr().text()).hasSizeLessThan(9000).contains("10 MiB left out");
    }

    @Test
    void theMemoryLimitCoversAllProcessesOfARunWhosePeakIsIgnored() throws Exception {
        open(Runners.SUPERVISOR);
        String hold = "echo hold 40 | " + Fixtures.built("misbehave");
        Launch both = shell(hold + " & " + hold + "; wait").under(ROOMY.withMemoryBytes(60 * Units.MIB));

        assertThat(worker.run(both.ignoringPeak()).stop()).isEqualTo(StopReason.MEMORY_LIMIT);
    }

    @OnBoth
    void stopsAtEachLimit(String kind) throws Exception {
        open(kind);
        assertThat(misbehave("burn 5000", new Limits(100_000_000, 0, 0, 0)).stop())
                .isEqualTo(StopReason.CPU_LIMIT);
        assertThat(misbehave("sleep 8000", new Limits(0, 100_000_000, 0, 0)).stop())
                .isEqualTo(StopReason.WALL_LIMIT);
        assertThat(misbehave("hold 40", new Limits(0, 0, 20 * Units.MIB, 0)).stop())
                .isEqualTo(StopReason.MEMORY_LIMIT);
        assertThat(worker.run(shell("head -c 9000000 /dev/zero; sleep 8")).stop())
                .isEqualTo(StopReason.OUTPUT_LIMIT);
        assertThat(misbehave("spawn 200", ROOMY).stop()).isEqualTo(StopReason.TASK_LIMIT);
        assertThat(misbehave("forget-child 5000", new Limits(100_000_000, 0, 0, 0))
                        .stop())
                .isEqualTo(StopReason.CPU_LIMIT);
    }

    @OnBoth
    void cpuTimeBelongsToThatRunAlone(String kind) throws Exception {
        open(kind);
        assertThat(misbehave("burn 200", ROOMY).usage().cpuSeconds()).isBetween(0.18, 0.3);
        assertThat(misbehave("sleep 100", ROOMY).usage().cpuSeconds()).isLessThan(0.1);
    }

    @OnBoth
    void peakMemoryBelongsToThatRunAloneOrIsUnknown(String kind) throws Exception {
        open(kind);
        Long large = misbehave("touch 100", ROOMY).usage().peakMemoryBytes();
        Long tiny = misbehave("nothing", ROOMY).usage().peakMemoryBytes();
        if (kind.equals(Runners.SUPERVISOR)) {
            assertThat(large).isBetween(100 * Units.MIB, 105 * Units.MIB);
            assertThat(tiny).isBetween(1L, 4 * Units.MIB);
        } else {
            assertThat(Arrays.asList(large, tiny)).containsOnlyNulls();
            assertThat(runners.shortcomings().orElseThrow()).contains("peak memory is not measured");
        }
    }

    @OnBoth
    void eachRunGetsAnEmptyDirectory(String kind) throws Exception {
        open(kind);
        assertThat(text(worker.run(shell("mkdir -p a/b; cat given; chmod 0 a .")
                        .after(scratch -> Files.writeString(scratch.resolve("given"), "1")))))
                .isEqualTo("1");
        assertThat(text(worker.run(shell("ls -A; echo end")))).isEqualTo("end\n");
    }

    @OnBoth
    void cancellingEndsTheRunAndItsChildren(String kind) throws Exception {
        open(kind);
        String seconds = Fixtures.uniqueSeconds();
        var outcome = CompletableFuture.supplyAsync(() -> worker.run(shell("sleep " + seconds + "; true")));
        Assay.await("the child runs", () -> Fixtures.isSleeping(seconds));
        runners.cancel();
        assertThat(outcome.get().stop()).isEqualTo(StopReason.CANCELLED);
        Assay.await("the child is gone", () -> !Fixtures.isSleeping(seconds));
        assertThat(outcome.get().exitedWith(0)).isFalse();
    }

    @OnBoth
    void aDialogueIsRecordedAndItsEndsAreOrdered(String kind) throws Exception {
        open(kind);
        InteractiveOutcome polite = worker.runInteractive(
                shell("read n; echo $((n + 1)); cat"), shell("echo 1; read n; exit $n"), ended -> false);
        assertThat(polite.interactor().exitedWith(2)).isTrue();
        assertThat(polite.interactorEndedFirst()).isTrue();
        assertThat(polite.transcript()).isEqualTo("< 1\n> 2\n");

        InteractiveOutcome abrupt =
                worker.runInteractive(shell("exit 5"), shell("cat; echo late; echo later"), ended -> false);
        assertThat(abrupt.interactorEndedFirst()).isFalse();
        assertThat(abrupt.interactor().exitedWith(0)).as("no SIGPIPE").isTrue();
    }

    @OnBoth
    void aHintThatProvesWrongChangesNoOutcome(String kind) throws Exception {
        open(kind);
        Launch cat = Launch.of(List.of("/bin/cat"), List.of(), ROOMY).confinedTo(SandboxPaths.ofSystem(List.of()));
        List<Path> inputs = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            inputs.add(Files.writeString(work.newPath("input"), "input " + i));
        }
        worker.run(cat);
        worker.announceInputs(inputs);
        for (int i : new int[] {0, 1, 4, 2}) {
            assertThat(text(worker.run(cat.withInput(inputs.get(i))))).isEqualTo("input " + i);
        }
    }

    @Test
    void aLostSupervisorCostsOneRun() throws Exception {
        open(Runners.SUPERVISOR);
        String seconds = Fixtures.uniqueSeconds();
        var outcome = CompletableFuture.supplyAsync(() -> worker.run(shell("exec sleep " + seconds)));
        Assay.await("the program runs", () -> Fixtures.isSleeping(seconds));
        ProcessHandle.current()
                .children()
                .filter(child ->
                        child.info().command().orElse("").startsWith(work.path().toString()))
                .forEach(ProcessHandle::destroyForcibly);
        assertThat(ExitVerdicts.judge(outcome.get(), ROOMY, null).orElseThrow().verdict())
                .isEqualTo(Verdict.JE);
        assertThat(outcome.get().fault()).contains("lost the supervisor");
        assertThat(text(misbehave("nothing", ROOMY))).isEqualTo("ok\n");
    }

    @OnBoth
    void aDialogueEndsOnceTheInteractorHasDecided(String kind) throws Exception {
        open(kind);
        InteractiveOutcome cut = worker.runInteractive(shell("sleep 20"), shell("exit 43"), ended -> true);

        assertThat(cut.solution().stop()).isEqualTo(StopReason.ENDED);
        assertThat(cut.solution().signal()).isEqualTo(9);
        assertThat(cut.interactorEndedFirst()).isTrue();
        assertThat(worker.runInteractive(shell("cat; exit 5"), shell("exit 42"), ended -> false)
                        .solution()
                        .exitCode())
                .isEqualTo(5);
    }
}
