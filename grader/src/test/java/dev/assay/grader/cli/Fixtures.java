package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.program.build.ShellPrograms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The C programs that tests share, and what tests need of the machine. */
public final class Fixtures {
    private static final Path SOURCES = Path.of("src/test/resources/programs").toAbsolutePath();
    private static final Map<String, Path> BUILT = new HashMap<>();

    /** Does what its input says, and then prints {@code ok}. */
    public static final Path MISBEHAVE = SOURCES.resolve("misbehave.c");

    private Fixtures() {}

    /** An executable made from one of the sources. */
    public static synchronized Path built(String name) throws IOException, InterruptedException {
        if (!BUILT.containsKey(name)) {
            Path program = Path.of("target", name).toAbsolutePath();
            assertThat(new ProcessBuilder(
                                    "cc",
                                    "-O1",
                                    "-w",
                                    "-o",
                                    program.toString(),
                                    SOURCES.resolve(name + ".c").toString())
                            .inheritIO()
                            .start()
                            .waitFor())
                    .isZero();
            BUILT.put(name, program);
        }
        return BUILT.get(name);
    }

    public static boolean hasSupervisor() {
        return Fixtures.class.getResource("/dev/assay/grader/process/supervisor-" + System.getProperty("os.arch"))
                != null;
    }

    /** Skips the test on a machine without the program. */
    public static void assumeInstalled(String program) {
        assume(
                !ShellPrograms.search(program, System.getenv("PATH") + ":/usr/sbin", Path.of("/"))
                        .isEmpty(),
                program);
    }

    /** Skips the test on a machine that lacks something. */
    public static void assume(boolean present, String what) {
        assumeTrue(present, "needs " + what);
    }

    /**
     * Skips the test on a machine that lacks a part of the sandbox. Assay itself reports which parts work, so a bug
     * can look like such a machine. With {@code -Dsandbox.required}, which CI sets, the test fails instead.
     */
    public static void assumeSandbox(boolean present, String what) {
        if (System.getProperty("sandbox.required") != null) {
            assertThat(present).as("-Dsandbox.required needs " + what).isTrue();
        }
        assume(present, what);
    }

    /** A number of seconds to sleep for that no other process has among its arguments. It is longer than {@link Assay#await} waits. */
    public static String uniqueSeconds() {
        return "50." + ProcessHandle.current().pid() + System.nanoTime();
    }

    /** Only looks: tests signal no process that they find this way. */
    public static boolean isSleeping(String seconds) {
        return ProcessHandle.allProcesses()
                .anyMatch(process -> List.of(process.info().arguments().orElse(new String[0]))
                        .equals(List.of(seconds)));
    }
}
