package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs against a real one-node Slurm that the test starts for itself, and never against the machine's own. */
@Tag("slow")
class SlurmIT {
    private static Path cluster;
    private static Process daemons;

    private final String seconds = Fixtures.uniqueSeconds();
    private Assay assay;

    @BeforeAll
    static void startSlurm(@TempDir Path directory) throws Exception {
        Fixtures.assume(Boolean.getBoolean("slurm.enabled"), "the Maven profile slurm (-Pslurm)");
        Stream.of("slurmctld", "slurmd", "munged", "sbatch", "ip").forEach(Fixtures::assumeInstalled);
        Fixtures.assume(new ProcessBuilder("unshare", "--net", "true").start().waitFor() == 0, "root, to start Slurm");
        cluster = directory;
        daemons = new ProcessBuilder("../.ci/slurm", directory.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Assay.await("Slurm is up", () -> Files.exists(cluster.resolve("ready")));
    }

    @AfterAll
    static void stopSlurm() throws Exception {
        if (daemons != null) {
            daemons.getOutputStream().close();
            try {
                assertThat(daemons.waitFor(30, TimeUnit.SECONDS))
                        .as("Slurm stopped")
                        .isTrue();
            } finally {
                daemons.destroyForcibly();
            }
        }
    }

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home).with("PATH", cluster.resolve("bin") + ":" + System.getenv("PATH"));
        assay.suite("my suite", "1", "1", "2", "2", "3", "0", "4", "4", "5", "5", "6", "6");
        // Case 4 is the second of shard 2. It hangs the first time, so that it can be cancelled midway.
        // Slurm may signal the sleep first. The script must then end too, or it would have finished the case.
        assay.write(
                "slow.sh",
                "n=$(cat); echo $n $SLURM_JOB_NAME >>ran; [ $n != 4 ] || ! mkdir hung || sleep " + seconds
                        + " || exit; echo $n");
    }

    private Process submit(Object... more) throws IOException {
        return assay.process(
                        "grade",
                        "my suite",
                        "-c",
                        "sh slow.sh",
                        "-t",
                        "30",
                        "--slurm",
                        "2",
                        "--json",
                        "results.json",
                        List.of(more))
                .start();
    }

    private static String slurm(String... words) throws IOException {
        words[0] = cluster.resolve("bin").resolve(words[0]).toString();
        return new String(new ProcessBuilder(words).start().getInputStream().readAllBytes(), UTF_8).strip();
    }

    private String job() throws IOException {
        return Files.readString(assay.path("process.err")).replaceAll("(?s).*?submitted job (\\d+).*", "$1");
    }

    @Test
    void aGateIsSplitAndMerged() throws Exception {
        assay.write(".gitignore", "process.*\n*.json\n");
        GitFolder.create(assay.path("")).commit("base");
        assay.write("change.txt", "");
        List<Object> work = List.of("--base", "HEAD", "-c", "true", "-c", "true 2", "--runs", 5, "--threshold", "900%");

        Assay.Run run = assay.finish(assay.process("gate", work, "--slurm", 2, "--json", "results.json")
                .start());

        assertThat(run.results().complete()).as(run.toString()).isTrue();
        assertThat(run.results().command()).isEqualTo("gate");
        assertThat(run.results().comparisons()).extracting(Comparison::name).contains("true", "true 2");
        assertThat(run.code()).as(run.toString()).isZero();
    }

    @Test
    void aCancelledTaskIsSubmittedAgainAndTheReportsAreThoseOfALocalRun() throws Exception {
        Process grader = submit("--sbatch-option=--job-name=it's mine", "--junit", "junit.xml");
        Assay.await("shard 2 hangs", () -> Fixtures.isSleeping(seconds));
        slurm("scancel", job() + "_2");
        Assay.Run run = assay.finish(grader);
        assertThat(run.err()).contains("shard 2/2 was lost");
        assertThat(Files.readAllLines(assay.path("ran")))
                .as("finished work is not repeated")
                .hasSize(7)
                .allMatch(line -> line.endsWith(" it's mine"));
        assertThat(assay.path("junit.xml")).content().contains("<failure");
        assertThat(assay.path("")).isDirectoryNotContaining("glob:**/.assay-slurm-*");
        Results remote = run.results();

        Assay.Run local = assay.finish(
                assay.process("grade", "my suite", "-c", "sh slow.sh", "-t", "30", "--json", "results.json")
                        .start());
        assertThat(run.code()).isEqualTo(local.code()).isEqualTo(1);
        assertThat(remote)
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes("environment", "results.(cpuSeconds|wallSeconds|peakMemoryBytes)")
                .isEqualTo(local.results());
    }

    @Test
    void anInterruptionCancelsTheJobAndKeepsFinishedResults() throws Exception {
        Process grader = submit();
        Assay.await("shard 2 hangs", () -> Fixtures.isSleeping(seconds));
        grader.destroy();
        Assay.Run run = assay.finish(grader);
        assertThat(run.code()).isEqualTo(143);
        assertThat(slurm("squeue", "--noheader", "--states=PENDING,RUNNING")).isEmpty();
        assertThat(run.results().complete()).isFalse();
        assertThat(run.results().results())
                .extracting(CaseResult::caseName)
                .contains("2")
                .doesNotContain("4");
    }

    @Test
    void aTaskThatAlwaysFailsIsGivenUpWithItsLog() throws Exception {
        assay.with("ASSAY_JAVA_OPTIONS", "-XX:NoSuchOption");
        Assay.Run run = assay.finish(submit());
        assertThat(run.out()).contains("shard 1/2 did not finish in 3 attempts", "NoSuchOption");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void aRefusedOptionIsWrongUsage() throws Exception {
        Assay.Run run = assay.finish(submit("--sbatch-option", "-p nowhere"));
        assertThat(run.err()).contains("sbatch refused the job", "nowhere");
        assertThat(run.code()).isEqualTo(2);
    }
}
