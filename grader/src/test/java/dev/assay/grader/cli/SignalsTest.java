package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.model.Verdict;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is left when the grader's JVM is ended. */
@Tag("slow")
class SignalsTest {
    private final String seconds = Fixtures.uniqueSeconds();
    private Assay assay;
    private Path temporary;

    @BeforeEach
    void setUp(@TempDir Path home) throws IOException {
        assumeTrue(Fixtures.hasSupervisor(), "needs the supervisor");
        temporary = Files.createDirectory(home.resolve("tmp"));
        assay = new Assay(home).with("TMPDIR", temporary);
        assay.suite("suite", "0\n", "ok\n", seconds + "\n", "ok\n", "0\n", "ok\n");
        assay.write("wait.sh", "read n; touch note; setsid sleep $n; echo ok\n");
    }

    private Process startAndReachTheSecondCase(String... program) throws Exception {
        ProcessBuilder builder =
                assay.process("grade", "suite", List.of(program), "-j", "1", "-t", "30", "--json", "results.json");
        // A job that a script starts in the background inherits a deaf ear for SIGINT.
        builder.command().addAll(0, List.of("env", "--default-signal=INT"));
        Process grader = builder.start();
        Assay.await("the second case runs", () -> Fixtures.isSleeping(seconds));
        return grader;
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void finishedResultsAreWrittenAndNothingIsLeft(String signal, int code) throws Exception {
        Process grader = startAndReachTheSecondCase("-s", "wait.sh");
        new ProcessBuilder("sh", "-c", "kill -" + signal + " " + grader.pid())
                .start()
                .waitFor();
        Assay.Run run = assay.finish(grader);
        assertThat(run.code()).isEqualTo(code);
        assertThat(run.verdicts()).containsExactly(Verdict.AC);
        assertThat(run.results().complete()).isFalse();
        assertThat(run.results().solutions().get(0).verdict()).isNotEqualTo(Verdict.AC);
        assertThat(Fixtures.isSleeping(seconds)).isFalse();
        assertThat(temporary).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"-s, wait.sh", "-c, bash wait.sh"})
    void afterKillNineNoProcessIsLeftAndTheNextRunTidiesUp(String flag, String program) throws Exception {
        Process grader = startAndReachTheSecondCase(flag, program);
        List<ProcessHandle> started = grader.descendants().toList();
        assertThat(assay.run("grade", assay.path("suite"), "-c", "echo ok").code())
                .isZero();
        assertThat(temporary).as("a live run's files").isNotEmptyDirectory();
        grader.destroyForcibly().waitFor();
        // The sleep would outlast this wait. A process that has ended but is not yet reaped has no command.
        Assay.await(
                "all have ended",
                () -> started.stream()
                        .allMatch(process -> process.info().command().isEmpty()));
        assertThat(assay.run("grade", assay.path("suite"), "-c", "echo ok").code())
                .isZero();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aLocaleThatCannotSpellANameIsAnErrorAndNoMark() throws Exception {
        assay.suite("all/套件", "1\n", "1\n");
        assay.suite("plain", "1\n", "1\n");
        assay.write("class/ann/main.sh", "cat");
        assay.write("class/bob/张三.sh", "cat");
        for (String words : List.of("all/套件 -c cat", "all -c cat", "plain --solutions class")) {
            Assay.Run run = assay.finish(assay.with("LC_ALL", "C")
                    .process("grade", List.of(words.split(" ")), "--gradebook", "marks.csv")
                    .start());
            assertThat(run.err()).as(words).contains("this name needs UTF-8", "LC_ALL=C.UTF-8");
            assertThat(run.code()).isEqualTo(2);
            assertThat(assay.path("marks.csv")).doesNotExist();
        }
    }

    @Test
    void resultsThatAFullDiskLosesAreAFault() throws Exception {
        Fixtures.assume(new File("/dev/full").exists(), "/dev/full");
        assay.write("process.out", "");
        Assay.Run run = assay.finish(assay.process("grade", assay.suite("full", "1", "1"), "-c", "cat")
                .redirectOutput(new File("/dev/full"))
                .start());
        assertThat(run.err()).contains("could not be written to standard output");
        assertThat(run.code()).isEqualTo(3);
    }
}
