package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class GradeCommandTest {
    private Assay assay;
    private Path suite;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        suite = assay.suite("echo", "1\n", "1\n", "a\n2 3\n", "a\n2 4\n", "5\n", "5\n", "6\n", "7\n");
    }

    @Test
    void explainsEachFailureAndClosesWithATable() {
        Assay.Run run = assay.run("grade", suite, "-c", "cat; echo oops >&2", "-t", "10s", "--cases", "{1,2}");
        String out = run.out()
                .replace(suite.toString(), "SUITE")
                .replaceAll("[\\d.]+ (ms|s|KiB|MiB)\\b", "N")
                .replaceAll("\\d+%", "P");
        assertThat(out)
                .startsWith("""
                ✗ cat; echo oops >&2 on echo: 1 of 2 cases failed

                  WA  2  N  N
                      line 2, token 2: expected 4, got 3
                      expected      1 │ a
                                    2 │ 2 4
                                      │   ^
                      got           1 │ a
                                    2 │ 2 3
                                      │   ^
                      stderr          │ oops
                      rerun: assay grade SUITE -c 'cat; echo oops >&2' -t 10s --cases 2

                echo  2 cases · N · N · tokens
                """)
                .containsPattern("✗ WA +cat; echo oops >&2 +1/2 +N +P +[12] +N +P")
                .endsWith("✗ 1 of 2 cases failed · 1 AC, 1 WA · N\n");
        assertThat(run.err()).isEmpty();
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void theRerunCommandRunsThatCaseAlone() {
        assay.write("odd suite/a*b.in", "1");
        assay.write("odd suite/a*b.ans", "2");
        assay.write("odd suite/aXb.in", "1");
        assay.write("odd suite/aXb.ans", "1");
        String line = assay.run("grade", assay.path("odd suite"), "-s", assay.write("my cat.sh", "cat"))
                .out()
                .lines()
                .filter(text -> text.contains("rerun: "))
                .findFirst()
                .orElseThrow();
        List<String> words = Shell.split(line.substring(line.indexOf("grade "))).orElseThrow();
        assertThat(assay.saving("grade", words.subList(1, words.size())).only().caseName())
                .isEqualTo("a*b");
    }

    @Test
    void rowsAreTheSameWhateverTheJobsAndFailFastSkipsTheRest() {
        for (String jobs : List.of("1", "4")) {
            Assay.Run run = assay.saving("grade", suite, "-c", "cat", "-c", "echo 1", "-j", jobs, "--fail-fast");
            assertThat(run.results().results())
                    .extracting(row -> row.solution() + row.caseName() + row.verdict())
                    .containsExactly(
                            "cat1AC",
                            "cat2WA",
                            "cat3SKIPPED",
                            "cat4SKIPPED",
                            "echo 11AC",
                            "echo 12WA",
                            "echo 13SKIPPED",
                            "echo 14SKIPPED");
            assertThat(run.results().results().get(2).cpuSeconds()).isNull();
        }
    }

    @Test
    void flagsBeatTheSuitesFileWhichNamesTheSolutions() {
        assay.write(
                "echo/assay.yaml",
                "time-limit: 7s\nmemory-limit: 100\ncases: [1]\nsolutions:\n  - {name: said, path: ../say.sh, args: [1], expect: accepted}\n");
        assay.write("say.sh", "echo $1");
        assay.write("echo/solutions/accepted/cat.sh", "cat");
        assay.write("echo/solutions/wrong_answer/no.sh", "true");
        Assay.Run run = assay.saving("grade", suite, "-m", "200");
        assertThat(run.code()).as(run.out()).isZero();
        assertThat(run.results().solutions()).hasSize(2);
        assertThat(run.results().suites().get(0).timeLimitSeconds()).isEqualTo(7);
        assertThat(run.results().suites().get(0).memoryLimitBytes()).isEqualTo(200 * Units.MIB);
    }

    @Test
    void namesakesGetNamesThatTellThemApart() {
        Assay.Run run = assay.saving(
                "grade",
                suite,
                "-s",
                assay.write("old/a.sh", "cat"),
                "-s",
                assay.write("new/a.sh", "cat"),
                "-c",
                "cat",
                "-c",
                "cat");
        assertThat(run.results().solutions())
                .extracting(SolutionResult::solution)
                .containsExactly("old/a.sh", "new/a.sh", "cat", "cat (2)");
        assertThat(run.results().solutions()).extracting(SolutionResult::score).containsOnly(50.0);
    }

    @Test
    void aCommandHasTheUsersDirectoryAndEnvironmentWhichStayOutOfTheResults() throws IOException {
        Path where = assay.suite("where", "", assay.path("").toRealPath() + " s3cret\n");
        Assay.Run run = assay.with("TOKEN", "s3cret").saving("grade", where, "-c", "echo \"$(pwd -P) $TOKEN\"");
        assertThat(run.only().verdict()).isEqualTo(Verdict.AC);
        assertThat(Files.readString(run.json())).doesNotContain("s3cret");
    }

    @Test
    void programsCanUseNamedFiles() {
        Assay.Run run = assay.saving(
                "grade",
                suite,
                "--cases",
                "1",
                "-s",
                assay.write("files.sh", "cp in.txt out.txt"),
                "-c",
                "test -f files.sh && cp in.txt out.txt",
                "-c",
                "cat",
                "--input-file",
                "in.txt",
                "--output-file",
                "out.txt");
        assertThat(run.verdicts()).containsExactly(Verdict.AC, Verdict.AC, Verdict.WA);
        assertThat(run.out()).contains("it wrote no file \"out.txt\", but printed to standard output");
        assertThat(assay.path("out.txt")).doesNotExist();
    }

    @Test
    void anOddInputIsPassedUntouchedAndNamedInTheFailure() {
        Path odd = assay.suite("odd", "\uFEFFab\r\n", "3\n");
        assertThat(assay.saving("grade", odd, "-c", "wc -c").only().message())
                .contains("got 7", "CRLF", "BOM", "--normalize-input");
        assertThat(assay.saving("grade", odd, "-c", "wc -c", "--normalize-input")
                        .only()
                        .verdict())
                .isEqualTo(Verdict.AC);
    }

    @Test
    void anInputWithoutAnAnswerFailsTheRun() {
        assay.write("half/2.in", "");
        Assay.Run run = assay.run("grade", assay.suite("half", "1", "1"), "-c", "cat");
        assertThat(run.out()).contains("error[missing-answer]", "2.in");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void doubtfulSettingsGetAWarning() {
        assertThat(assay.run("grade", suite, "-c", "cat", "-t", "1000", "--float-tolerance", "1e9")
                        .err())
                .contains("1000ms", "1e-9");
    }

    @Test
    void usersTextCannotSteerATerminalOrACiLog() {
        Assay.Run run = assay.run(
                "grade",
                assay.suite("::error::x", "", "1\n"),
                "-c",
                "printf '\\033[2J\\0\\377\\n::error::y\\n##[error]z' | tee /dev/stderr");
        assertThat(run.out())
                .contains("\\x1b[2J\\x00\\xff")
                .doesNotContain("\033", "\0", "##[")
                .doesNotContainPattern("(?m)^\\s*::");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            grade HOME/absent -c cat                 | absent
            grade HOME/empty -c cat                  | no
            grade HOME/typo -c cat                   | assay.yaml:1
            grade HOME/echo                          | there is no program to run
            grade HOME/echo -s HOME/absent.c         | absent.c does not exist
            grade HOME/echo -c no-such-program       | "no-such-program" was not found
            grade HOME/echo --solutions HOME/empty   | holds no submission
            grade HOME/echo -c cat -m lots           | "lots" is not a size
            grade HOME/echo -c cat -j 0              | not a whole number
            grade HOME/echo -c cat --time-limt 1     | did you mean --time-limit?
            grade HOME/echo -c cat --json HOME/empty | --json
            grade HOME/echo -c                       | --command
            grade                                    | no suite is named
            garde                                    | did you mean grade?
            """)
    void wrongUsageGetsOneMessageWithAFix(String line, String message) throws IOException {
        Files.createDirectory(assay.path("empty"));
        assay.suite("typo", "1", "1");
        assay.write("typo/assay.yaml", "time_limt: 1s\n");
        Assay.Run run = assay.run(Stream.of(line.split(" "))
                .map(word -> word.replace("HOME", assay.path("").toString()))
                .toList());
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err())
                .contains(message)
                .containsOnlyOnce("error: ")
                .containsOnlyOnce("fix: ")
                .doesNotContain("Exception");
        assertThat(run.out()).isEmpty();
    }

    @Test
    void everyCommandHasHelp() {
        for (String command : Cli.COMMANDS) {
            assertThat(assay.run("--help").out()).contains("  " + command + " ");
            assertThat(assay.run(command, "--help").out()).startsWith("Usage: assay " + command);
        }
    }

    @Test
    void submissionsDoNotRunWhereTheyCouldReadTheAnswers() {
        assay.with("ASSAY_RUNNER", "plain-java");
        assay.write("class/ann.sh", "touch " + assay.path("ran") + "; cat");
        for (List<String> flags : List.of(List.<String>of(), List.of("--shard", "1/1"))) {
            Assay.Run refused = assay.run("grade", suite, "--solutions", "class", flags);
            assertThat(refused.code()).isEqualTo(2);
            assertThat(refused.err()).contains("could read the answers", "--no-sandbox");
        }
        assertThat(assay.run("bench", suite, "--solutions", "class").err()).contains("could read the answers");
        assertThat(assay.path("ran")).doesNotExist();
        assertThat(assay.saving("grade", suite, "--solutions", "class", "--no-sandbox")
                        .verdicts())
                .containsExactly(Verdict.AC, Verdict.WA, Verdict.AC, Verdict.WA);
    }

    @Test
    void thePlainRunnerGradesTooAndSaysWhatItLacks() {
        assay.with("ASSAY_RUNNER", "plain-java");
        Assay.Run run = assay.saving("grade", suite, "-s", assay.write("cat.sh", "cat"));
        assertThat(run.verdicts()).containsExactly(Verdict.AC, Verdict.WA, Verdict.AC, Verdict.WA);
        assertThat(run.err()).containsOnlyOnce("no-supervisor");
        assertThat(assay.run("grade", suite, "-s", assay.path("cat.sh"), "--require-sandbox")
                        .code())
                .isEqualTo(2);
    }
}
