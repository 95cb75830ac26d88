package dev.assay.grader.timing.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.support.Shell;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** {@code gate --jmh} on a repository whose benchmark is built from each version's own sources. */
@Tag("slow")
@Isolated("it measures times")
class JmhGateTest {
    private static final String BENCHMARK = """
            package p;
            import org.openjdk.jmh.annotations.*;

            @BenchmarkMode(Mode.AverageTime)
            public class WorkBench {
                @Benchmark public void work() { Work.run(); }
            }
            """;

    private Assay assay;

    @BeforeEach
    void commitTheBase(@TempDir Path home) throws Exception {
        assay = new Assay(home.toRealPath());
        assay.write(".gitignore", "classes\n*.json\n");
        assay.write("src/p/WorkBench.java", BENCHMARK);
        writeWork(100_000);
        Process git = new ProcessBuilder(
                        "sh",
                        "-c",
                        "git init -q -b main && git add . && git -c user.name=t -c user.email=t@example.org commit -qm base")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
    }

    /** The code under test allocates nothing, so only its time can differ. */
    private void writeWork(int steps) {
        assay.write(
                "src/p/Work.java",
                "package p; class Work { static void run() { org.openjdk.jmh.infra.Blackhole.consumeCPU(%d); } }"
                        .formatted(steps));
    }

    private Assay.Run gate() throws Exception {
        String libraries =
                JmhTest.libraries().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        String javac = Path.of(System.getProperty("java.home"), "bin", "javac").toString();
        return assay.saving(
                "gate",
                List.of("--base", "main"),
                "--build",
                Shell.quote(javac) + " -J-XX:TieredStopAtLevel=1 -cp " + Shell.quote(libraries) + " -processor "
                        + JmhTest.PROCESSOR + " -d classes src/p/*.java",
                List.of("--jmh", "classes" + File.pathSeparator + libraries),
                List.of("--runs", 6),
                List.of("--", "-wi", 1, "-w", "50ms", "-i", 1, "-r", "100ms"));
    }

    @Test
    void aBenchmarkThatTakesFarLongerFailsTheGate() throws Exception {
        writeWork(2_000_000);

        Assay.Run run = gate();

        assertThat(run.results().comparisons())
                .as(run.toString())
                .filteredOn(row -> row.metric().equals("score"))
                .extracting(Comparison::name, Comparison::unit, Comparison::status, Comparison::pairs)
                .containsExactly(tuple("p.WorkBench.work avgt", "s/op", Status.REGRESSION, 6));
        assertThat(run.code()).isOne();
        assertThat(assay.path("classes"))
                .as("both versions are built in copies")
                .doesNotExist();
    }

    @Test
    @Tag("extended")
    void aRenamedBenchmarkIsComparedWithItsOldSelf() throws Exception {
        writeWork(2_000_000);
        assay.write("src/p/WorkBench.java", BENCHMARK.replace("work()", "toil()"));
        assay.write("assay-bench.yaml", "benchmarks: [{match: '*.toil*', was: '*.work*'}]");

        Assay.Run run = gate();

        assertThat(run.results().comparisons())
                .as(run.toString())
                .filteredOn(row -> row.metric().equals("score"))
                .extracting(Comparison::name, Comparison::status)
                .containsExactly(tuple("p.WorkBench.toil avgt", Status.REGRESSION));
    }

    @Test
    @Tag("extended")
    void aBenchmarkThatTakesFarLessTimePassesTheGate() throws Exception {
        writeWork(5_000);

        Assay.Run run = gate();

        assertThat(run.results().comparisons())
                .as(run.toString())
                .filteredOn(row -> row.metric().equals("score"))
                .extracting(Comparison::status)
                .containsExactly(Status.IMPROVEMENT);
        assertThat(run.code()).as(run.toString()).isZero();
    }
}
