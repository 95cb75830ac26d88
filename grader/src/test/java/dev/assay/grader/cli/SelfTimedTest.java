package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.program.build.ShellPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Most harnesses here are scripts that print fixed figures, so no load on the machine changes a result. */
@Tag("slow")
class SelfTimedTest {
    @TempDir
    Path home;

    private Assay assay;

    @BeforeEach
    void create() {
        assay = new Assay(home);
    }

    private Assay.Run bench(Object... words) {
        return assay.saving("bench", "--self-timed", List.of(words));
    }

    private void shell(String line) throws IOException, InterruptedException {
        Process process = new ProcessBuilder("/bin/sh", "-c", line)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .start();
        byte[] output = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).as(new String(output, UTF_8)).isZero();
    }

    private void commit() throws IOException, InterruptedException {
        shell("git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm base");
    }

    @Test
    void aFigureThatComesAfterTheFirstRunIsNamed() {
        String command =
                "echo early 1 ms; test -e '%1$s' && echo late 1 ms; touch '%1$s'".formatted(home.resolve("ran"));

        Assay.Run run = bench("-c", command, "--runs", "3");

        assertThat(run.results().findings())
                .filteredOn(finding -> finding.code().equals("lines-ignored"))
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("such as \"late\""));
    }

    @Test
    void printedFiguresAreComparedByName() throws IOException {
        assay.write("assay-bench.yaml", "benchmarks: [{match: '*Ignored', ignore: true}]");
        assay.write("old", """
                make: Nothing to be done for 'all'.
                BenchmarkSlower-2   100   800 ns/op   50 MB/s
                BenchmarkSame-2     100   10 ns/op   0 B/op
                BenchmarkIgnored-2  100   10 ns/op
                BenchmarkGone-2     100   10 ns/op
                PASS
                """);
        assay.write("new", """
                BenchmarkSame-2     100   10 ns/op   0 B/op
                BenchmarkSlower-2   100   1600 ns/op   25 MB/s
                BenchmarkAdded-2    100   10 ns/op
                """);

        Assay.Run run = bench("-c", "cat old", "-c", "cp new {results}", "--prepare", "echo >> runs");

        assertThat(run.results().comparisons())
                .extracting(Comparison::name, Comparison::metric, Comparison::status, Comparison::pairs)
                .containsExactly(
                        tuple("BenchmarkSame", "score", Status.UNCHANGED, 5),
                        tuple("BenchmarkSame", "allocation", Status.UNCHANGED, 5),
                        tuple("BenchmarkSlower", "score", Status.REGRESSION, 5),
                        tuple("BenchmarkSlower:MB/s", "score", Status.REGRESSION, 5),
                        tuple("BenchmarkAdded", "score", Status.NEW, null),
                        tuple("BenchmarkGone", "score", Status.MISSING, null));
        assertThat(run.results().comparisons().subList(2, 4))
                .allSatisfy(row -> assertThat(row.ratio()).isCloseTo(2, within(1e-9)));
        assertThat(Files.readAllLines(assay.path("runs")))
                .as("a warm-up and five rounds")
                .hasSize(12);
        assertThat(run.code()).isEqualTo(ExitCode.FAILED);
    }

    @Test
    void aFigureThatIsLostAmongOtherOutputIsMissing() {
        String flaky = "echo >> runs; echo this is run $(wc -l < runs); echo kept 1 ms; echo time 1 ticks lower;"
                + " echo both 1 B/op; [ $(wc -l < runs) -gt 1 ] || echo lost 1 ms";

        Assay.Run run = bench(
                "--runs", 1, "-c", "echo kept 1000 us; echo time 1 ms; echo lost 1 ms; echo both 1 ms", "-c", flaky);

        assertThat(run.results().comparisons())
                .extracting(Comparison::name, Comparison::status)
                .containsExactly(
                        tuple("kept", Status.INCONCLUSIVE),
                        tuple("time", Status.MISSING),
                        tuple("both", Status.NEW),
                        tuple("lost", Status.MISSING),
                        tuple("both", Status.MISSING));
        assertThat(run.results().comparisons())
                .extracting(Comparison::note)
                .contains("the candidate did not report it in run 2", "its unit changed from ns/op to ticks");
        assertThat(run.results().findings()).extracting(Finding::code).containsOnlyOnce("lines-ignored");
    }

    @Test
    void oneHarnessIsMeasuredForEachValueOfAParameter() {
        Assay.Run run = bench("-L", "n", "1,2", "--runs", 2, "-c", "echo sort {n} ms");

        assertThat(run.results().measurements())
                .extracting(Measurement::name, Measurement::samples)
                .containsExactly(tuple("sort (n = 1)", List.of(1e6, 1e6)), tuple("sort (n = 2)", List.of(2e6, 2e6)));
    }

    @Test
    void outputWithoutFiguresIsRefusedWithTheFlagThatGivesThem() {
        assertThat(bench("-c", "echo pytest passed").err()).contains("\"pytest passed\"", "--benchmark-json={results}");
        Assay.Run silent = bench("-c", "true");
        assertThat(silent.err()).contains("printed nothing", "--benchmark_format=json", "-bench .");
        assertThat(silent.code()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(bench("-c", "true {results}").err()).contains("wrote no file");
    }

    @Test
    @Tag("extended")
    void aBaseWithoutFiguresWarnsAndAFailingChangeFails() throws IOException, InterruptedException {
        assay.write("harness", "echo no benchmarks yet");
        commit();
        assay.write("harness", "echo sort 1 ms");
        List<String> gate = List.of("--base", "HEAD", "--self-timed", "--runs", "1", "-c", "sh harness");

        Assay.Run added = assay.saving("gate", gate);
        commit();
        assay.write("harness", "echo '--- FAIL: BenchmarkSort'; exit 1");
        Assay.Run broken = assay.saving("gate", gate);

        assertThat(added.results().comparisons()).extracting(Comparison::status).containsExactly(Status.NEW);
        assertThat(added.results().findings()).extracting(Finding::code).contains("nothing-compared");
        assertThat(added.code()).isEqualTo(ExitCode.FAILED);
        assertThat(broken.results().comparisons())
                .extracting(Comparison::status)
                .containsExactly(Status.MISSING);
        assertThat(broken.results().findings())
                .extracting(Finding::message)
                .contains("sh harness: \"BenchmarkSort\" failed");
        assertThat(broken.code()).isEqualTo(ExitCode.FAILED);
    }

    @Test
    @Tag("extended")
    void theGateRunsGo() throws IOException, InterruptedException {
        assumeTrue(!ShellPrograms.search("go", System.getenv("PATH"), home).isEmpty(), "needs Go");
        String source = """
                package sum
                import "testing"
                var total int
                func BenchmarkSum(b *testing.B) {
                    for i := 0; i < b.N*%d; i++ { total += total/3 + i }
                }
                """;
        assay.write("go.mod", "module sum\n");
        assay.write("sum_test.go", source.formatted(100));
        commit();
        assay.write("sum_test.go", source.formatted(1000));

        Assay.Run run = assay.saving(
                "gate",
                List.of("--base", "HEAD", "--self-timed", "--build", "go test -c"),
                List.of("-c", "./sum.test -test.bench . -test.benchtime 20ms"));

        assertThat(run.results().comparisons())
                .extracting(Comparison::name, Comparison::status)
                .containsExactly(tuple("sum.BenchmarkSum", Status.REGRESSION));
    }

    @Test
    @Tag("extended")
    void googleBenchmarkIsComparedByCpuTimeUnlessItSleeps() throws IOException, InterruptedException {
        assumeTrue(Files.exists(Path.of("/usr/include/benchmark/benchmark.h")), "needs Google Benchmark");
        assay.write("work.cpp", """
                #include <benchmark/benchmark.h>
                #include <stdlib.h>
                #include <unistd.h>
                static void Work(benchmark::State& state) {
                    int steps = atoi(getenv("STEPS")), pause = atoi(getenv("PAUSE"));
                    for (auto _ : state) {
                        for (int i = 0; i < steps; i++) benchmark::DoNotOptimize(i);
                        if (pause) usleep(pause);
                    }
                }
                BENCHMARK(Work)->MinTime(0.02);
                BENCHMARK_MAIN();
                """);
        shell("c++ -O1 -o work work.cpp -lbenchmark -pthread");

        Assay.Run run = bench(
                List.of("-n", "old", "-c", "STEPS=100000 PAUSE=0 ./work"),
                List.of("-n", "more", "-c", "STEPS=500000 PAUSE=0 ./work --benchmark_format=json"),
                List.of("-n", "asleep", "-c", "STEPS=100000 PAUSE=5000 ./work --benchmark_out={results}"),
                List.of("--threshold", "50%"));

        assertThat(run.results().comparisons())
                .extracting(Comparison::name, Comparison::metric, Comparison::status)
                .contains(
                        tuple("Work/min_time:0.020 [more]", "cpu", Status.REGRESSION),
                        tuple("Work/min_time:0.020 [asleep]", "wall", Status.REGRESSION));
    }
}
