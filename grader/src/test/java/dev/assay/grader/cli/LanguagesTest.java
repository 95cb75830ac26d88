package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.SandboxLayer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class LanguagesTest {
    private static final String JAVA =
            "public class Main { static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }\n"
                    + " public static void main(String[] args) throws Exception { int order = System.in.read();\n"
                    + " if (order == 'd') { depth(1_000_000); }\n"
                    + " if (order == 'm') { args = new String[1 << 29]; }\n"
                    + " if (order == 'a') { java.util.Arrays.fill(new byte[180 << 20], (byte) 1); }\n"
                    + " System.out.println(42); } }\n";

    private Assay assay;
    private Path suite;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        suite = assay.suite("suite", "41\n", "42\n");
    }

    private Assay.Run grade(Path solution, Object... more) {
        return assay.saving("grade", suite, "-s", solution, "-t", "20", List.of(more));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            gcc     | -a b.c | int scanf(const char *, ...), printf(const char *, ...); int main(void) { int n; scanf("%d", &n); printf("%d", n + 1); }
            g++     | a.CPP  | extern "C" int printf(const char *, ...); int main() { printf("%d", [] { return 42; }()); }
            rustc   | a b.rs | fn main() { println!("{}", 42); }
            python3 | 张三.py | print(int(input()) + 1)
            node    | a.js   | console.log(+require("fs").readFileSync("/dev/stdin", "utf8") + 1)
            javac   | a.java | package p.q; public class Sum { public static void main(String[] a) { System.out.println(42); } }
            perl    | a.pl   | print <STDIN> + 1
            ruby    | a.rb   | puts gets.to_i + 1
            ghc     | a.hs   | main = print 42
            mcs     | a.cs   | class P { static void Main() { System.Console.WriteLine(42); } }
            """)
    void buildsAndRunsASourceSavedOnWindows(String tool, String name, String source) {
        Fixtures.assumeInstalled(tool);
        Assay.Run run = grade(assay.write(name, (source + "\r\n").getBytes(StandardCharsets.UTF_16)));
        assertThat(run.only().verdict()).as(run.out()).isEqualTo(Verdict.AC);
    }

    @Test
    void runsAnExecutableThatLostItsModeAScriptAndADirectory() throws Exception {
        assay.write("project/main.sh", ". \"$(dirname \"$0\")/lib/answer.sh\"\n");
        assay.write("project/lib/answer.sh", "echo ok\n");
        suite = assay.suite("suite", "nothing\n", "ok\n");
        Path executable = assay.write("program", Files.readAllBytes(Fixtures.built("misbehave")));
        Assay.Run run =
                grade(executable, "-s", assay.write("script", "#!/bin/sh\r\necho ok\r\n"), "-s", assay.path("project"));
        assertThat(run.verdicts()).as(run.out()).containsExactly(Verdict.AC, Verdict.AC, Verdict.AC);
    }

    @Test
    void javaGetsADeepStackMostOfItsMemoryAndMleWhenItsHeapRunsOut() {
        Path source = assay.write("alice.java", JAVA);
        assertThat(grade(source, "-m", "64", "--compare", "exact").only().verdict())
                .isEqualTo(Verdict.AC);
        suite = assay.suite("suite", "deep", "42\n", "more", "42\n", "array", "42\n");
        assertThat(grade(source, "-m", "256").verdicts()).containsExactly(Verdict.AC, Verdict.MLE, Verdict.AC);
    }

    @Test
    void aBuildThatFailsOrNeverEndsIsCeAndTheBatchGoesOn() {
        Path languages = assay.write(
                "languages.yaml",
                "slow: {extensions: [.slow], tools: [sh], build: [\"{tool}\", -c, sleep 9], run: \"{tool}\"}\n");
        Assay.Run broken = grade(assay.write("broken.c", "int main(void) { return oops; }\n"), "-c", "echo 42");
        assertThat(broken.verdicts()).containsExactly(Verdict.CE, Verdict.AC);
        assertThat(broken.out()).contains("broken.c:1", "oops");
        assertThat(broken.code()).isEqualTo(1);
        Assay.Run endless = grade(
                assay.write("a.slow", ""), "-c", "echo 42", "--languages", languages, "--build-time-limit", "50ms");
        assertThat(endless.verdicts()).containsExactly(Verdict.CE, Verdict.AC);
        assertThat(endless.out()).contains("its build took more than 50 ms");
    }

    @Test
    void aLanguageThatIsNotInstalledIsSkippedAndNeverPasses() {
        Path languages = assay.write(
                "languages.yaml",
                "cobol: {extensions: .cob, tools: no-such-cobc, install: gnucobol, run: '{tool} {main}'}\n");
        Assay.Run run =
                grade(assay.write("a.cob", ""), "-s", assay.write("essay.pdf", "%PDF"), "--languages", languages);
        assertThat(run.verdicts()).containsExactly(Verdict.SKIPPED, Verdict.SKIPPED);
        assertThat(run.out()).contains("install gnucobol", "no known language");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void aToolchainUnderTheHomeDirectoryWorksAndItsBuildsAreCached() throws IOException {
        Path tool = assay.write(
                "home/.stamp/v1/bin/stamp",
                "#!/bin/sh\n[ \"$1\" = --version ] && exec echo stamp 1\n. \"$(dirname \"$(readlink -f \"$0\")\")/../lib.sh\"\n");
        assertThat(tool.toFile().setExecutable(true)).isTrue();
        assay.write("home/.stamp/v1/lib.sh", "echo \"echo $1 $(date +%N)\" >built\n");
        Files.createSymbolicLink(Files.createDirectories(assay.path("home/bin")).resolve("stamp"), tool);
        assay.with("HOME", assay.path("home"))
                .with("PATH", assay.path("home/bin") + ":/usr/bin:/bin")
                .with("ASSAY_CACHE", assay.path("cache"));
        String table = "stamp: {extensions: .st, tools: stamp, build: '{tool} FLAG', run: 'sh {dir}/built'}\n";
        assay.write(".config/assay/languages.yaml", table);
        Supplier<String> built = () -> grade(assay.path("a.st"))
                .only()
                .detail()
                .difference()
                .actual()
                .lines()
                .get(0);

        assay.write("a.st", "one");
        String first = built.get();
        assay.write("a.st", "one");
        assertThat(built.get()).as("the same content").startsWith("FLAG ").isEqualTo(first);
        assay.write("a.st", "two");
        String second = built.get();
        assertThat(second).as("other content").isNotEqualTo(first);
        Files.writeString(tool, Files.readString(tool).replace("stamp 1", "stamp 2.0"));
        assertThat(built.get()).as("another compiler").isNotEqualTo(second);
        assay.write(".config/assay/languages.yaml", table.replace("FLAG", "OTHER"));
        assertThat(built.get()).as("other flags").startsWith("OTHER ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x: {extensions: .x, tools: sh}                  | has no run
            c: {biuld: cc}                                  | build
            c: {run: '{tool} {mian}'}                       | "{mian}" is not a placeholder
            """)
    void aFaultInTheTableIsExplained(String table, String message) {
        Assay.Run run = assay.run("doctor", "--languages", assay.write("languages.yaml", table));
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("languages.yaml:1", message, "fix:");
    }

    @Test
    void aTimeFactorScalesOneLanguage() {
        Assay.Run run = grade(assay.write("a.sh", "echo 42"), "-c", "echo 42", "--time-factor", "bash=2.5");
        assertThat(run.results().solutions())
                .extracting(SolutionResult::timeLimitSeconds)
                .containsExactly(50.0, 20.0);
        assertThat(grade(assay.path("a.sh"), "--time-factor", "pyhton=2").err())
                .contains("there is no language \"pyhton\"");
    }

    @Test
    void aPythonProjectStartsFromTheFileThatUsesTheOthers() {
        Fixtures.assumeInstalled("python3");
        assay.write(
                "project/helper.py",
                "def after(n): return n + 1\nif __name__ == '__main__': print(after(int(input())) * 2)");
        assay.write("project/gen.py", "print(1)");
        assay.write("project/task.py", "from helper import after\nprint(after(int(input())))");
        assay.write("project/test_task.py", "import task");
        assay.write("project/venv/pyvenv.cfg", "");
        assay.write("project/venv/lib/pip/__main__.py", "");
        assertThat(grade(assay.path("project")).only().verdict()).isEqualTo(Verdict.AC);
    }

    @Test
    void aJavaProjectBuildsWithoutItsTestsAndInAWindowsCodePage() {
        assay.write("project/src/app/Bag.java", "package app; public class Bag { public int main = 41; }");
        assay.write("project/src/run/Task.java", """
                package run;
                public class Task extends app.Bag { // café
                    public static void main(String[] args) { System.out.println(new Task().main + "é".length()); } }
                """.getBytes(StandardCharsets.ISO_8859_1));
        assay.write("project/test/BagTest.java", "class BagTest { @org.junit.Test void holds() { new app.Bag(); } }");
        Assay.Run run = grade(assay.path("project"));
        assertThat(run.only().verdict()).as(run.out()).isEqualTo(Verdict.AC);
    }

    @Test
    void aCProjectBuildsWithoutCmakesProbesAndMayIncludeASource() {
        Fixtures.assumeInstalled("gcc");
        assay.write("project/main.c", "#include \"part.c\"\nint puts(const char *);\nint main(void) { puts(answer); }");
        assay.write("project/part.c", "const char *answer = \"42\";");
        assay.write("project/build/CMakeFiles/probe.c", "#error not for us");
        Assay.Run run = grade(assay.path("project"));
        assertThat(run.only().verdict()).as(run.out()).isEqualTo(Verdict.AC);
    }

    @Test
    void aProcessPoolWorksWhereThereAreNamespaces() {
        Fixtures.assumeInstalled("python3");
        Assay.Run run = grade(assay.write("pool.py", """
                import multiprocessing
                with multiprocessing.get_context("fork").Pool(2) as pool: print(sum(pool.map(abs, [40, 2])))
                """));
        Fixtures.assume(
                SandboxLayer.ON.equals(run.results().environment().sandbox().get("namespaces")), "namespaces");
        assertThat(run.only().verdict()).as(run.out()).isEqualTo(Verdict.AC);
    }
}
