package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.timing.Valgrind;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CountInstructionsTest {
    private static final List<String> ONCE = List.of("--count-instructions", "--runs", "1");

    @TempDir
    Path home;

    private Assay assay;

    @BeforeEach
    void create() {
        assay = new Assay(home);
    }

    private void assumeValgrind() {
        assumeTrue(Valgrind.find(System.getenv(), home).isPresent(), "needs valgrind");
    }

    private Path program(String name, int steps, String then) {
        return assay.write(name, """
                #include <stdio.h>
                #include <stdlib.h>
                #include <sys/wait.h>
                #include <unistd.h>
                int main(void) {
                    for (volatile int i = 0; i < %d; i++) {}
                    %s
                    puts("1");
                }
                """.formatted(steps, then));
    }

    private static List<Comparison> counts(Assay.Run run) {
        return run.results().comparisons().stream()
                .filter(row -> row.metric().equals("instructions"))
                .toList();
    }

    @Test
    void halfAPercentIsFoundFromOnePairAndALongerPathIsNoChange() {
        assumeValgrind();
        Path suite = assay.suite("one", "1\n", "1\n");

        Assay.Run run = assay.saving(
                "bench",
                suite,
                ONCE,
                List.of("-s", program("a.c", 1_000_000, "")),
                List.of("-s", program("same-with-a-longer-name.c", 1_000_000, "")),
                List.of("-s", program("more.c", 1_005_000, "")));

        assertThat(counts(run))
                .extracting(Comparison::name, Comparison::status, Comparison::pairs)
                .containsExactly(
                        tuple("one/1 [same-with-a-longer-name.c]", Status.UNCHANGED, 1),
                        tuple("one (total) [same-with-a-longer-name.c]", Status.UNCHANGED, 1),
                        tuple("one/1 [more.c]", Status.REGRESSION, 1),
                        tuple("one (total) [more.c]", Status.REGRESSION, 1));
        assertThat(counts(run).get(2).ratio()).isCloseTo(1.005, within(0.0005));
        assertThat(run.code()).isEqualTo(ExitCode.FAILED);
        // Valgrind alone takes more memory than this.
        assertThat(run.results().measurements())
                .filteredOn(one -> one.metric().equals("memory"))
                .isNotEmpty()
                .allMatch(one -> one.value() < 10e6);
    }

    @Test
    @Tag("extended")
    void aParentsWorkIsCountedOnceHoweverItStartsAChild() {
        assumeValgrind();
        Assay.Run run = assay.with("ASSAY_COUNTER", "valgrind")
                .saving(
                        "bench",
                        ONCE,
                        List.of("--threshold", "10%", "-s", program("alone.c", 5_000_000, "")),
                        List.of("-s", program("fork.c", 5_000_000, "if (!fork()) _exit(0); wait(0);")),
                        List.of("-s", program("system.c", 5_000_000, "if (system(\"/bin/true\")) return 1;")),
                        List.of("-s", program("exec.c", 5_000_000, "execl(\"/bin/true\", \"true\", NULL);")),
                        List.of("-s", program("child.c", 5_000_000, """
                                if (!fork()) { for (volatile int i = 0; i < 5000000; i++) {} _exit(0); } wait(0);""")));

        assertThat(counts(run)).extracting(row -> Math.round(10 * row.ratio())).containsExactly(10L, 10L, 10L, 20L);
    }

    @Test
    @Tag("extended")
    void whatCannotBeCountedKeepsItsVerdictAndFailsTheRun() {
        assumeValgrind();
        String java = System.getProperty("java.home") + "/bin/java";

        Assay.Run run = assay.with("ASSAY_COUNTER", "valgrind")
                .saving(
                        "bench",
                        ONCE,
                        List.of("-c", "true", "-c", "true"),
                        List.of("-n", "a", "-n", "b", "-n", "jvm", "-n", "fragile"),
                        List.of("-c", "true && " + java + " -version"),
                        List.of("-c", "test -z \"$LD_PRELOAD\""));

        assertThat(counts(run))
                .extracting(Comparison::name, Comparison::status)
                .containsExactly(tuple("b", Status.UNCHANGED), tuple("fragile", Status.INCONCLUSIVE));
        assertThat(run.results().findings())
                .filteredOn(finding -> finding.code().equals("not-counted"))
                .extracting(Finding::message)
                .satisfiesExactly(
                        jvm -> assertThat(jvm).startsWith("jvm cannot be counted: a JVM"),
                        fragile -> assertThat(fragile).contains("passes by itself, but failed with valgrind"));
        assertThat(run.results().results()).isEmpty();
        assertThat(run.code()).isEqualTo(ExitCode.FAILED);
    }

    @Test
    void jmhAndAMissingToolAreRefusedWithAdvice() {
        Assay.Run jmh = assay.run("bench", ONCE, "--jmh", "a.jar");
        Assay.Run missing =
                assay.with("ASSAY_COUNTER", "valgrind").with("PATH", home).run("bench", ONCE, "-c", "/bin/sh -c :");

        assertThat(List.of(jmh.code(), missing.code())).containsOnly(ExitCode.BAD_INPUT);
        assertThat(jmh.err()).contains("does not apply to JMH jars");
        assertThat(missing.err()).contains("install valgrind");
    }
}
