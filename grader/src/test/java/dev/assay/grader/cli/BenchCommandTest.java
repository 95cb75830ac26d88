package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.run.Machine;
import dev.assay.grader.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real programs, with differences so gross that no load on the machine can hide them. */
@Tag("slow")
@Isolated("it measures times")
class BenchCommandTest {
    @TempDir
    Path home;

    private Assay assay;
    private Path suite;

    @BeforeEach
    void writeSuite() {
        assay = new Assay(home);
        suite = assay.suite("echo", "1\n", "1\n", "2\n", "2\n");
    }

    private static Comparison find(Results results, String name, String metric) {
        return results.comparisons().stream()
                .filter(row -> row.name().equals(name) && row.metric().equals(metric))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " has no " + metric + " in " + results.comparisons()));
    }

    private static void assumeSupervisor(Results results) {
        assumeTrue(Runners.SUPERVISOR.equals(results.environment().runner()), "needs the supervisor");
    }

    /** A command that counts its runs in a file, and runs {@code then} from the given run on. */
    private String fromRun(int run, String then) {
        String counter = Shell.quote(assay.path("counter").toString());
        return "echo >> " + counter + "; if [ $(wc -l < " + counter + ") -ge " + run + " ]; then " + then
                + "; else cat; fi";
    }

    @Test
    void oneProcessStartsBothSidesOfAnInterleavedPair() throws IOException {
        String log = "echo $PPID >> " + Shell.quote(assay.path("parents").toString());
        Assay.Run run = assay.run("bench", "-c", log, "-c", log + "; :", "--schedule", "interleaved", "--runs", 2);

        List<String> parents = Files.readAllLines(assay.path("parents"));
        assertThat(parents).as(run.toString()).hasSize(6);
        // The first two runs are the warm-up.
        assertThat(parents.subList(2, 6)).containsOnly(parents.get(2));
    }

    @Test
    void oneProgramGetsEachCaseAndTheTotal() {
        Assay.Run run = assay.saving("bench", suite, "-c", "cat", "--runs", 6);

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(run.verdicts()).containsExactly(Verdict.AC, Verdict.AC);
        assertThat(run.results().comparisons()).isEmpty();
        assertThat(run.results().measurements()).allSatisfy(row -> {
            assertThat(row.samples()).hasSize(6);
            assertThat(row.value()).isPositive().isBetween(row.low(), row.high());
        });
        assertThat(run.out()).contains("cat on echo", "total", "2 benchmarks timed");
        assumeSupervisor(run.results());
        assertThat(run.results().measurements())
                .filteredOn(row -> row.caseName() == null)
                .extracting(Measurement::name, Measurement::metric)
                .containsExactly(
                        tuple("echo (total)", "cpu"), tuple("echo (total)", "wall"), tuple("echo (total)", "memory"));
    }

    @Test
    void aSleepIsCaughtOnWallTime() {
        Assay.Run run =
                assay.saving("bench", "-c", "true", "-c", "sleep 0.15", "--budget", "30s", "--threshold", "300%");

        Comparison wall = find(run.results(), "sleep 0.15", "wall");
        assertThat(wall.status()).isEqualTo(Status.REGRESSION);
        assertThat(wall.schedule()).isEqualTo("interleaved");
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.out()).contains("Schedule: interleaved, since");
    }

    @Test
    void aDuetCatchesMoreWorkAndMoreMemory() {
        String source = """
                #include <stdio.h>
                static volatile char memory[%d << 20];
                int main(void) {
                    for (long i = 0; i < (long) sizeof memory; i += 8) memory[i] = 1;
                    putchar(getchar());
                }
                """;
        assumeSupervisor(assay.saving("bench", "-c", "true", "--runs", 1).results());
        Assay.Run run = assay.saving(
                "bench",
                suite,
                "-s",
                assay.write("old.c", source.formatted(1)),
                "-s",
                assay.write("new.c", source.formatted(96)),
                "--schedule",
                "duet",
                "--runs",
                12);

        for (String metric : List.of("cpu", "memory")) {
            Comparison total = find(run.results(), "echo (total)", metric);
            assertThat(total.status()).as(run.out()).isEqualTo(Status.REGRESSION);
            assertThat(total.schedule()).isEqualTo("duet");
            assertThat(total.pairs()).isEqualTo(12);
        }
        // A busy machine can make a side seem to wait. The solo rounds then compare wall time, with a warning.
        assertThat(run.results().comparisons().stream()
                        .anyMatch(row -> row.metric().equals("wall")))
                .as(run.toString())
                .isEqualTo(run.err().contains("warning[duet-does-not-fit]"));
    }

    @Test
    void aDuetPinsBothSidesAndTellsAJvmTheTrueCores() throws IOException {
        assumeSupervisor(assay.saving("bench", "-c", "true", "--runs", 1).results());
        String log = "echo \"$(nproc) $JAVA_TOOL_OPTIONS\" >> "
                + Shell.quote(assay.path("log").toString());

        assay.with("JAVA_TOOL_OPTIONS", "-Xss2m").run("bench", "-c", log, "-c", log, "--schedule", "duet", "--runs", 2);

        assertThat(Files.readAllLines(assay.path("log")))
                .filteredOn(("1 -XX:ActiveProcessorCount=" + Machine.cores() + " -Xss2m")::equals)
                .hasSize(4);
    }

    @Test
    void aForcedDuetWarnsOfWhatItHides() {
        assumeSupervisor(assay.saving("bench", "-c", "true", "--runs", 1).results());

        assertThat(assay.run("bench", "-c", "true", "-c", "sleep 0.05", "--schedule", "duet", "--runs", 1)
                        .err())
                .contains("warning[duet-does-not-fit]");
    }

    @Test
    void fasterBecauseWrongIsAFailureEvenInALateRun() {
        Assay.Run run =
                assay.saving("bench", suite, "--cases", "1", "-c", "cat", "-c", fromRun(4, "echo 0"), "--runs", 9);

        assertThat(run.code()).isEqualTo(1);
        assertThat(run.verdicts()).containsExactly(Verdict.AC, Verdict.WA);
        assertThat(run.results().results().get(1).message()).contains("in run 4");
        assertThat(run.results().comparisons()).extracting(Comparison::status).containsExactly(Status.MISSING);
    }

    @Test
    void aCommandThatCrashesWithoutASuiteFails() {
        Assay.Run run = assay.saving("bench", "-c", "echo broken >&2; exit 3");

        assertThat(run.code()).isEqualTo(1);
        assertThat(run.only().verdict()).isEqualTo(Verdict.RTE);
        assertThat(run.out()).contains("exit code 3", "broken");
    }

    @Test
    void aProgramThatDoesNotBuildFails() {
        Assay.Run run = assay.saving("bench", suite, "-c", "cat", "-s", assay.write("bad.c", "int main( {"));

        assertThat(run.code()).isEqualTo(1);
        assertThat(run.verdicts()).contains(Verdict.CE);
        assertThat(run.results().comparisons()).extracting(Comparison::status).containsExactly(Status.MISSING);
    }

    @Test
    void everyLaterProgramMeetsTheFirstUnderANameOfItsOwn() {
        Results results = assay.saving("bench", suite, "-c", "cat", "-c", "cat", "-c", "head", "--runs", 2)
                .results();

        assertThat(results.comparisons()).extracting(Comparison::baseline).containsOnly("cat");
        assertThat(results.comparisons()).extracting(Comparison::candidate).containsOnly("cat (2)", "head");
        assertThat(results.comparisons())
                .extracting(Comparison::name, Comparison::metric)
                .doesNotHaveDuplicates();
    }

    @Test
    void anOpenQuestionFailsOnlyIfAskedAndThenInTheSavedFileToo() {
        List<Object> onePair = List.of("-c", "true", "-c", "true", "--runs", 1);
        Assay.Run lenient = assay.saving("bench", onePair);
        Assay.Run strict = assay.saving("bench", onePair, "--fail-on", "inconclusive");

        assertThat(lenient.code()).isZero();
        assertThat(lenient.out()).contains("inconclusive", "would settle it");
        assertThat(strict.code()).isEqualTo(1);
        assertThat(ExitCode.of(strict.results())).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sleep 0.05", "sleep 20"})
    void aBudgetTooSmallForTheMinimumFailsWithAReport(String command) {
        Assay.Run run = assay.saving("bench", "-c", "true", "-c", command, "--budget", "100ms");

        assertThat(run.code()).as(run.toString()).isOne();
        assertThat(run.results().findings()).extracting(Finding::code).contains("not-measured");
        assertThat(run.results().comparisons()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--threshold, 5, % sign",
        "--threshold, 0.05, % sign",
        "--threshold, 'NaN%', % sign",
        "--fail-on, never, regression or inconclusive",
        "--schedule, both, duet or interleaved",
        "--runs, 0, from 1 to 10000",
        "--budget, soon, not a time",
        "--compare, exact, needs a suite"
    })
    void badValuesAreRefused(String flag, String value, String advice) {
        Assay.Run run = assay.run("bench", "-c", "true", flag, value);

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(flag, advice);
    }

    @Test
    void thePlainRunnerInterleavesOnWallTime() {
        assay.with("ASSAY_RUNNER", "plain-java");
        Results results = assay.saving("bench", suite, "-c", "cat", "-c", "head", "--runs", 2)
                .results();

        assertThat(results.comparisons())
                .extracting(Comparison::metric, Comparison::schedule)
                .containsOnly(tuple("wall", "interleaved"));
        assertThat(assay.run("bench", "-c", "true", "-c", "true", "--schedule", "duet")
                        .code())
                .isEqualTo(2);
    }

    @Test
    void anInterruptedRunKeepsWhatItMeasured() throws Exception {
        String hangs = fromRun(8, "touch " + Shell.quote(assay.path("hanging").toString()) + "; sleep 30");
        Process process = assay.process(
                        "bench",
                        "-c",
                        "true",
                        "-c",
                        hangs,
                        "--runs",
                        50,
                        "--schedule",
                        "interleaved",
                        "--json",
                        "results.json")
                .start();
        Assay.await("the eighth run has started", () -> Files.exists(assay.path("hanging")));
        process.destroy();
        Assay.Run run = assay.finish(process);

        assertThat(run.code()).isEqualTo(143);
        assertThat(run.results().complete()).isFalse();
        assertThat(run.results().comparisons()).extracting(Comparison::pairs).containsOnly(6);
    }

    @Test
    void settingsThatIgnoreEverythingAreRefused() {
        Path settings = assay.write("settings.yaml", "benchmarks: [{match: '*', ignore: true}]");
        Assay.Run run = assay.run("bench", "-c", "true", "-c", "true", "--settings", settings);

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("nothing to compare");
    }

    @Test
    void aCheckerJudgesBothSidesAndItsOwnFailureIsAFault() {
        List<Object> words = List.of(suite, "--cases", "1", "--runs", 1, "--checker-protocol", "testlib", "--checker");
        Path checker = assay.write("check.sh", "grep -q yes \"$2\"\n");

        assertThat(assay.saving("bench", "-c", "echo yes", "-c", "cat", words, checker)
                        .verdicts())
                .containsExactly(Verdict.AC, Verdict.WA);
        Assay.Run broken = assay.saving("bench", "-c", "cat", words, assay.write("check.c", "int main( {"));
        assertThat(broken.code()).isEqualTo(3);
        assertThat(broken.results().findings()).extracting(Finding::code).contains("checker-failed");
    }
}
