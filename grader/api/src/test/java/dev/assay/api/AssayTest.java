package dev.assay.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class AssayTest {
    private static final String RIGHT = "read a b; echo $((a + b + ${1:-0}))\n";

    @TempDir
    Path home;

    private Solution script(String name, String text) throws IOException {
        Files.writeString(home.resolve(name), text);
        return Solution.file(Path.of(name));
    }

    @Test
    void gradesInSilenceAndTellsTheListener() throws IOException {
        Solution sum = script("sum.sh", RIGHT);
        Request request = Sum.suite(home, 1, 5).solution(sum).solution(sum.arguments("1"));
        List<String> heard = new ArrayList<>();
        Map<Object, Object> properties = Map.copyOf(System.getProperties());
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = System.out;
        PrintStream err = System.err;
        Results results;
        try {
            System.setOut(new PrintStream(printed));
            System.setErr(new PrintStream(printed));
            results = Assay.grade(request, new Listener() {
                @Override
                public void caseFinished(CaseResult result) {
                    heard.add(result.name() + " " + result.verdict());
                }
            });
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
        assertThat(printed.toString()).isEmpty();
        // The JDK itself sets the time zone's property when a date is first used.
        assertThat(System.getProperties().keySet())
                .filteredOn(name -> !name.equals("user.timezone"))
                .isSubsetOf(properties.keySet());
        assertThat(heard).containsExactlyInAnyOrder("1 AC", "2 AC", "1 WA", "2 WA");
        assertThat(results.passed()).isFalse();
        assertThat(results.solutions()).extracting(SolutionResult::passed).containsExactly(true, false);
        assertThat(results.solutions().get(0).score()).hasValue(100);
        assertThat(results.solutions().get(1).cases().get(1).toString()).contains("case 2: WA", "| 7", "| 8");

        results.writeJson(Path.of("out/results.json"));
        results.writeHtml(Path.of("out/results.html"));
        assertThat(home.resolve("out/results.json")).content().contains("\"verdict\":\"WA\"");
        assertThat(home.resolve("out/results.html")).content().contains(results.summary());
        assertThatThrownBy(() -> results.writeJson(Path.of("sum.sh/results.json")))
                .isInstanceOf(AssayException.class)
                .hasMessageContaining("cannot write");
    }

    @Test
    void runsAMainClassUnderLimits() throws IOException {
        Results results = Assay.grade(Sum.suite(home, 1, 13, -1)
                .solution(Solution.mainClass(Sum.class))
                .timeLimit(Duration.ofSeconds(10))
                .memoryLimitMebibytes(128));
        assertThat(results.solutions().get(0).solution()).isEqualTo("Sum");
        assertThat(results.solutions().get(0).cases())
                .extracting(CaseResult::verdict)
                .containsExactly(Verdict.AC, Verdict.WA, Verdict.MLE);
    }

    @Test
    void valuesThatNoProgramCanTakeGiveAnAssayException() throws IOException {
        Request request = Sum.suite(home, 1).solution(script("sum.sh", RIGHT));
        Results results = Assay.grade(request.jobs(Integer.MAX_VALUE));
        assertThat(results.passed()).isTrue();
        try (FileSystem zip = FileSystems.newFileSystem(home.resolve("a.zip"), Map.of("create", "true"))) {
            Path inside = zip.getPath("/tests");
            List<ThrowingCallable> calls = List.of(
                    () -> Assay.grade(request.timeLimit(ChronoUnit.FOREVER.getDuration())),
                    () -> Assay.grade(request.timeLimit(Duration.ofSeconds(Long.MIN_VALUE))),
                    () -> Assay.grade(request.memoryLimitMebibytes(Long.MAX_VALUE)),
                    () -> Assay.grade(request.setting("checker", "a\0b")),
                    () -> request.environment("A=B", "c"),
                    () -> request.environment("A", "\0"),
                    () -> Solution.mainClass(Sum.class).arguments("\0"),
                    () -> Request.of(home, inside),
                    () -> request.submissions(inside),
                    () -> request.directory(inside),
                    () -> Solution.file(inside),
                    () -> results.writeJson(inside),
                    () -> results.writeHtml(inside));
            assertThat(calls)
                    .allSatisfy(call -> assertThatThrownBy(call)
                            .isInstanceOf(AssayException.class)
                            .hasMessageContaining("fix: "));
        }
    }

    @Test
    void submissionsNeedProtectedFilesOrNoSandbox() throws IOException {
        Path folder = Files.createDirectory(home.resolve("class"));
        Files.writeString(folder.resolve("ann.sh"), RIGHT);
        Request request = Sum.suite(home, 1).submissions(folder).environment("ASSAY_RUNNER", "plain-java");

        assertThatThrownBy(() -> Assay.grade(request))
                .isInstanceOf(AssayException.class)
                .hasMessageContaining("could read the answers");
        assertThat(Assay.grade(request.noSandbox()).passed()).isTrue();
    }

    @Test
    void twoCallsRunAtOnce() throws Exception {
        Request request = Sum.suite(home, 1, 2, 3).solution(script("sum.sh", RIGHT));
        CountDownLatch bothRunning = new CountDownLatch(2);
        List<CompletableFuture<Results>> calls = new ArrayList<>();
        for (String only : List.of("1", "3")) {
            Listener waiting = new Listener() {
                @Override
                public void caseFinished(CaseResult result) {
                    bothRunning.countDown();
                    try {
                        assertThat(bothRunning.await(1, TimeUnit.MINUTES)).isTrue();
                    } catch (InterruptedException e) {
                        throw new IllegalStateException(e);
                    }
                }
            };
            calls.add(CompletableFuture.supplyAsync(
                    () -> Assay.grade(request.setting("cases", only), waiting), task -> new Thread(task).start()));
        }
        assertThat(calls.get(0).get().solutions().get(0).cases()).hasToString("[case 1: AC: accepted]");
        assertThat(calls.get(1).get().solutions().get(0).cases()).hasToString("[case 3: AC: accepted]");
    }

    @Test
    void anInterruptStopsTheRun() throws IOException {
        Request request = Sum.suite(home, LongStream.range(0, 20).toArray())
                .solution(script("slow.sh", "sleep 0.5; " + RIGHT))
                .jobs(1);
        Thread caller = Thread.currentThread();
        Results results = Assay.grade(request, new Listener() {
            @Override
            public void caseFinished(CaseResult result) {
                caller.interrupt();
            }
        });
        assertThat(Thread.interrupted()).isTrue();
        assertThat(results.isComplete()).isFalse();
        assertThat(results.passed()).isFalse();
    }

    @Test
    void validates() throws IOException {
        Request request = Sum.suite(home, 1, 1);
        Files.writeString(
                Files.createDirectories(home.resolve("sum/solutions/accepted")).resolve("sum.sh"), RIGHT);
        Results results = Assay.validate(request);
        assertThat(results.findings()).extracting(Finding::code).contains("duplicate-input");
        assertThat(results.passed()).isTrue();
        assertThat(Assay.validate(request.strict()).passed()).isFalse();
    }

    @Test
    void aWrongRequestSaysWhatToFix() throws IOException {
        Request request = Sum.suite(home, 1).solution(script("sum.sh", RIGHT));
        assertThatThrownBy(() -> request.setting("tolerance", "1")).hasMessageContaining("float-tolerance");
        assertThatThrownBy(() -> Assay.grade(request.setting("memory-limit", "lots")))
                .isInstanceOf(AssayException.class)
                .hasMessageContainingAll("memory-limit", "lots", "fix:");
        assertThatThrownBy(() -> Assay.grade(request.solution(Solution.file(Path.of("absent.c")))))
                .isInstanceOf(AssayException.class)
                .hasMessageContaining("absent.c does not exist");
        assertThatThrownBy(() -> Assay.grade(request.solution(Solution.mainClass(AssayTest.class))))
                .hasMessageContaining("public static void main");
        assertThatThrownBy(() -> Assay.validate(request)).hasMessageContaining("use grade");
    }

    @Test
    void gradesWithUnitTestsAsTheyWereAtTheStart() throws IOException {
        Path tests = Files.createDirectories(home.resolve("hw")).resolve("test_calc.py");
        Files.writeString(tests, """
                import unittest, calc
                class Calc(unittest.TestCase):
                    def test_two(self): self.assertEqual(calc.two, 2)
                """);
        Request request = Request.of(Path.of("hw"))
                .directory(home)
                .environment("ASSAY_CACHE", home.resolve("cache").toString())
                .jobs(1);
        for (String name : List.of("ann", "bob", "eve")) {
            request = request.solution(script(name + ".py", name.equals("bob") ? "two = 3\n" : "two = 2\n"));
        }
        List<Verdict> heard = new ArrayList<>();

        Assay.grade(request, new Listener() {
            @Override
            public void caseFinished(CaseResult result) {
                heard.add(result.verdict());
                assertThat(tests.toFile().renameTo(home.resolve("moved").toFile()) || heard.size() > 1)
                        .isTrue();
            }
        });

        assertThat(heard).containsExactly(Verdict.AC, Verdict.WA, Verdict.AC);
    }
}
