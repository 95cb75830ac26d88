package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Choosing what {@code assay validate} runs, accepting its findings, and writing its time limit. */
@Tag("slow")
class ValidateCommandTest {
    private Assay assay;

    @BeforeEach
    void start(@TempDir Path home) {
        assay = new Assay(home);
    }

    @Test
    void runsTheChosenPartAndAcceptsListedFindings() {
        assay.suite("t", "1\n", "1\n", "2\n", "2\n");
        assay.write("t/solutions/accepted/a.sh", "cat\n");
        assay.write("t/solutions/wrong_answer/one.sh", "echo 1\n");
        Assay.Run part =
                assay.saving("validate", "t", "--cases", "1", "-s", "t/solutions/wrong_answer/one.sh", "--strict");
        assertThat(part.code()).as(part.out()).isZero();
        assertThat(part.only().solution()).isEqualTo("wrong_answer/one.sh");

        assay.write("t/solutions/wrong_answer/right.sh", "cat\n");
        assay.write("t/assay.yaml", "accept: [{code: wrong-solution-passes, path: '**/right.sh', reason: known}]\n");
        Assay.Run accepted = assay.run("validate", "t", "--strict");
        assertThat(accepted.code()).as(accepted.out()).isZero();
        Assay.Run merged = assay.run(
                "report",
                assay.saving("validate", "t", "--strict", "--shard", "1/2").json(),
                assay.saving("validate", "t", "--strict", "--shard", "2/2").json());
        assertThat(merged.code()).as(merged.out()).isZero();

        assay.write("t/assay.yaml", "accept: [{code: wrong-solution-passes, path: other.sh}]\n");
        Assay.Run unused = assay.run("validate", "t");
        assertThat(unused.code()).isEqualTo(1);
        assertThat(unused.out()).contains("accept-unused");
    }

    @Test
    void writesTheInferredLimit() {
        assay.write("p/problem.yaml", "name: p\n");
        assay.suite("p/data/secret", "1\n", "1\n");
        assay.write("p/submissions/accepted/a.sh", "cat\n");
        assertThat(assay.run("validate", "p", "--write-time-limit", "--cases", "1")
                        .code())
                .isEqualTo(2);
        assertThat(assay.run("validate", "p", "--write-time-limit").code()).isZero();
        assertThat(assay.path("p/.timelimit")).hasContent("1");
    }

    @Test
    void aSolutionIsNamedOnceEvenIfItsNameHasASpace() {
        assay.suite("spaced", "1\n", "1\n");
        assay.write("spaced/solutions/accepted/my try.sh", "echo 2\n");

        assertThat(assay.run("validate", "spaced").out())
                .contains("accepted/my try.sh")
                .doesNotContain("my try.sh: accepted/my try.sh");
    }

    @Test
    void aCompilersErrorIsQuotedOnceBelowTheBriefReason() {
        Fixtures.assumeInstalled("gcc");
        assay.suite("plain", "1\n", "1\n");
        assay.write("broken.c", "#error unfinished\n");

        assertThat(assay.run("grade", "plain", "-s", "broken.c").out())
                .contains("CE it does not compile\n")
                .doesNotContain("it does not compile:");
    }
}
