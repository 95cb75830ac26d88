package dev.assay.grader.timing.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.run.Machine;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.SessionOptions;
import dev.assay.grader.support.Interruption;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
@Isolated("it measures times")
class JmhTest {
    static final String PROCESSOR = "org.openjdk.jmh.generators.BenchmarkProcessor";

    static final List<String> TINY = List.of("-wi", "0", "-i", "1", "-r", "20ms");

    static final String SOURCE = """
            package p;
            import java.nio.file.*;
            import org.openjdk.jmh.annotations.*;

            @BenchmarkMode(Mode.AverageTime)
            public class B {
                static final boolean NEW = %s;

                @Benchmark public byte[] grows() { return new byte[NEW ? 100_000 : 1000]; }
                @Benchmark public void breaks() { if (NEW) throw new IllegalStateException("planted"); }
                @Benchmark public void hangs() throws Exception { Thread.sleep(NEW ? 60_000 : 1); }
                @Benchmark public void %s() {}
                @Benchmark @Threads(2) public void twoThreads() {}
                @Benchmark @Fork(jvmArgsAppend = "-Dannotated=yes") public void watched(Witness witness) {}
                @Benchmark @BenchmarkMode({Mode.Throughput, Mode.SingleShotTime}) @Warmup(iterations = 3) @Measurement(batchSize = 4)
                public void varied(Sizes sizes) {}

                @Benchmark @BenchmarkMode(Mode.SampleTime) @Group("group") public void read() {}
                @Benchmark @BenchmarkMode(Mode.SampleTime) @Group("group") public void write() {}
                @Benchmark public void counted(Counters c) { if (NEW) c.failed++; else c.made++; }
                @Benchmark public void prepared(Buffer buffer) {}

                @Benchmark public void locks(Lock lock) {}

                @State(Scope.Benchmark) public static class Lock {
                    @Param({"fail", "wait"}) public String ifHeld;
                    java.nio.channels.FileChannel file;
                    @Setup public void take() throws Exception {
                        file = new java.io.RandomAccessFile(System.getenv("LOCK"), "rw").getChannel();
                        java.util.Objects.requireNonNull(ifHeld.equals("wait") ? file.lock() : file.tryLock(), "held");
                    }
                }
                @AuxCounters @State(Scope.Thread) public static class Counters { public long made, failed; }
                @State(Scope.Thread) public static class Buffer {
                    byte[] bytes;
                    @Setup(Level.Invocation) public void fill() { bytes = new byte[NEW ? 4096 : 16]; }
                }
                @State(Scope.Benchmark) public static class Sizes { @Param({"1", "2"}) public int n; }

                @State(Scope.Benchmark) public static class Witness {
                    @TearDown public void tell() throws Exception {
                        Files.writeString(Path.of(System.getenv("WITNESS")), String.join(";",
                                java.lang.management.ManagementFactory.getGarbageCollectorMXBeans().get(0).getName(),
                                Runtime.getRuntime().availableProcessors() + " " + System.getProperty("annotated"),
                                Files.readString(Path.of("/proc/thread-self/status")).replaceAll("(?s).*Cpus_allowed_list:.(\\\\S+).*", "$1\\n")),
                                StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                    }
                }
            }
            """;

    private static Path oldJar;
    private static Path newJar;
    private static String newClassPath;

    private Assay assay;

    @BeforeAll
    static void buildJars(@TempDir Path home) throws Exception {
        oldJar = build(home, "old", SOURCE.formatted(false, "removed"));
        newJar = build(home, "new", SOURCE.formatted(true, "added"));
    }

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
    }

    @Test
    void aGateFailsIfTheBaseHasNoJar() throws Exception {
        String commit = "git init -q && git -c user.name=t -c user.email=t@example.org commit -qm old --allow-empty";
        assertThat(new ProcessBuilder("sh", "-c", commit)
                        .directory(assay.path("").toFile())
                        .start()
                        .waitFor())
                .isZero();
        Files.copy(newJar, assay.path("b.jar"));

        Assay.Run run = assay.saving("gate", "--base", "HEAD", "--jmh", "b.jar", "--runs", 1, "--", "grows", TINY);

        assertThat(run.code()).as(run.toString()).isOne();
        assertThat(run.results().findings()).extracting(Finding::code).contains("baseline-absent", "nothing-compared");
    }

    /** The jars that a benchmark needs to be compiled and run. */
    static List<Path> libraries() throws Exception {
        List<Path> libraries = new ArrayList<>();
        for (String type : List.of(
                PROCESSOR, "org.openjdk.jmh.Main", "joptsimple.OptionParser", "org.apache.commons.math3.util.Pair")) {
            libraries.add(Path.of(Class.forName(type)
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI()));
        }
        return libraries;
    }

    static Path build(Path home, String name, String source) throws Exception {
        List<Path> libraries = libraries();
        Path classes = Files.createDirectory(home.resolve(name));
        Path file = Files.writeString(classes.resolve("B.java"), source);
        String classPath = libraries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-cp",
                                classPath,
                                "-processor",
                                PROCESSOR,
                                "-d",
                                classes.toString(),
                                file.toString()))
                .isZero();
        newClassPath = classes + File.pathSeparator + classPath;
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        libraries.stream().map(path -> path.toUri().toString()).collect(Collectors.joining(" ")));
        Path jar = home.resolve(name + ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                Stream<Path> files = Files.walk(classes)) {
            for (Path entry : files.filter(Files::isRegularFile).toList()) {
                out.putNextEntry(new ZipEntry(classes.relativize(entry).toString()));
                Files.copy(entry, out);
            }
        }
        return jar;
    }

    @Test
    void forksArePairedAndEveryBenchmarkIsAccountedFor() {
        Assay.Run run = assay.saving(
                "bench",
                "--jmh",
                oldJar,
                "--jmh",
                newJar,
                "--runs",
                3,
                "--",
                "grows|breaks|added|removed",
                "-f",
                1,
                TINY);

        assertThat(run.results().comparisons())
                .as(run.toString())
                .extracting(Comparison::name, Comparison::metric, Comparison::status, Comparison::pairs)
                .hasSize(5)
                .contains(
                        tuple("p.B.grows avgt", "allocation", Status.REGRESSION, 3),
                        tuple("p.B.breaks avgt", "score", Status.MISSING, null),
                        tuple("p.B.removed avgt", "score", Status.MISSING, null),
                        tuple("p.B.added avgt", "score", Status.NEW, null));
        assertThat(run.out()).contains("IllegalStateException: planted");
        assertThat(run.err()).contains("[forks-ignored]", "-f does not apply");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void warmForksTakeTurnsOnOneCoreAndRunTheirTearDown() throws IOException {
        assumeTrue(Files.exists(Path.of("/usr/bin/taskset")), "a duet needs taskset");
        assay.with("WITNESS", assay.path("witness"));

        Assay.Run run = assay.saving(
                "bench",
                "--jmh",
                oldJar,
                "--jmh",
                newJar,
                "--runs",
                1,
                "--schedule",
                "duet",
                "--",
                "watched|twoThreads",
                "-wi",
                2,
                "-w",
                "50ms",
                "-i",
                1,
                "-r",
                "40ms");

        assertThat(run.results().comparisons())
                .as(run.toString())
                .extracting(Comparison::name, Comparison::schedule)
                .containsOnly(tuple("p.B.watched avgt", "duet"), tuple("p.B.twoThreads avgt", "interleaved"));
        assertThat(run.results().environment().method().get("schedule")).contains(TurnPlan.THREADED);
        // Each fork wrote down its processor count, an option from its annotation, and its worker's cores.
        List<String> forks = Files.readAllLines(assay.path("witness"));
        assertThat(forks).hasSize(2).containsOnly(forks.get(0));
        assertThat(forks.get(0)).matches(".*;" + Machine.cores() + " yes;\\d+");
    }

    @Test
    @Tag("extended")
    void forksThatNeedOneLockRunApart() {
        assay.with("LOCK", assay.path("lock"));

        Assay.Run run = assay.saving("bench", "--jmh", oldJar, "--jmh", newJar, "--runs", 1, "--", "locks", TINY);

        assertThat(run.results().comparisons())
                .as(run.toString())
                .filteredOn(row -> row.metric().equals("score"))
                .hasSize(2)
                .allSatisfy(row -> {
                    assertThat(row.pairs()).isEqualTo(1);
                    assertThat(row.note()).contains("two forks could not run at once");
                });
    }

    @Test
    @Tag("extended")
    void subScoresAreComparedAndUntimedAllocationIsNot() {
        assay.write("assay-bench.yaml", "benchmarks: [{match: '*:failed *', better: lower}]");

        Assay.Run run = assay.saving(
                "bench",
                "--jmh",
                oldJar,
                "--jmh",
                newClassPath,
                "--runs",
                1,
                "--",
                "group|counted|prepared",
                "-wi",
                0,
                "-i",
                2,
                "-r",
                "20ms");

        assertThat(run.results().comparisons())
                .as(run.toString())
                .extracting(Comparison::name, Comparison::metric, Comparison::unit)
                .contains(
                        tuple("p.B.group:write sample", "score", "s/op"),
                        tuple("p.B.group:write:p0.99 sample", "score", "s/op"),
                        tuple("p.B.group:p0.99 sample", "score", "s/op"),
                        tuple("p.B.counted:made avgt", "counter", "ops/s"),
                        tuple("p.B.counted:failed avgt", "counter", "#/s"),
                        tuple("p.B.prepared avgt", "score", "s/op"))
                .doesNotContain(tuple("p.B.prepared avgt", "allocation", "B/op"));
        assertThat(run.results().findings()).extracting(Finding::code).contains("allocation-not-compared");
    }

    private static Session openSession() throws IOException {
        return new Session(
                SessionOptions.DEFAULT.withSandbox(Session.Sandbox.OFF).withColdStart(true),
                Path.of("").toAbsolutePath(),
                System.getenv(),
                new Interruption());
    }

    private JmhJar openJar(Session session, String... options) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("WITNESS", assay.path("witness").toString());
        return new JmhJar(
                new JmhJar.Setup(session, environment, List.of(options)),
                new JmhJar.Source("new", new JmhClassPath(List.of(newJar)), newJar.getParent(), environment));
    }

    @Test
    void aForkWithNoWarmUpRunsItsTearDownEvenIfItNeverGetsATurn() throws Exception {
        try (Session session = openSession();
                JmhJar jar = openJar(session, "watched", "-wi", "0", "-i", "3", "-r", "1ms")) {
            jar.list();

            new Fork(jar, jar.specs.get("p.B.watched avgt"), true, List.of()).close();
        }

        assertThat(Files.readAllLines(assay.path("witness"))).hasSize(1);
    }

    @Test
    @Tag("extended")
    void aBulkWarmUpComesBeforeTheForksOwn() throws Exception {
        try (Session session = openSession();
                JmhJar jar =
                        openJar(session, "watched", "-wm", "BULK", "-wi", "3", "-w", "1ms", "-i", "1", "-r", "1ms")) {
            jar.list();
            WarmUp warmUp = new WarmUp();
            warmUp.limit(0);

            assertThat(Lockstep.alone(jar, jar.specs.get("p.B.watched avgt"), warmUp)
                            .score()
                            .value())
                    .isPositive();
        }
    }

    @Test
    void optionsBeatAnnotationsWhichBeatTheDefaults() throws IOException {
        try (Session session = openSession();
                JmhJar jar = openJar(session, "varied", "-p", "n=3,4", "-i", "9")) {
            jar.list();

            assertThat(jar.specs)
                    .containsOnlyKeys(
                            "p.B.varied(n=3) thrpt",
                            "p.B.varied(n=4) thrpt",
                            "p.B.varied(n=3) ss",
                            "p.B.varied(n=4) ss");
            assertThat(jar.specs.get("p.B.varied(n=3) thrpt").iterations())
                    .isEqualTo(new Iterations(3, 200_000_000, 1, 9, 200_000_000, 4, true, false));
            assertThat(jar.specs.get("p.B.varied(n=3) ss").timesSingleCalls()).isTrue();
        }
    }

    @Test
    void anInterruptedRunLeavesNoFork() throws Exception {
        Process process = assay.process(
                        "bench",
                        "--jmh",
                        oldJar,
                        "--json",
                        "results.json",
                        "--",
                        "grows",
                        "-wi",
                        0,
                        "-i",
                        1,
                        "-r",
                        "30s")
                .start();
        Assay.await(
                "a fork runs",
                () -> process.descendants()
                        .anyMatch(child -> child.info().commandLine().orElse("").contains("ForkedMain")));
        List<ProcessHandle> started = process.descendants().toList();

        process.destroy();
        Assay.Run run = assay.finish(process);

        assertThat(run.code()).isEqualTo(143);
        assertThat(run.results().complete()).isFalse();
        assertThat(run.results().findings()).isEmpty();
        assertThat(started).noneMatch(ProcessHandle::isAlive);
    }

    @Tag("extended")
    @ParameterizedTest
    @ValueSource(strings = {"auto", "interleaved"})
    void aGateFailsOnAForkThatHangs(String schedule) throws Exception {
        Files.copy(oldJar, assay.path("b.jar"));
        String commit = "git init -q && git add b.jar && git -c user.name=t -c user.email=t@example.org commit -qm old";
        assertThat(new ProcessBuilder("sh", "-c", commit)
                        .directory(assay.path("").toFile())
                        .start()
                        .waitFor())
                .isZero();
        Files.copy(newJar, assay.path("b.jar"), StandardCopyOption.REPLACE_EXISTING);

        // A fork counts as hung after a third of the budget. On a slow machine, the budget's own end can come first.
        List<String> rounds = List.of("--budget", "24s", "--runs", "1", "--schedule", schedule);
        Assay.Run run = assay.saving("gate", "--base", "HEAD", "--jmh", "b.jar", rounds, "--", "hangs", TINY);

        assertThat(run.code()).as(run.toString()).isOne();
        boolean overran = run.results().findings().stream().anyMatch(one -> one.is(FindingCode.BUDGET_OVERRUN));
        assertThat(run.results().comparisons())
                .isNotEmpty()
                .allMatch(
                        row -> row.newValue() == null && (overran || row.note().contains("it hung")));
    }

    @Test
    void mistakesAreExplained() {
        Map<List<Object>, String> mistakes = Map.of(
                List.of("--jmh", oldJar, "--", "nothing"), "no benchmark matches",
                List.of("--jmh", oldJar, "--", "varied", "-p", "m=3"), "no chosen benchmark has the parameter \"m\"",
                List.of("--jmh", oldJar, "--", "-i", "many"), "JMH cannot start",
                List.of("--jmh", assay.write("text.jar", "text")), "cannot read it as a jar",
                List.of("--jmh", oldJar, newJar), "its own --jmh",
                List.of("--jmh", oldJar, "-t", "1s"), "does not apply",
                List.of("-c", "true", "--", "-f", 1), "no jar is named");

        mistakes.forEach((words, reason) -> {
            Assay.Run run = assay.run("bench", words);
            assertThat(run.err()).contains(reason);
            assertThat(run.code()).isEqualTo(2);
        });
    }
}
