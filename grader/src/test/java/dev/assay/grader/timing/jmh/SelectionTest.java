package dev.assay.grader.timing.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.support.Shell;
import java.io.File;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which benchmarks the commands time. In the files here, {@code «old|new»} is what the two versions have. */
@Tag("slow")
class SelectionTest {
    private static final String HEAD = """
            package p;
            import java.nio.file.*;
            import java.util.*;
            import org.openjdk.jmh.annotations.*;
            import static org.openjdk.jmh.infra.Blackhole.consumeCPU;
            """;

    private static final Map<String, String> PLANTED = Map.of(
            "src/p/B.java",
            HEAD + """
            @State(Scope.Thread) @BenchmarkMode(Mode.AverageTime)
            public class B {
                long calls;
                @Benchmark public void untouched() { Lib.same(); }
                @Benchmark public void late() { if (++calls == 1L << 40) Lib.late(); }
                @Benchmark public void initialiser() { consumeCPU(Lib.Table.size); }
                @Benchmark public void constant() { consumeCPU(Lib.STEPS); }
                @Benchmark public Object layout() { return new Lib.Cell(); }
                @Benchmark public int override() { return Objects.hashCode(new Lib.Key()); }
                @Benchmark public void lambda() { Lib.task().run(); }
                @Benchmark public void reflection() throws Exception { Class.forName("p.Lib$Hidden").getMethod("f").invoke(null); }
                @Benchmark public void service() { ServiceLoader.load(Task.class).forEach(Task::run); }
                @Benchmark public void resource() throws Exception { try (var in = B.class.getResourceAsStream("/steps")) { consumeCPU(in.read()); } }
                @Benchmark public void dependency() { d.Dependency.f(); }
                @Benchmark public void library() { Lib.Native.f(); }
                @Benchmark @Fork(jvmArgsAppend = "«-Xmixed|-Xint»") public void flags() { Lib.same(); }
            }""",
            "src/p/Lib.java",
            HEAD + """
            interface Task { void run(); }
            public class Lib {
                static final int STEPS = «10|1000»;
                static void same() { consumeCPU(10); }
                static void late() { consumeCPU(«10|1000»); }
                static void unused(int steps) { consumeCPU(«1|2» * steps); }
                static Runnable task() { return () -> consumeCPU(«10|1000»); }
                static class Table { static int size = «10|1000»; }
                static class Cell { int a; «|long b, c, d;» }
                static class Key { «|public int hashCode() { consumeCPU(1000); return 0; }» }
                public static class Hidden { public static void f() { consumeCPU(«10|1000»); } }
                public static class Quick implements Task { public void run() {} }
                public static class Slow implements Task { public void run() { consumeCPU(100000); } }
                static class Native { static { System.load(Path.of("libf.so").toAbsolutePath().toString()); } static native void f(); }
            }""",
            "resources/META-INF/services/p.Task",
            "p.Lib$«Quick|Slow»",
            "resources/steps",
            "«0|z»",
            "dependency/Dependency.java",
            "package d; public class Dependency { public static void f() { new int[«1|1000»].clone(); } }",
            "f.c",
            "void Java_p_Lib_00024Native_f(void) { for (volatile int i = 0; i < «10|10000»; i++); }");

    private static final Map<String, String> SMALL = Map.of(
            "src/p/B.java",
            HEAD + "@BenchmarkMode(Mode.AverageTime) public class B { @Benchmark public void work() { Lib.work(); } }",
            "src/p/Lib.java",
            HEAD
                    + "«|// A comment.\n» class Lib { static void work() { consumeCPU(1000); } int unused() { return «1|2»; } }");

    private static final List<String> SHORT = List.of("--", "-wi", "0", "-i", "1", "-r", "20ms");

    @TempDir
    Path home;

    private Assay assay;

    /** Commits the old version, and leaves the new one in the working tree. */
    private void write(Map<String, String> files) throws Exception {
        assay = new Assay(home.toRealPath());
        assay.write(".gitignore", "*.json\nstore\n");
        for (String side : List.of("$1", "$2")) {
            files.forEach((name, text) -> assay.write(name, text.replaceAll("(?s)«(.*?)\\|(.*?)»", side)));
            if (side.equals("$1")) {
                commit();
            }
        }
    }

    private void commit() throws Exception {
        Process git = new ProcessBuilder(
                        "sh",
                        "-c",
                        "git init -q -b main && git add . && git -c user.name=t -c user.email=t@example.org commit -qm next")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
    }

    /** The flags that build and name the benchmarks. {@code before} makes {@code lib}. */
    private static List<String> jmh(String before) throws Exception {
        String libraries =
                JmhTest.libraries().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        String javac =
                Shell.quote(Path.of(System.getProperty("java.home"), "bin", "javac")
                                .toString()) + " -J-XX:TieredStopAtLevel=1";
        return List.of(
                "--build",
                "mkdir lib && " + before.replace("javac", javac) + " && " + javac + " -cp lib:" + Shell.quote(libraries)
                        + " -processor " + JmhTest.PROCESSOR + " -d classes src/p/*.java",
                "--jmh",
                "classes:lib:" + libraries);
    }

    private static List<String> skipped(Assay.Run run) {
        return run.results().comparisons().stream()
                .filter(Comparison::isSameCode)
                .map(Comparison::name)
                .toList();
    }

    @Test
    @Tag("extended")
    void noKindOfSlowdownIsSkipped() throws Exception {
        write(PLANTED);

        Assay.Run run = assay.saving(
                "gate",
                List.of("--base", "main", "--runs", 1),
                jmh("cp -r resources/* lib && cc -shared -fPIC -o libf.so f.c && javac -d lib dependency/*.java"),
                SHORT);

        assertThat(skipped(run)).as(run.toString()).containsExactly("p.B.untouched avgt");
        assertThat(run.results().comparisons())
                .filteredOn(row -> row.metric().equals("score") && row.newValue() != null && row.oldValue() != null)
                .hasSize(12);
        assertThat(run.results().untimedChanges()).containsExactly("p.Lib.late()", "p.Lib.unused(int)");
    }

    @Test
    void aGateThatHasNothingToTimePasses() throws Exception {
        write(SMALL);

        Assay.Run run = assay.saving("gate", List.of("--base", "main"), jmh("true"));

        assertThat(skipped(run)).as(run.toString()).containsExactly("p.B.work avgt");
        assertThat(run.results().comparisons().get(0).status()).isEqualTo(Comparison.Status.UNCHANGED);
        assertThat(run.results().untimedChanges()).containsExactly("p.Lib.unused()");
        assertThat(run.code()).isZero();
    }

    /** A value without a trace would count as running all that it can reach. */
    @Test
    @Tag("extended")
    void valuesAfterTheFirstThatMeetsTheChangeAreTracedToo() throws Exception {
        write(Map.of("src/p/B.java", HEAD + """
                @State(Scope.Thread) @BenchmarkMode(Mode.AverageTime)
                public class B {
                    @Param({"0", "1", "2"}) int kind;
                    @Benchmark public void work() { if (kind == 1) Lib.one(); if (kind == 2) Lib.two(); if (kind == 3) Lib.three(); }
                }""", "src/p/Lib.java", HEAD + """
                class Lib {
                    static void one() { consumeCPU(«1|2»); }
                    static void two() { consumeCPU(«1|2»); }
                    static void three() { consumeCPU(«1|2»); }
                }"""));

        Assay.Run run = assay.saving("gate", List.of("--base", "main", "--runs", 1), jmh("true"), SHORT);

        assertThat(run.results().untimedChanges()).as(run.toString()).containsExactly("p.Lib.three()");
    }

    @Test
    @Tag("extended")
    void allTimesTheSameCode() throws Exception {
        write(SMALL);

        Assay.Run run = assay.saving("gate", List.of("--base", "main", "--all", "--runs", 1), jmh("true"), SHORT);

        assertThat(run.results().comparisons()).as(run.toString()).isNotEmpty().allMatch(row -> row.newValue() != null);
    }

    /** A benchmark with a rare path that has changed, which runs {@code whenTraced} in the tracer's JVM alone. */
    private void writeRarePath(String whenTraced) throws Exception {
        write(Map.of("src/p/B.java", HEAD + """
                @State(Scope.Thread) @BenchmarkMode(Mode.AverageTime)
                public class B {
                    boolean never;
                    @Setup public void setUp() throws Exception {
                        if (System.getProperty("sun.java.command").contains("TraceMain")) { %s }
                    }
                    static void rare() { consumeCPU(«1|2»); }
                    @Benchmark public void work() { if (never) rare(); }
                }""".formatted(whenTraced)));
    }

    @Test
    @Tag("extended")
    void aTraceIsCached(@TempDir Path outside) throws Exception {
        writeRarePath("Files.createTempFile(Path.of(\"" + outside + "\"), null, null);");

        for (int i = 0; i < 2; i++) {
            Assay.Run run = assay.saving("gate", List.of("--base", "main", "--runs", 1), jmh("true"), SHORT);

            assertThat(run.results().untimedChanges()).as(run.toString()).containsExactly("p.B.rare()");
        }
        assertThat(outside.toFile().list()).hasSize(1);
    }

    @Test
    @Tag("extended")
    void aBenchmarkWhoseTraceDoesNotEndIsTimed() throws Exception {
        writeRarePath("Thread.sleep(200_000);");

        Assay.Run run =
                assay.saving("gate", List.of("--base", "main", "--runs", 1, "--budget", "30s"), jmh("true"), SHORT);

        assertThat(run.results().comparisons()).as(run.toString()).isNotEmpty().allMatch(row -> row.newValue() != null);
        assertThat(run.results().untimedChanges()).isEmpty();
    }

    private Assay.Run gateHarness(String script, Map<String, String> files, String... flags) throws Exception {
        Map<String, String> all = new HashMap<>(files);
        all.put("harness", script + "\necho sort 1 ms\n");
        write(all);
        return assay.saving(
                "gate", List.of("--base", "main", "--self-timed", "--runs", 5, "-c", "sh harness"), List.of(flags));
    }

    @Test
    void aHarnessThatReadsNothingChangedIsSkipped() throws Exception {
        Assay.Run run = gateHarness("cat data >/dev/null", Map.of("data", "1", "notes", "«1|2»"));

        assertThat(skipped(run)).as(run.toString()).containsExactly("sort");
        assertThat(run.code()).isZero();
    }

    @ParameterizedTest
    @Tag("extended")
    @CsvSource(
            delimiter = ';',
            value = {
                "cat notes >/dev/null; --build=true",
                "read line <>notes; --build=true",
                "cat made >/dev/null; --build=cp notes made",
                "test -e 2; --build=touch $(cat notes)",
                "true; --setup=true",
                "true; --all"
            })
    void aHarnessIsTimedIfItMayDiffer(String script, String flag) throws Exception {
        Assay.Run run = gateHarness(script, Map.of("notes", "«1|2»"), flag);

        assertThat(run.results().comparisons())
                .as(run.toString())
                .extracting(Comparison::pairs)
                .containsExactly(5);
    }

    @Test
    @Tag("extended")
    void aHarnessThatAsksAServerIsTimed() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 50, JmhHostMain.loopback())) {
            Assay.Run run = gateHarness(
                    "bash -c ': </dev/tcp/127.0.0.1/" + server.getLocalPort() + "'", Map.of("notes", "«1|2»"));

            assertThat(run.results().comparisons())
                    .as(run.toString())
                    .extracting(Comparison::pairs)
                    .containsExactly(5);
        }
    }

    @Test
    @Tag("extended")
    void bisectAndHistoryPassOverCommitsWithTheSameCode() throws Exception {
        write(Map.of("harness", "echo sort 1 ms", "notes", "«1|2»"));
        commit();
        for (String file : List.of("notes", "notes", "harness", "notes")) {
            assay.write(
                    file,
                    file.equals("harness") ? "echo sort 2 ms" : "changed " + Files.readString(home.resolve(file)));
            commit();
        }
        List<String> harness = List.of("--self-timed", "-c", "sh harness");

        Assay.Run bisect = assay.saving("bisect", List.of("--good", "HEAD~5", "--bad", "HEAD"), harness);
        Assay.Run history = assay.saving("history", "HEAD~5..HEAD", List.of("--store", "store"), harness);

        assertThat(history.results().commits())
                .as(history.toString())
                .extracting(commit -> commit.comparisons().get(0).isSameCode())
                .containsExactly(true, true, true, false, false);
        String slower = history.results().commits().get(3).commit().shortId();
        assertThat(bisect.results().bisection().outcome()).as(bisect.toString()).isEqualTo(Bisection.Outcome.FOUND);
        assertThat(bisect.results().bisection().toString()).contains(slower);
        assertThat(history.code()).isZero();
        assertThat(history.out()).contains("slower at " + slower);
    }
}
