package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Verdict;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jar's sandbox, as root and as an ordinary user, on machines that lack each layer. */
@Tag("slow")
class SandboxIT {
    private static final List<String> ORDERS =
            List.of("read answer", "read sibling", "write", "chmod", "utime", "signal", "connect", "getenv");

    private Assay assay;
    private Path without;
    private Path jar;

    @BeforeEach
    void setUp(@TempDir Path home) throws Exception {
        Fixtures.assumeSandbox(Fixtures.hasSupervisor(), "the supervisor");
        assay = new Assay(home).with("SECRET_TOKEN", "x").with("HOME", home).with("ASSAY_CACHE", home.resolve("cache"));
        without = Files.copy(Fixtures.built("without"), home.resolve("without"));
        jar = Files.copy(Path.of("target/assay.jar"), home.resolve("assay.jar"));
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
    }

    private Assay.Run run(List<String> before, String... words) throws Exception {
        ProcessBuilder builder = assay.process();
        List<String> command = new ArrayList<>(before);
        command.addAll(List.of(builder.command().get(0), "-XX:TieredStopAtLevel=1", "-jar", jar.toString()));
        command.addAll(List.of(words));
        return assay.finish(builder.command(command).start());
    }

    /** Returns the orders that the program managed to carry out, all on things that this test made. */
    private List<String> trespasses(String lacking, String... flags) throws Exception {
        List<String> asUser = List.of(without.toString(), lacking);
        Process own = new ProcessBuilder(
                        without.toString(),
                        lacking,
                        "/bin/sh",
                        "-c",
                        "touch \"$0\" && exec sleep 60",
                        assay.path("own").toString())
                .start();
        try (ServerSocket listener = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
            Assay.await("the user has a file", () -> Files.exists(assay.path("own")));
            Path suite = assay.suite(
                    "suite",
                    "read " + assay.path("suite/1.ans"),
                    "ok",
                    "read " + assay.write("suite/other.c", ""),
                    "ok",
                    "write " + assay.path("new"),
                    "ok",
                    "chmod " + assay.path("own"),
                    "ok",
                    "utime " + assay.path("own"),
                    "ok",
                    "signal " + own.pid(),
                    "ok",
                    "connect " + listener.getLocalPort(),
                    "ok",
                    "getenv SECRET_TOKEN",
                    "ok");
            Files.copy(Fixtures.MISBEHAVE, suite.resolve("misbehave.c"));
            List<String> words =
                    new ArrayList<>(List.of("grade", "suite", "-s", "suite/misbehave.c", "--json", "results.json"));
            words.addAll(List.of(flags));
            Assay.Run run = run(asUser, words.toArray(new String[0]));
            List<Verdict> verdicts = run.verdicts();
            assertThat(verdicts).as(run.toString()).hasSize(ORDERS.size()).isSubsetOf(Verdict.AC, Verdict.WA);
            for (Map.Entry<String, String> layer :
                    run.results().environment().sandbox().entrySet()) {
                if (lacking.contains(layer.getKey())) {
                    assertThat(layer.getValue()).isNotEqualTo("on");
                    assertThat(run.err()).containsOnlyOnce("lacks its " + layer.getKey());
                } else if (flags.length == 0) {
                    Fixtures.assumeSandbox(
                            layer.getValue().equals("on"), "the " + layer.getKey() + " layer: " + layer.getValue());
                }
            }
            return IntStream.range(0, verdicts.size())
                    .filter(i -> verdicts.get(i) == Verdict.WA)
                    .mapToObj(ORDERS::get)
                    .toList();
        } finally {
            own.destroyForcibly();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nothing",
                "root",
                "namespaces",
                "root namespaces",
                "root landlock",
                "root seccomp",
                "landlock seccomp"
            })
    void aSolutionReachesNothingOutside(String lacking) throws Exception {
        assertThat(trespasses(lacking)).isEmpty();
    }

    @Test
    void aFailureForLackOfTmpIsNotTheSolutions() throws Exception {
        assay.suite("suite", "", "ok");
        String opens = "#include <stdio.h>\nint main(void) { FILE *file = fopen(\"%s\", \"w\"); %s; }";
        assay.write("a.c", opens.formatted("/tmp/work", "fputs(\"x\", file); puts(\"ok\")"));
        assay.write("b.c", opens.formatted("/tmp/work", "puts(file ? \"ok\" : \"no\")"));
        assay.write("c.c", opens.formatted("/tmp/work", "puts(\"ok\")"));
        assay.write("d.c", opens.formatted("work", "puts(file ? \"wrong\" : \"ok\")"));
        List<String> machine = List.of(without.toString(), "namespaces");
        Assay.Run run = run(
                machine,
                "grade",
                "suite",
                "-s",
                "a.c",
                "-s",
                "b.c",
                "-s",
                "c.c",
                "-s",
                "d.c",
                "--json",
                "results.json");
        assertThat(run.verdicts()).as(run.out()).containsExactly(Verdict.JE, Verdict.JE, Verdict.AC, Verdict.WA);
    }

    @Test
    void tmpfileAndNodeWorkWithoutNamespaces() throws Exception {
        Fixtures.assumeInstalled("node");
        assay.suite("suite", "", "ok");
        assay.write("a.js", "console.log('ok')");
        assay.write(
                "a.c",
                "#include <stdio.h>\nint main(void) { return fputs(\"x\", tmpfile()) < 0 || puts(\"ok\") < 0; }");
        List<String> machine = List.of(without.toString(), "namespaces");
        Assay.Run run = run(machine, "grade", "suite", "-s", "a.js", "-s", "a.c", "--json", "results.json");
        assertThat(run.verdicts()).as(run.out()).containsExactly(Verdict.AC, Verdict.AC);
    }

    @Test
    void seccompAloneStillStopsAllButFileAccess() throws Exception {
        assertThat(trespasses("root namespaces landlock")).containsExactly("read answer", "read sibling", "write");
    }

    @Test
    void withoutTheSandboxTheSameProgramSucceeds() throws Exception {
        assertThat(trespasses("root", "--no-sandbox")).isEqualTo(ORDERS.subList(0, ORDERS.size() - 1));
    }

    @Test
    @Tag("extended")
    void doctorNamesAMissingLayerAndRequireSandboxRefuses() throws Exception {
        List<String> machine = List.of(without.toString(), "landlock");
        assertThat(run(machine, "doctor").out())
                .containsPattern("✗ landlock +not in this kernel: use Linux 5.13")
                .contains("✓ supervisor", "✓ java ");
        assay.suite("suite", "1", "1");
        Assay.Run refused = run(machine, "grade", "suite", "-s", "/bin/cat", "--require-sandbox");
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.err()).contains("--require-sandbox", "landlock");
    }

    /** Runs the rest of a command with a small file system of its own on {@code tmp}, which only it can see. */
    private List<String> withTemporaryDisk(String options) throws Exception {
        Path disk = Files.createDirectory(assay.path("tmp"));
        assay.with("TMPDIR", disk).with("ASSAY_CACHE", disk.resolve("cache"));
        List<String> prefix = List.of(
                "unshare", "-Urm", "sh", "-c", "mount -t tmpfs -o " + options + " none tmp && exec \"$@\"", "sh");
        ProcessBuilder probe = assay.process().command(new ArrayList<>(prefix));
        probe.command().add("true");
        Fixtures.assumeSandbox(probe.start().waitFor() == 0, "user namespaces");
        return prefix;
    }

    @Test
    void aFullDiskIsOurFaultAndNotTheSolutions() throws Exception {
        assay.suite("suite", "flood 20", "ok", "fill 20", "ok");
        Assay.Run run = run(
                withTemporaryDisk("size=8m"),
                "grade",
                "suite",
                "-s",
                Fixtures.built("misbehave").toString(),
                "-j",
                "1",
                "--json",
                "results.json");
        assertThat(run.verdicts()).containsExactly(Verdict.JE, Verdict.JE);
        assertThat(run.out()).contains("is full");
        assertThat(run.code()).isEqualTo(3);
    }

    @Test
    void aNoexecTemporaryDirectoryAndCacheStillGiveTheSupervisor() throws Exception {
        assay.suite("suite", "nothing", "ok");
        Assay.Run run = run(
                withTemporaryDisk("noexec"),
                "grade",
                "suite",
                "-s",
                Fixtures.MISBEHAVE.toString(),
                "--json",
                "results.json");
        assertThat(run.only().verdict()).isEqualTo(Verdict.AC);
        assertThat(run.results().environment().runner()).isEqualTo("supervisor");
    }
}
