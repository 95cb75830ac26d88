package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.program.build.ShellPrograms;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real profilers, on slowdowns so gross that no load on the machine can hide them. */
@Tag("slow")
class ExplainCommandTest {
    private static final String C = """
            volatile long sink;
            __attribute__((noinline)) void steady(void) { for (int i = 0; i < 500000; i++) sink = i; }
            __attribute__((noinline)) void slowed(void) { for (int i = 0; i < %d; i++) sink += 2; }
            int main(void) { steady(); slowed(); }
            """;

    @TempDir
    Path home;

    private Assay assay;

    @BeforeEach
    void start() {
        assay = new Assay(home);
    }

    private static void assumeInstalled(String tool) {
        assumeTrue(
                !ShellPrograms.search(tool, System.getenv("PATH"), Path.of("/")).isEmpty(), "needs " + tool);
    }

    private Assay.Run explain(String flag, Object old, Object now) {
        Assay.Run run = assay.saving("bench", flag, old, flag, now, "--runs", 6, "--explain");
        assertThat(run.code()).as(run.toString()).isEqualTo(1);
        return run;
    }

    private Assay.Run explainSources(String name, String template, int old, int now) {
        return explain(
                "-s",
                assay.write("old/" + name, template.formatted(old)),
                assay.write("new/" + name, template.formatted(now)));
    }

    private static Comparison cpu(Assay.Run run) {
        return run.results().comparisons().stream()
                .filter(row -> row.metric().equals("cpu"))
                .findFirst()
                .orElseThrow();
    }

    private static void assertFirstCause(Assay.Run run, String function) {
        assertThat(cpu(run).causes()).as(run.toString()).isNotEmpty();
        assertThat(cpu(run).causes().get(0).function()).as(run.toString()).isEqualTo(function);
        assertThat(run.out()).contains("Causes in", function);
    }

    @Test
    void namesAPythonFunctionInTheSandbox() {
        assumeInstalled("python3");
        String source = """
                import os, threading
                def count(n):
                    for i in range(n):
                        pass
                def slowed():
                    for i in range(%d):
                        pass
                thread = threading.Thread(target=count, args=[1000000])
                thread.start()
                thread.join()
                slowed()
                os._exit(0)
                """;

        Assay.Run run = explainSources("work.py", source, 1000, 6_000_000);

        assertFirstCause(run, "slowed");
        assertThat(cpu(run).explanation().frames())
                .anyMatch(frame -> frame.function().equals("count"));
    }

    @Test
    void listsTheHottestFunctionsOfOneProgramWithoutInflatingSmallOnes() {
        assumeInstalled("python3");
        Path program = assay.write("work.py", """
                import time
                def small():
                    pass
                def calls():
                    for i in range(10000):
                        small()
                def loops():
                    for i in range(10000):
                        pass
                def spend(seconds, work):
                    end = time.thread_time() + seconds
                    while time.thread_time() < end:
                        work()
                spend(0.15, loops)
                spend(0.05, calls)
                """);

        Assay.Run run = assay.saving("bench", "-s", program, "--runs", 1, "--explain");

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(run.out()).contains("Hottest in", "loops");
        assertThat(run.results().measurements().get(0).hotspots().get(0).functions())
                .filteredOn(one -> !one.function().equals("(start-up)"))
                .first()
                .matches(first -> first.function().equals("loops"));
        assertThat(Measurement.forHistory(run.results()))
                .allMatch(one -> one.hotspots().isEmpty());
    }

    @Test
    void withoutValgrindTheVerdictStaysAndOneLineSaysWhatToInstall() {
        assay.with("PATH", home);

        Assay.Run run = explain("-c", "i=0; :", "i=0; while [ $i -lt 20000 ]; do i=$((i+1)); done");

        assertThat(cpu(run).status()).isEqualTo(Comparison.Status.REGRESSION);
        assertThat(cpu(run).causes()).isEmpty();
        assertThat(run.out().lines().filter(line -> line.contains("install valgrind")))
                .hasSize(1);
    }

    @Test
    @Tag("extended")
    void namesANativeFunctionInTheSandbox() {
        assumeInstalled("gcc");
        assumeInstalled("valgrind");

        assertFirstCause(explainSources("work.c", C, 1000, 40_000_000), "slowed");
    }

    @Test
    @Tag("extended")
    void namesAJavaMethodInTheSandbox() {
        String source = """
                public class Work {
                    static long slowed(long x) { for (int i = 0; i < %d; i++) x = (x ^ x >>> 7) * 31; return x; }
                    public static void main(String[] args) { System.out.println(slowed(1)); }
                }
                """;

        assertFirstCause(explainSources("Work.java", source, 1000, 200_000_000), "Work.slowed");
    }
}
