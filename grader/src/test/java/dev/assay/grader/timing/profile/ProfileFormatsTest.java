package dev.assay.grader.timing.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileFormatsTest {
    @TempDir
    Path directory;

    private static Map<String, Double> stacks(Profile profile) {
        return profile.costs.entrySet().stream()
                .collect(Collectors.toMap(
                        entry -> entry.getKey().stream()
                                .map(frame -> (frame.library() ? "-" : "") + frame.function())
                                .collect(Collectors.joining(";")),
                        Map.Entry::getValue));
    }

    @Test
    void readsCallgrindsStacksWithoutCountingCallsTwice() throws Exception {
        Files.writeString(directory.resolve("1.callgrind"), """
                events: Ir
                summary: 47

                ob=(1) /work/old/parse
                fn=(1) main'(below main)'_start
                0 5
                cfn=(2) parse.part.0.isra.0'main'(below main)'_start
                calls=1 0
                0 42

                fn=(2)
                0 10
                cob=(2) /usr/lib/x86_64-linux-gnu/libc.so.6
                cfn=(3) malloc'parse.part.0.isra.0'main'(below main)'_start
                calls=3 0
                0 30
                +1 2

                ob=(2)
                fn=(3)
                0 30

                totals: 47
                """);

        Profile profile = Callgrind.read(directory);

        assertThat(stacks(profile)).isEqualTo(Map.of("main", 5.0, "main;parse", 12.0, "main;parse;-malloc", 30.0));
        assertThat(profile.notes).isEmpty();
    }

    @Test
    void saysThatAProgramHasNoSymbols() throws Exception {
        Files.writeString(directory.resolve("1.callgrind"), """
                ob=(1) /work/old/parse
                fn=(1) 0x0000000000001040
                0 5
                fn=(2) 0x0000000000001170'0x0000000000001040
                0 50
                """);

        Profile profile = Callgrind.read(directory);

        assertThat(stacks(profile)).isEqualTo(Map.of("(no symbol)", 55.0));
        assertThat(profile.notes).singleElement().asString().contains("no symbols");
    }

    @Test
    void refusesDamagedFilesAndFollowsNoLink() throws Exception {
        Path other = Files.writeString(directory.resolve("other"), "1\t+hidden\n");
        Files.createSymbolicLink(directory.resolve("1.stacks"), other);
        assertThatThrownBy(() -> PythonProfiler.read(directory)).hasMessageContaining("without writing its profile");

        for (String name : List.of("2.stacks", "2.callgrind", "2.jfr")) {
            Files.writeString(directory.resolve(name), "0 nonsense\t\n");
        }
        assertThatThrownBy(() -> PythonProfiler.read(directory)).isInstanceOf(NoProfile.class);
        assertThatThrownBy(() -> Callgrind.read(directory)).isInstanceOf(NoProfile.class);
        assertThatThrownBy(() -> FlightRecorder.readProgram(directory)).isInstanceOf(NoProfile.class);
    }

    @Test
    void knowsTheStandardLibrariesOfRustAndGo() throws Exception {
        List<String> names = List.of(
                "-<u64 as core::fmt::Display>::fmt",
                "-__rustc::__rdl_alloc",
                "-hashbrown::raw::RawTable<T,A>::reserve_rehash",
                "<app::Point as core::fmt::Display>::fmt",
                "-sort.(*StringSlice).Less",
                "-encoding/json.Marshal",
                "-cmpbody",
                "main.slowed",
                "example.com/sort.Fast");
        Files.write(
                directory.resolve("1.callgrind"),
                names.stream()
                        .map(name -> "fn=" + name.replaceFirst("^-", "") + "\n0 1")
                        .toList());

        assertThat(stacks(Callgrind.read(directory))).containsOnlyKeys(names);
    }

    @Test
    void saysThatCallgrindSawAnInterpreter() throws Exception {
        Files.writeString(directory.resolve("1.callgrind"), "fn=_PyEval_EvalFrameDefault\n0 5\n");

        assertThat(Callgrind.read(directory).notes).singleElement().asString().contains("PYTHONPATH");
    }

    @Test
    void absurdCostsAndNamesDoNoHarm() throws Exception {
        Files.writeString(directory.resolve("1.stacks"), "1e308\t+a\n1e308\t+a\n1e-320\t+b\nNaN\t+c\n2\t+d\n");
        Files.writeString(directory.resolve("1.callgrind"), "fn=f" + ".cold".repeat(50_000) + "!\n0 5\n");

        assertThat(stacks(PythonProfiler.read(directory))).isEqualTo(Map.of("d", 2.0));
        assertThat(Callgrind.read(directory).total()).isEqualTo(5);
    }

    @Test
    void givesUpOnARecordingWhoseReaderDoesNotReturn() {
        CompletableFuture<Profile> never = new CompletableFuture<>();

        assertThatThrownBy(() -> FlightRecorder.within(Duration.ofMillis(1), never::join))
                .isInstanceOf(NoProfile.class)
                .hasMessageContaining("could not be read in");
        never.cancel(false);
    }

    @Test
    void leavesOutJmhsOwnFramesAndFixtures() {
        String outer = "a.jmh_generated.B_run_jmhTest.run_Throughput";
        String loop = "a.jmh_generated.B_run_jmhTest.run_thrpt_jmhStub";

        assertThat(Recording.inBenchmark(List.of("java.lang.Thread.run", outer, loop, "a.B.run", "a.C.work")))
                .containsExactly("a.B.run", "a.C.work");
        assertThat(Recording.inBenchmark(List.of("java.lang.Thread.run", "a.Pool.work")))
                .hasSize(2);
        assertThat(Recording.inBenchmark(List.of(outer, loop))).isEmpty();
        assertThat(Recording.inBenchmark(List.of(outer, loop, "a.B.beforeEachCall")))
                .isEmpty();
        assertThat(Recording.inBenchmark(List.of(outer, "a.B.beforeEachIteration")))
                .isEmpty();
        assertThat(Recording.inBenchmark(List.of("org.openjdk.jmh.runner.ForkedMain.main")))
                .isEmpty();
    }

    @Test
    void aTemplatesReturnTypeDoesNotSayWhoseItIs() throws Exception {
        Files.write(
                directory.resolve("1.callgrind"),
                List.of(
                        "fn=std::pair<long, long> scan<long>(long)\n0 1",
                        "fn=Point* std::__copy<Point*>(Point*, Point*)\n0 1",
                        "fn=std::ostream& operator<< <int>(std::ostream&, Box<int>)\n0 1",
                        "fn=unsigned long (anonymous namespace)::sum<int>(int)\n0 1"));

        assertThat(stacks(Callgrind.read(directory)))
                .containsOnlyKeys(
                        "scan<long>(long)",
                        "-std::__copy<Point*>(Point*, Point*)",
                        "operator<< <int>(std::ostream&, Box<int>)",
                        "(anonymous namespace)::sum<int>(int)");
    }
}
