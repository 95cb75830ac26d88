package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.grade.resume.ResumeDirectory;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.run.batch.Journal;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ResumeTest {
    private Assay assay;
    private Path suite;
    private Path directory;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        suite = assay.suite("suite", "1\n", "1\n", "2\n", "3\n", "4\n", "4\n");
        directory = assay.path("resume");
        assay.write("a.sh", "cat");
        assay.write("b.sh", "echo 1");
    }

    private Assay.Run grade(Object... more) {
        return gradeWith("--reuse-unsandboxed", List.of(more));
    }

    private Assay.Run gradeWith(Object... more) {
        return assay.saving(
                "grade",
                suite,
                "-s",
                assay.path("a.sh"),
                "-c",
                "sh " + assay.path("b.sh"),
                "--resume",
                directory,
                List.of(more));
    }

    /** The rows that ran afresh. */
    private static List<Integer> fresh(Assay.Run run) {
        List<CaseResult> rows = run.results().results();
        return IntStream.range(0, rows.size())
                .filter(i -> !rows.get(i).marks().contains(CaseResult.Mark.REUSED))
                .boxed()
                .toList();
    }

    private static List<String> outcomes(Assay.Run run) {
        return run.results().results().stream()
                .map(row -> row.solution() + row.caseName() + row.verdict() + row.message() + row.detail())
                .toList();
    }

    @Test
    void aSecondRunReusesEveryResultWhole() {
        Assay.Run first = grade();
        Assay.Run second = grade();
        assertThat(fresh(first)).hasSize(6);
        assertThat(second.results().results())
                .isEqualTo(first.results().results().stream()
                        .map(row -> row.with(CaseResult.Mark.REUSED))
                        .toList());
        assertThat(second.results().solutions()).isEqualTo(first.results().solutions());
        assertThat(second.out()).contains("6 reused");
        assertThat(second.code()).isEqualTo(1);
    }

    @Test
    void onlyWhatChangedInContentRunsAgain() throws IOException {
        Fixtures.assumeSandbox(Fixtures.hasSupervisor(), "the supervisor");
        grade();
        assay.write("a.sh", "cat");
        suite = Files.move(suite, assay.path("moved"));
        assertThat(fresh(grade())).isEmpty();
        assay.write("moved/2.ans", "2\n");
        Assay.Run judgedAgain = grade();
        assertThat(fresh(judgedAgain)).as("the stored output is judged again").containsExactly(4);
        assertThat(judgedAgain.verdicts().get(1)).isEqualTo(Verdict.AC);
        assay.write("moved/3.in", "5\n");
        assertThat(fresh(grade())).containsExactly(2, 5);
        assay.write("a.sh", "cat -");
        assertThat(fresh(grade())).containsExactly(0, 1, 2);
        assay.write("b.sh", "echo 2");
        assertThat(fresh(grade())).containsExactly(3, 4, 5);
        assertThat(fresh(grade("--languages", assay.write("languages.yaml", "bash: {run: '{tool} -e {main}'}"))))
                .containsExactly(0, 1, 2);
        for (List<String> change : List.of(List.of("-t", "3"), List.of("-m", "99"), List.of("--compare", "lines"))) {
            assertThat(fresh(grade(change))).as(change.toString()).containsExactly(3, 4, 5);
        }
        assertThat(fresh(grade("--no-sandbox"))).hasSize(6);
    }

    @Test
    void whatRanOutsideTheSandboxRunsAgain() {
        Fixtures.assumeSandbox(Fixtures.hasSupervisor(), "the supervisor");
        assay.write("b.sh", ". " + assay.write("helper.sh", "cat"));
        assertThat(gradeWith().verdicts().subList(3, 6)).containsExactly(Verdict.AC, Verdict.WA, Verdict.AC);
        assay.write("helper.sh", "echo 3");

        Assay.Run second = gradeWith();

        assertThat(fresh(second)).containsExactly(3, 4, 5);
        assertThat(second.verdicts().subList(3, 6)).containsExactly(Verdict.WA, Verdict.AC, Verdict.WA);
        assertThat(second.err()).contains("--reuse-unsandboxed");
        assertThat(grade().verdicts()).as("the latest record counts").isEqualTo(second.verdicts());
        gradeWith("--no-sandbox");
        assertThat(fresh(gradeWith("--no-sandbox"))).hasSize(6);
    }

    @Test
    void aChangeToAFileThatTheCheckerNamesJudgesAgain() {
        Path checker = assay.write(
                "check.sh",
                "! cat " + assay.path("lib/tables")
                        + "/* \"${1%.in}.hint\" \"$(dirname \"$1\")/words.txt\" | grep -q new");
        List<String> read = List.of("lib/tables/a", "suite/2.hint", "suite/words.txt");
        read.forEach(name -> assay.write(name, "old"));
        grade("--checker", checker);
        assay.write("suite/notes.md", "no checker reads this");
        assertThat(fresh(grade("--checker", checker))).isEmpty();
        for (String name : read) {
            assay.write(name, "new");
            List<Verdict> verdicts = grade("--checker", checker).verdicts();
            assertThat(List.of(verdicts.get(1), verdicts.get(4))).as(name).containsOnly(Verdict.WA);
            assay.write(name, "old");
        }
    }

    @Test
    void aRunThatLackedAToolOrWhoseCaseChangedMeanwhileRunsAgain() {
        assay.write("a.sh", "no-such-tool");
        assay.write("b.sh", "read n; echo $n; [ $n != 2 ] || echo 2 >" + suite.resolve("2.ans"));
        assertThat(grade("-j", "1").verdicts().get(4)).isEqualTo(Verdict.AC);
        assay.write("suite/2.ans", "3\n");
        assertThat(fresh(grade("-j", "1"))).containsExactly(0, 1, 2, 4);
    }

    @Test
    void aFailureJustBeforeSlurmEndsTheJobIsNeitherScoredNorStored() throws Exception {
        String seconds = Fixtures.uniqueSeconds();
        // As Slurm may, this ends Assay a moment after the second case has failed.
        assay.write(
                "b.sh",
                "read n; [ $n != 4 ] || [ -e again ] || { kill -TERM $(cat assay.pid); sleep " + seconds
                        + "; }; echo $n");
        assay.with("SLURM_JOB_ID", "1");
        ProcessBuilder builder = assay.process(
                "grade",
                suite,
                "-c",
                "sh " + assay.path("b.sh"),
                "--resume",
                directory,
                "-j",
                "1",
                "--json",
                "results.json");
        builder.command().addAll(0, List.of("/bin/sh", "-c", "echo $$ >assay.pid; exec \"$@\"", "sh"));
        assertThat(assay.finish(builder.start()).verdicts()).containsExactly(Verdict.AC, Verdict.JE);

        assay.write("again", "");
        assertThat(fresh(grade())).containsExactly(0, 1, 2, 4, 5);
        assertThat(fresh(grade()))
                .as("failures that no signal follows are stored")
                .isEmpty();
    }

    @Test
    void aProgramThatIsKilledInASlurmJobIsNotAtFault() {
        assay.suite("one", "1\n", "1\n");
        List<String> words = List.of("one", "-c", "kill -KILL $$");
        assertThat(assay.saving("grade", words).verdicts()).containsExactly(Verdict.RTE);
        assertThat(assay.with("SLURM_JOB_ID", "1").saving("grade", words).verdicts())
                .containsExactly(Verdict.JE);
    }

    @Test
    void aJournalCutAtAnyByteGivesExactlyItsWholeRecords() throws IOException {
        Assay.Run unbroken = grade("-j", "1");
        Path file = FileTrees.list(directory).get(0);
        byte[] whole = Files.readAllBytes(file);
        List<String> keys = Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.split(" ")[1])
                .toList();
        int lines = 0;
        for (int length = 0; length < whole.length; lines += whole[length++] == '\n' ? 1 : 0) {
            Files.write(file, Arrays.copyOf(whole, length));
            try (Journal journal = new ResumeDirectory(
                    directory, new ResumeDirectory.Conditions(true, true, true, false, false, false))) {
                assertThat(keys.stream().filter(key -> journal.recall(key, "suite") != null))
                        .hasSize(Math.max(0, lines - 1));
            }
        }
        Files.writeString(file, new String(whole, 0, whole.length - 9, UTF_8).replaceFirst("\"WA\"", "\"AC\""));
        FileTrees.delete(directory.resolve("runs"));
        Assay.Run resumed = grade();
        assertThat(fresh(resumed)).as("a damaged record and a torn one").containsExactly(1, 5);
        assertThat(outcomes(resumed)).isEqualTo(outcomes(unbroken));
        assertThat(fresh(grade())).isEmpty();
    }

    @Test
    void aKilledRunKeepsWhatItFinished() throws Exception {
        String seconds = Fixtures.uniqueSeconds();
        assay.write(
                "b.sh",
                "read n; [ $n != 4 ] || [ -e '" + assay.path("again") + "' ] || sleep " + seconds + "; echo $n");
        Process killed = assay.process(
                        "grade", suite, "-c", "sh " + assay.path("b.sh"), "--resume", directory, "-j", "1", "-t", "30")
                .start();
        Assay.await("the third case runs", () -> Fixtures.isSleeping(seconds));
        killed.destroyForcibly().waitFor();
        assay.write("again", "");
        Assay.Run resumed = grade("-t", "30");
        assertThat(fresh(resumed)).containsExactly(0, 1, 2, 5);
        assertThat(resumed.verdicts().subList(3, 6)).containsExactly(Verdict.AC, Verdict.WA, Verdict.AC);
    }

    @Test
    void runsThatShareADirectoryDoNotSpoilIt() {
        List<Integer> codes = Stream.of("cat", "cat", "echo 1")
                .map(command -> CompletableFuture.supplyAsync(
                        () -> assay.run("grade", suite, "-c", command, "--resume", directory)
                                .code(),
                        work -> new Thread(work).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
        assertThat(codes).containsOnly(1);
        assertThat(fresh(assay.saving(
                        "grade", suite, "-c", "cat", "-c", "echo 1", "--resume", directory, "--reuse-unsandboxed")))
                .isEmpty();
    }

    /** The fixture is frozen: released directories must keep opening, with the same keys. */
    @Test
    void aVersionOneDirectoryStillOpens() throws IOException {
        assumeTrue(Fixtures.hasSupervisor(), "needs the supervisor");
        assay.write("resume/old.journal", Files.readAllBytes(Path.of("src/test/resources/resume/version-1.journal")));
        Assay.Run run =
                assay.saving("grade", suite, "-c", "read n; echo $n", "--resume", directory, "--reuse-unsandboxed");
        assertThat(fresh(run)).isEmpty();
        assertThat(run.verdicts()).containsExactly(Verdict.AC, Verdict.WA, Verdict.AC);
    }

    @Test
    void aNewerVersionIsRefusedAndLeftAlone() {
        Path file = assay.write("resume/new.journal", "assay-resume 2\nwhatever\n");
        Assay.Run run = grade();
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("new.journal", "version \"2\"");
        assertThat(file).hasContent("assay-resume 2\nwhatever\n");
    }
}
