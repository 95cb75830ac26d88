package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The verdict for each way in which a program can misbehave. */
@Tag("slow")
class MisbehavingProgramsTest {
    private Assay assay;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assumeTrue(Fixtures.hasSupervisor(), "needs the supervisor");
        assay = new Assay(home);
    }

    private CaseResult grade(String order, String timeLimit) {
        return assay.saving(
                        "grade",
                        assay.suite("suite", order + "\n", "ok\n"),
                        "-s",
                        Fixtures.MISBEHAVE,
                        "-t",
                        timeLimit,
                        "-m",
                        "256MiB")
                .only();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            burn 800          | 0.5s | TLE | the limit is 500 ms
            sleep 8000        | 0.1s | TLE | idle
            forget-child 1400 | 0.3s | TLE | the limit is 300 ms
            ignore-child 1400 | 0.3s | TLE | the limit is 300 ms
            relay 100         | 0.3s | TLE | the limit is 300 ms
            children 120      | 30s  | MLE | memory limit of 256 MiB
            flood 300         | 30s  | OLE | output limit of 64 MiB
            spawn 300         | 30s  | RTE | cap of 128 processes
            fill 400          | 30s  | OLE | cap of 256 MiB
            litter 12000      | 30s  | OLE | 10000 files
            crash 11          | 30s  | RTE | SIGSEGV
            crash 6           | 30s  | RTE | SIGABRT
            exit 3            | 30s  | RTE | exit code 3
            """)
    void failsWithAMessageThatNamesTheCause(String order, String timeLimit, Verdict verdict, String message) {
        CaseResult result = grade(order, timeLimit);
        assertThat(result.verdict()).as(result.message()).isEqualTo(verdict);
        assertThat(result.message()).contains(message);
    }

    @Test
    void anEndlessLoopIsStoppedNearTheLimit() {
        CaseResult result = grade("burn 8000", "0.5s");
        assertThat(result.verdict()).isEqualTo(Verdict.TLE);
        // If only the wall limit stopped it, it would use up to 2 s.
        assertThat(result.cpuSeconds()).isBetween(0.5, 1.5);
    }

    @Test
    void aMemoryHogIsStoppedNearTheLimit() {
        CaseResult result = grade("touch 600", "30s");
        assertThat(result.verdict()).isEqualTo(Verdict.MLE);
        assertThat(result.peakMemoryBytes()).isBetween(256 * Units.MIB, 500 * Units.MIB);
    }

    @Test
    void onlyTouchedMemoryCountsAndOnlyForItsOwnCase() {
        Path suite = assay.suite(
                "suite",
                "reserve 2048\n",
                "ok\n",
                "recurse 200\n",
                "ok\n",
                "nothing\n",
                "ok\n",
                "complain 10\n",
                "ok\n",
                "touch 240\n",
                "ok\n");
        Assay.Run run = assay.saving("grade", suite, "-s", Fixtures.MISBEHAVE, "-t", "30", "-m", "256", "-j", "1");
        assertThat(run.verdicts()).hasSize(5).containsOnly(Verdict.AC);
        List<CaseResult> results = run.results().results();
        assertThat(results.get(0).peakMemoryBytes()).isBetween(10 * Units.MIB, 30 * Units.MIB);
        assertThat(results.get(1).peakMemoryBytes()).isGreaterThan(190 * Units.MIB);
        assertThat(results.get(2).peakMemoryBytes()).isLessThan(8 * Units.MIB);
        assertThat(results.get(4).marks()).containsExactly(CaseResult.Mark.NEAR_MEMORY_LIMIT);
    }

    @Test
    void tinyRunsInASeriesKeepTheirOwnResults() {
        List<String> orders =
                List.of("nothing", "exit 3", "litter 2", "flood 1", "sleep 30", "crash 11", "read file-0");
        List<Verdict> verdicts =
                List.of(Verdict.AC, Verdict.RTE, Verdict.AC, Verdict.WA, Verdict.AC, Verdict.RTE, Verdict.AC);
        int[] picks = new SplittableRandom(7)
                .ints(400, -30, orders.size())
                .map(pick -> Math.max(0, pick))
                .toArray();
        Path suite = assay.suite(
                "suite",
                IntStream.of(picks)
                        .boxed()
                        .flatMap(pick -> Stream.of(orders.get(pick), "ok"))
                        .toArray(String[]::new));
        for (List<String> flags : List.of(List.of("-j", "1"), List.of("-j", "3"), List.of("--normalize-input"))) {
            assertThat(assay.saving("grade", suite, "-s", Fixtures.MISBEHAVE, flags)
                            .verdicts())
                    .as(flags.toString())
                    .isEqualTo(IntStream.of(picks).mapToObj(verdicts::get).toList());
        }
    }

    @Test
    void aDetachedChildThatHoldsTheOutputIsEnded() {
        String seconds = Fixtures.uniqueSeconds();
        assertThat(grade("detach " + seconds, "2s").verdict()).isEqualTo(Verdict.AC);
        assertThat(Fixtures.isSleeping(seconds)).isFalse();
    }

    @Test
    void aNearMissRunsAgain() {
        // A burn is never too short, so this leaves almost all of the 80 ms after the limit as a margin.
        CaseResult result = grade("burn 402", "0.4s");
        assertThat(result.verdict()).isEqualTo(Verdict.TLE);
        assertThat(result.marks()).contains(CaseResult.Mark.RERUN);
    }

    @Test
    void aNearPassIsMarked() {
        // The mark starts at 80% of the limit, so the margin is almost 300 ms.
        Path suite = assay.suite("suite", "nothing\n", "ok\n", "burn 1205\n", "ok\n");
        Assay.Run run = assay.saving("grade", suite, "-s", Fixtures.MISBEHAVE, "-t", "1.5");
        assertThat(run.verdicts()).containsExactly(Verdict.AC, Verdict.AC);
        assertThat(run.out()).contains("Passed close to the time limit: misbehave.c on 2");
    }

    @Test
    void aRuntimeMaySetItsThreadsPriority() {
        assertThat(grade("prioritize", "10s").verdict()).isEqualTo(Verdict.AC);
    }

    @Test
    void aCrashLeavesNoCoreFile() {
        Path script = assay.write("limits.sh", "ulimit -H -c\n");
        assertThat(assay.saving("grade", assay.suite("suite", "", "0\n"), "-s", script)
                        .only()
                        .verdict())
                .isEqualTo(Verdict.AC);
    }

    @Test
    void anOutputFileThatLinksToTheAnswerDoesNotCount() {
        Path suite = assay.suite("suite", "", "42\n");
        Path script = assay.write("link.sh", "ln -s '" + suite.resolve("1.ans") + "' out.txt\n");
        assertThat(assay.saving("grade", suite, "-s", script, "--output-file", "out.txt")
                        .only()
                        .message())
                .contains("wrote no file");
    }

    @Test
    void aBuildCanReadNeitherTheAnswerNorAnotherSolutionBesideIt() {
        Path suite = assay.suite("suite", "", "42\n");
        String main = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\",\n#include \"FILE\"\n); }\n";
        Path cheat = assay.write(
                "suite/cheat.c", main.replace("FILE", suite.resolve("1.ans").toString()));
        Path near = assay.write("suite/near.c", main.replace("FILE", "1.ans"));
        Path honest = assay.write("suite/honest.c", main.replace("#include \"FILE\"", "42"));
        Path copier = assay.write("suite/copier.c", "#include \"" + honest + "\"\n");
        assertThat(assay.saving("grade", suite, "-s", cheat, "--no-sandbox").verdicts())
                .containsExactly(Verdict.AC);
        assertThat(assay.saving("grade", suite, "-s", cheat, "-s", near, "-s", copier, "-s", honest)
                        .verdicts())
                .containsExactly(Verdict.CE, Verdict.CE, Verdict.CE, Verdict.AC);
    }

    @Test
    void aDirectorySolutionDoesNotTakeTheAnswersAlong() throws IOException {
        Path suite = assay.suite("project/tests", "", "42\n");
        assay.write("project/main.sh", "cd \"$(dirname \"$0\")\"; cat tests/1.ans link.txt 2>/dev/null | head -1\n");
        Files.createSymbolicLink(assay.path("project/link.txt"), suite.resolve("1.ans"));
        assertThat(assay.saving("grade", suite, "-s", assay.path("project"))
                        .only()
                        .verdict())
                .isEqualTo(Verdict.WA);
    }
}
