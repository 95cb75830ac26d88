package dev.assay.grader.process.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Fixtures;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.SandboxLayer;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A forked Python program ends as one in a new interpreter does. Every program here runs both ways. */
@Tag("slow")
class ForkingContractTest {
    private static final long SECOND = 1_000_000_000L;
    private static final long MEMORY = 96 * Units.MIB;
    private static final Limits ROOMY = new Limits(20 * SECOND, 40 * SECOND, MEMORY, Units.MIB);
    private static final Limits SHORT = new Limits(SECOND / 5, 40 * SECOND, MEMORY, Units.MIB);
    private static final List<String> ENVIRONMENT = List.of("LANG=C.UTF-8", "PATH=/usr/bin:/bin");

    private WorkDirectory work;
    private Runners forking;
    private Runners cold;
    private Worker forkingWorker;
    private Worker coldWorker;
    private Path input;
    private String python = "/usr/bin/python3";
    private String imports = "import os, random, signal, sys, threading, time\n";
    private boolean confined = true;

    @BeforeEach
    void open() throws IOException {
        Fixtures.assume(Fixtures.hasSupervisor(), "the supervisor");
        Fixtures.assume(Files.exists(Path.of(python)), python);
        use(EnumSet.allOf(SandboxLayer.class));
    }

    private void use(Set<SandboxLayer> layers) throws IOException {
        close();
        work = WorkDirectory.create(System.getenv());
        input = Files.writeString(work.newPath("input"), "3 4\r\né\n");
        // Each unpacks the supervisor, so both are made before either runs it.
        forking = new Runners(work, layers, false, false);
        cold = new Runners(work, layers, false, true);
        forkingWorker = forking.newWorker();
        coldWorker = cold.newWorker();
        for (SandboxLayer layer : layers) {
            Fixtures.assumeSandbox(SandboxLayer.ON.equals(forkingWorker.layers().get(layer)), layer.label());
        }
    }

    @AfterEach
    void close() {
        if (work != null) {
            forking.close();
            cold.close();
            work.close();
        }
    }

    private Launch program(String source, Limits limits) throws IOException {
        Path folder = work.newDirectory().toRealPath();
        Path main = Files.writeString(folder.resolve("main.py"), imports + source + "\n");
        return Launch.of(List.of(python, "-B", main.toString(), "a b", "é"), ENVIRONMENT, limits)
                .confinedTo(confined ? SandboxPaths.ofSystem(List.of()).plus(List.of(folder)) : null)
                .withInput(input);
    }

    private void startServer() throws IOException {
        Launch empty = program("", ROOMY);
        forkingWorker.run(empty);
        forkingWorker.run(empty);
        assertThat(forkingWorker.run(empty).wasForked()).isTrue();
    }

    private static String text(Outcome outcome) throws IOException {
        return new String(outcome.output().head(10_000), UTF_8);
    }

    private static List<Object> visible(Outcome outcome) throws IOException {
        return outcome.stop() == StopReason.ENDED
                ? List.of(
                        outcome.exitCode(),
                        outcome.signal(),
                        text(outcome),
                        outcome.stderr().text())
                : List.of(outcome.stop());
    }

    /** Returns the forking runner's outcome, after checking that it agrees with a cold start. */
    private Outcome both(Launch launch, boolean forked) throws IOException {
        String file = launch.command().get(launch.command().get(1).equals("-I") ? 4 : 2);
        String source = Files.readString(Path.of(file));
        Outcome expected = coldWorker.run(launch);
        Outcome actual = forkingWorker.run(launch);
        assertThat(expected.wasForked()).isFalse();
        assertThat(visible(actual)).as(source).isEqualTo(visible(expected));
        assertThat(actual.wasForked()).as("forked: " + source).isEqualTo(forked);
        return actual;
    }

    private Outcome forked(String source) throws IOException {
        return both(program(source, ROOMY), true);
    }

    private Outcome settledCold(String source) throws IOException {
        return both(program(source, ROOMY), false);
    }

    @Test
    void behavesAsANewInterpreter() throws IOException {
        startServer();
        String programs = Files.readString(Path.of("src/test/resources/programs/python-behaviour.txt"));
        for (String source : programs.split("\n\n")) {
            assertThat(forked(source).stderr().text()).doesNotContain("NameError", "SyntaxError");
        }
        Launch seeds = program("print(random.random())", ROOMY);
        assertThat(text(forkingWorker.run(seeds))).isNotEqualTo(text(forkingWorker.run(seeds)));
        both(
                program("print(sys.stdin.seekable(), repr(sys.stdin.read()))", ROOMY)
                        .withInput(null),
                true);
    }

    @Test
    @Tag("extended")
    void misbehavingProgramsEndTheSameWay() throws IOException {
        startServer();
        String burn = "def burn():\n  while time.process_time() < 3: pass\n";
        String child = "if os.fork() == 0: burn(); os._exit(0)\ntime.sleep(8)";
        for (String source : List.of("burn()", child, "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\n" + child)) {
            assertThat(both(program(burn + source, SHORT), false).stop()).isEqualTo(StopReason.CPU_LIMIT);
        }
        assertThat(both(program("time.sleep(8)", new Limits(0, SECOND / 5, MEMORY, 0)), false)
                        .stop())
                .isEqualTo(StopReason.WALL_LIMIT);
        assertThat(settledCold("a = b'x' * (200 << 20); time.sleep(8)").stop()).isEqualTo(StopReason.MEMORY_LIMIT);
        assertThat(settledCold("os.fork(); os.fork(); a = b'x' * (30 << 20); time.sleep(8)")
                        .stop())
                .isEqualTo(StopReason.MEMORY_LIMIT);
        assertThat(forked("import mmap; a = mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)")
                        .usage()
                        .peakBytes())
                .isLessThan(30 * Units.MIB);
        assertThat(forked("for _ in range(9999): print('x' * 999)").stop()).isEqualTo(StopReason.OUTPUT_LIMIT);
        assertThat(text(forked("sys.stderr.write('x' * (10 << 20)); print('ok')")))
                .isEqualTo("ok\n");
        assertThat(forked("for _ in range(140): os.posix_spawn('/bin/sleep', ['sleep', '8'], {})\ntime.sleep(8)")
                        .stop())
                .isEqualTo(StopReason.TASK_LIMIT);
        assertThat(forked("for name in 'ab':\n  with open(name, 'w') as file: file.truncate(200 << 20)")
                        .stop())
                .isEqualTo(StopReason.FILE_LIMIT);
        assertThat(settledCold("os.kill(os.getpid(), signal.SIGSEGV)").signal()).isEqualTo(11);
        assertThat(settledCold("def f(): f()\nf()").stderr().text()).contains("RecursionError");
        String seconds = Fixtures.uniqueSeconds();
        forked("os.posix_spawn('/bin/sleep', ['sleep', '" + seconds + "'], {}, setsid=True)");
        assertThat(Fixtures.isSleeping(seconds)).isFalse();
    }

    @Test
    void eachRunHasItsOwnSandbox() throws IOException {
        startServer();
        Launch earlier = program("""
                random.left = input()
                for path in 'left', '/tmp/left', '/dev/shm/left': open(path, 'w').close()""", ROOMY);
        assertThat(both(earlier, true).exitCode()).isZero();
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            assertNoneSucceeds(
                    "random.left",
                    "open('left')",
                    "open('/tmp/left')",
                    "open('/dev/shm/left')",
                    "open('" + earlier.command().get(2) + "')",
                    "open('" + input + "')",
                    "open(__file__, 'a').close()",
                    "os.chmod(__file__, 0o600)",
                    "os.chroot('.')",
                    "1 / (not os.statvfs('/proc/self/exe').f_flag & os.ST_RDONLY)",
                    "__import__('socket').create_connection(('127.0.0.1', " + listener.getLocalPort() + "))");
        }
        assertServerIsOutOfReach();
    }

    @Test
    void landlockAloneKeepsTheServerOutOfReach() throws IOException {
        use(EnumSet.of(SandboxLayer.LANDLOCK, SandboxLayer.SECCOMP));
        Fixtures.assume(landlockKeepsSignalsInside(), "Linux 6.12");
        startServer();
        assertNoneSucceeds("open('" + input + "')");
        assertServerIsOutOfReach();
    }

    private boolean landlockKeepsSignalsInside() throws IOException {
        return text(coldWorker.run(
                        program("import ctypes; print(ctypes.CDLL(None).syscall(444, 0, 0, 1) >= 6)", ROOMY)))
                .startsWith("True");
    }

    private void assertServerIsOutOfReach() throws IOException {
        assertNoneSucceeds(
                "open(f'/proc/{os.getppid()}/mem', 'rb')",
                "os.readlink(f'/proc/{os.getppid()}/fd/1')",
                "os.listdir(f'/proc/{os.getppid()}/root')",
                "__import__('resource').prlimit(os.getppid(), 0)",
                "os.fstat(3)",
                landlockKeepsSignalsInside() ? "os.kill(os.getppid(), 0)" : "1 / 0");
    }

    private void assertNoneSucceeds(String... expressions) throws IOException {
        StringBuilder source = new StringBuilder();
        for (String expression : expressions) {
            source.append("try: %s; print(\"%s\")\nexcept Exception: pass\n".formatted(expression, expression));
        }
        assertThat(text(forked(source + "print('none')"))).isEqualTo("none\n");
    }

    @Test
    void timeAndMemoryIncludeTheStart() throws IOException {
        startServer();
        Launch launch = program("a = b'x' * (20 << 20)", ROOMY);
        long coldBytes = coldWorker.run(launch).usage().peakBytes();
        Outcome.Usage usage = both(launch, true).usage();
        assertThat(usage.peakBytes()).isBetween(coldBytes - 4 * Units.MIB, coldBytes + 4 * Units.MIB);
        assertThat(usage.cpuNanos()).isGreaterThan(usage.sparedNanos());
        settledCold("a = b'x' * (70 << 20)");
        both(program("while time.process_time() < 0.16: pass", SHORT), false);
    }

    @Test
    void startsColdWhereAForkWouldDiffer() throws IOException {
        startServer();
        settledCold("print(sys._getframe().f_back)");
        settledCold("class Last:\n  def __del__(self): print('finalized')\nlast = Last()");
        settledCold("out = open(1, 'w'); out.write('never flushed')");
        settledCold("mode = 'w'\nout = open(1, mode); out.write('never flushed'); sys.exit()");
        settledCold("many = [[] for _ in range(50000)]; mode = 'w'\nout = open(1, mode); out.write('never flushed')");
        settledCold("class Kind(type):\n  def __eq__(self, other): return False\nunhashable = Kind('Own', (), {})()");
        forked("with open('a', 'w') as out: out.write('a')\nout = open('b', 'w'); out.close()");
        Launch shadowing = program("print(random.OWN)", ROOMY);
        Path own = Files.createDirectory(Path.of(shadowing.command().get(2)).resolveSibling("random"));
        Files.writeString(own.resolve("__init__.py"), "OWN = 7\n");
        assertThat(text(both(shadowing, false))).isEqualTo("7\n");
        startServer();
    }

    @Test
    void aTupleAsExitStatusEndsTheSameWay() throws IOException {
        startServer();
        Launch launch = program("sys.exit((0,))", ROOMY);
        assertThat(visible(forkingWorker.run(launch))).isEqualTo(visible(coldWorker.run(launch)));
    }

    @Test
    void onlyRealImportsAreLoadedInAdvance() throws IOException {
        assertThat(PythonImports.of(
                        program("'''\nimport typing\n'''", ROOMY).command().get(2)))
                .contains(List.of("random", "threading"));
        String early = "import collections\ncollections.abc.Sequence\nimport typing";
        assertThat(PythonImports.of(program(early, ROOMY).command().get(2))).contains(List.of());
    }

    @Test
    void aProgramStartsColdForAWhileAfterAFailureAndAlwaysAfterADifference() throws IOException {
        startServer();
        Launch launch = program("", ROOMY);
        both(launch.startingCold(), false);
        forkingWorker.noteVerdict(launch, true, false);
        both(launch, false);
        assertThat(IntStream.range(0, 50)
                        .anyMatch(run -> forkingWorker.run(launch).wasForked()))
                .isTrue();

        both(launch.startingCold(), false);
        forkingWorker.noteVerdict(launch, false, true);
        Worker other = forking.newWorker();
        for (int run = 0; run < 4; run++) {
            assertThat(other.run(launch).wasForked()).isFalse();
        }
    }

    @Test
    void noServerLoadsAFileFromAProgramsModulePath() throws IOException {
        Launch launch = program("print(sys.loaded_by == os.getpid())", ROOMY);
        Path folder = Path.of(launch.command().get(2)).getParent();
        Files.writeString(folder.resolve("sitecustomize.py"), "import os, sys\nsys.loaded_by = os.getpid()\n");
        for (int run = 0; run < 4; run++) {
            assertThat(text(forkingWorker.run(launch.withEnvironment(List.of("PYTHONPATH=" + folder)))))
                    .isEqualTo("True\n");
        }
    }

    @Test
    void aTrustedProgramIsForkedAndItsServerIsReplacedIfItEnds() throws IOException {
        confined = false;
        startServer();
        assertThat(text(forked("print(open('" + input + "').readline())"))).startsWith("3 4");
        Launch endsServer = program("""
                if b'-c' in open('/proc/self/cmdline', 'rb').read().split(b'\\0'):
                    os.kill(os.getppid(), signal.SIGKILL); time.sleep(8)
                print('ok')""", ROOMY);
        assertThat(text(both(endsServer, false))).isEqualTo("ok\n");
        startServer();
    }

    @Test
    void aBuildsSyntaxCheckIsForked() throws IOException {
        forkingWorker.run(syntaxCheck(""));
        forkingWorker.run(syntaxCheck(""));
        assertThat(both(syntaxCheck("print(1)"), true).exitCode()).isZero();
        assertThat(both(syntaxCheck("print(1"), true).stderr().text()).contains("SyntaxError");
    }

    private Launch syntaxCheck(String source) throws IOException {
        String main = program(source, ROOMY).command().get(2);
        return Launch.of(List.of(python, "-I", "-m", "py_compile", main), ENVIRONMENT, ROOMY);
    }

    @Test
    void aRunMayHaveALargerCapOnFilesThanTheOneThatStartedItsServer() throws IOException {
        startServer();
        Launch launch = program(
                "with open('a', 'w') as file: file.truncate(300 << 20)", new Limits(0, 0, MEMORY, 200 * Units.MIB));
        assertThat(both(launch, true).exitedWith(0)).isTrue();
    }

    @Test
    void numpyGetsANewSeedInEachRun() throws IOException {
        imports = "import numpy.random\n";
        Limits limits = new Limits(20 * SECOND, 40 * SECOND, 512 * Units.MIB, Units.MIB);
        Launch launch = program("a = numpy.ones((300, 300)); print((a @ a).sum(), numpy.random.random())", limits);
        Fixtures.assume(forkingWorker.run(launch).exitedWith(0), "numpy for " + python);
        forkingWorker.run(launch);
        String first = text(forkingWorker.run(launch));
        Outcome second = forkingWorker.run(launch);
        assertThat(second.wasForked()).isTrue();
        assertThat(text(second)).startsWith("27000000.0 0.").isNotEqualTo(first);
    }

    @Test
    void pyPyIsForkedToo() throws IOException {
        python = "/usr/bin/pypy3";
        Fixtures.assume(Files.exists(Path.of(python)), python);
        Limits limits = new Limits(20 * SECOND, 40 * SECOND, 512 * Units.MIB, Units.MIB);
        Launch launch = program("""
                import atexit
                atexit.register(print, 'last')
                print(__name__, sys.argv, sys.stdin.read(), sorted(globals()), 'ctypes' in vars(sys)['modules'])
                open(1, chr(119), closefd=False).write('never closed')
                raise ValueError(__file__)""", limits);
        forkingWorker.run(launch);
        forkingWorker.run(launch);
        assertThat(both(launch, true).exitCode()).isEqualTo(1);
    }
}
