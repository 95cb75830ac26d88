package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code assay generate}, with shell scripts as its programs. */
@Tag("slow")
class GenerateCommandTest {
    private static final String DOUBLE = "read n; echo $((2 * n))\n";

    private Assay assay;

    @BeforeEach
    void start(@TempDir Path home) {
        assay = new Assay(home).with("ASSAY_CACHE", home.resolve("cache"));
    }

    private static List<String> errors(Assay.Run run) {
        return run.results().findings().stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .map(finding -> finding.code() + " " + finding.path())
                .toList();
    }

    @Test
    void writesWhatIsMissingAndReplacesOnlyWithForce() {
        assay.write("t/gen.sh", "echo run >> " + assay.path("runs") + "; echo $(($1 + $2))\n");
        assay.write("t/solutions/accepted/a.sh", DOUBLE);
        assay.write("t/assay.yaml", "generate: [{command: 'gen.sh {seed} {size}', size: 10, count: 2}]\n");
        assertThat(assay.run("grade", "t").err()).contains("run assay generate t");
        assertThat(assay.run("generate", "t", "--check").code()).isEqualTo(1);
        assertThat(assay.path("t/generated")).doesNotExist();

        assay.suite("t", "1\n", "2\r\n");
        assay.write("t/2.in", "4\n");
        assertThat(assay.run("generate", "t").code()).isZero();
        assertThat(assay.path("t/generated/gen-2.in")).hasContent("12");
        assertThat(assay.path("t/generated/gen-2.ans")).hasContent("24");
        assertThat(assay.path("t/2.ans")).hasContent("8");
        assertThat(assay.run("generate", "t", "--check").code()).isZero();

        Path input = assay.write("t/generated/gen-1.in", "99\n");
        assertThat(assay.path("t/generated/gen-1.ans").toFile().delete()).isTrue();
        assertThat(assay.run("generate", "t").out()).contains("data-differs");
        assertThat(input).hasContent("99");
        assertThat(assay.path("t/generated/gen-1.ans")).doesNotExist();
        assay.write("t/2.ans", "7\n");
        assertThat(errors(assay.saving("generate", "t", "--check")))
                .containsExactly("data-differs generated/gen-1.in", "data-differs 2.ans");
        assertThat(errors(assay.saving("generate", "t", "--force"))).containsExactly("data-differs 2.ans");
        assertThat(assay.path("t/2.ans")).as("it may be handwritten").hasContent("7");
        assertThat(assay.run("generate", "t", "--force", "--replace-answer", "2.ans")
                        .code())
                .isZero();
        assertThat(input).hasContent("11");
        assertThat(assay.path("t/2.ans")).hasContent("8");
        assertThat(assay.path("runs"))
                .as("each seed ran twice in the first of 7 runs, and once in each later one")
                .hasContent("run\n".repeat(2 * (7 + 1)));
    }

    @Test
    void aFaultInGeneratedSettingsNamesTheFileAsTheSuiteWouldHaveIt() {
        assay.write("t/problem.yaml", "name: t\n");
        assay.write("t/submissions/accepted/a.py", "print(1)\n");
        assay.write("t/generators/generators.yaml", """
                data:
                  secret:
                    testdata.yaml: {input_validator_flags: [[a]]}
                    data:
                      one: {in: "1"}
                """);

        assertThat(assay.saving("generate", "t").results().findings())
                .extracting(Finding::message)
                .anyMatch(message -> message.startsWith("with its new data, data/secret/testdata.yaml"));
    }

    @Test
    void aCaseWithAnErrorIsNotWritten() {
        assay.write("t/gen.sh", "[ $1 = 0 ] && exit 3; echo $1\n");
        assay.write("t/drift.sh", "echo >> " + assay.path("runs") + "; wc -l < " + assay.path("runs") + "\n");
        assay.write("t/input_validators/v.ctd", "INT(1, 9) NEWLINE\n");
        assay.write("t/solutions/accepted/a.sh", DOUBLE);
        assay.write("t/solutions/accepted/b.sh", "read n; [ $n = 7 ] && n=8; echo $((2 * n))\n");
        assay.write("t/assay.yaml", "generate: [gen.sh 0, gen.sh 10, gen.sh 7, gen.sh 3, drift.sh]\n");

        assertThat(errors(assay.saving("generate", "t")))
                .containsExactly(
                        "generator-failed generated/gen-1.in",
                        "invalid-input generated/gen-2.in",
                        "answer-not-confirmed generated/gen-3.in",
                        "generator-not-repeatable generated/drift-1.in");
        assertThat(assay.path("t/generated").toFile().list()).containsExactlyInAnyOrder("gen-4.in", "gen-4.ans");
    }

    @Test
    void aSolutionThatTimesOutIsNotAskedAgain() {
        assay.write("t/gen.sh", "echo $1\n");
        assay.write("t/solutions/accepted/a.sh", DOUBLE);
        assay.write("t/solutions/accepted/b.sh", "SECONDS=0; while ((SECONDS < 10)); do :; done\n");
        assay.write("t/assay.yaml", "time-limit: 100ms\ngenerate: [gen.sh 1, gen.sh 2, gen.sh 3]\n");

        Assay.Run run = assay.saving("generate", "t", "-j", "1");
        assertThat(run.results().findings())
                .filteredOn(finding -> finding.code().equals("answer-not-confirmed"))
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("b.sh", "not run on the later cases"));
        assertThat(assay.path("t/generated").toFile().list()).hasSize(6);
    }

    @Test
    void followsGeneratorsYaml() {
        assay.write("p/problem.yaml", "problem_format_version: 2025-09\n");
        assay.write("p/submissions/accepted/a.sh", DOUBLE);
        assay.write("p/input_validators/v.sh", "read n; [ $n -le ${1:-9999999999} ] && exit 42; exit 43\n");
        assay.write("p/generators/echo.sh", "echo $1\n");
        assay.write("p/generators/even.sh", "[ $(($1 % 2)) = 0 ] && echo $1 > $2.in\n");
        assay.write("p/generators/manual/one.in", "1\n");
        assay.write("p/generators/generators.yaml", """
                random_salt: pepper
                data:
                  secret:
                    data:
                      - big:
                          include: [sample]
                          data:
                            - ~: echo.sh {seed}
                            - n: {generate: "echo.sh {count}", count: 9..=10}
                            - retry: {generate: "even.sh {seed:1} {name}", retries: 2}
                      - small:
                          test_group.yaml:
                            input_validator_args: ["5"]  # the bound
                          data:
                            six: {in: "6"}
                  sample:
                    data:
                      - one: {copy: manual/one}
                """);

        assertThat(errors(assay.saving("generate", "p"))).containsExactly("invalid-input data/secret/2-small/six.in");
        Path big = assay.path("p/data/secret/1-big");
        assertThat(big.resolve("1-one.ans")).isSymbolicLink().hasContent("2");
        assertThat(big.resolve("2.in")).hasContent("1846695354");
        assertThat(big.resolve("3-n-09.ans")).hasContent("18");
        assertThat(big.resolve("5-retry.in")).hasContent("1968547296");
        assertThat(assay.path("p/data/secret/2-small/test_group.yaml"))
                .hasContent("input_validator_args: [\"5\"]  # the bound");
    }

    @Test
    void anIncludedCaseSeesACommittedAnswerThatNothingMakes() {
        assay.write("p/problem.yaml", "problem_format_version: 2025-09\n");
        assay.write("p/generators/generators.yaml", """
                data:
                  sample:
                    data:
                      one: {in: "1"}
                  secret:
                    include: [sample]
                  invalid_input:
                    data:
                      word: {in: "one"}
                """);
        assay.write("p/data/sample/one.in", "1\n");
        assay.write("p/data/sample/one.ans", "2\n");

        var generated = assay.saving("generate", "p");
        assertThat(errors(generated)).isEmpty();
        assertThat(generated.out()).contains("2 cases written, 1 case up to date (1 of all these not for judging)");
        assertThat(assay.path("p/data/secret/one.ans")).hasContent("2");
        assertThat(errors(assay.saving("generate", "p", "--check"))).isEmpty();
    }

    @Test
    void followsPolygonsCommands() {
        assay.write("p/files/gen.sh", "echo $1; echo 5 > 3\n");
        assay.write("p/solutions/a.sh", DOUBLE);
        assay.write("p/tests/01", "1\n");
        assay.write("p/problem.xml", """
                <problem><judging><testset name="tests">
                  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
                  <tests><test method="manual"/><test cmd="gen 4"/><test cmd="gen 9" from-file="3"/></tests>
                </testset></judging>
                <files><executables><executable><source path="files/gen.sh"/></executable></executables></files>
                <assets><solutions><solution tag="main"><source path="solutions/a.sh"/></solution></solutions></assets></problem>
                """);

        assertThat(errors(assay.saving("generate", "p"))).isEmpty();
        assertThat(assay.path("p/tests/01.a")).hasContent("2");
        assertThat(assay.path("p/tests/02.a")).hasContent("8");
        assertThat(assay.path("p/tests/03.a")).hasContent("10");
    }

    @Test
    void refusesAnInputThatDependsOnPythonsHashSeed() {
        assay.write("u/gen.py", "import sys\nprint(hash('a' + sys.argv[1]))\n");
        assay.write("u/assay.yaml", "generate: [{command: 'gen.py {seed}', count: 8}]\n");
        assay.write("u/solutions/accepted/echo.py", "print(input())\n");

        Assay.Run run = assay.saving("generate", "u", "-j", 1);

        assertThat(run.results().findings())
                .filteredOn(finding -> finding.code().equals("generator-not-repeatable"))
                .hasSize(8);
        assertThat(assay.path("u/generated")).doesNotExist();
    }

    @Test
    void aChangeInAnyFileThatAGeneratorReadsIsSeen() {
        assay.write("t/gen.sh", "cat " + assay.write("words", "1\n") + "\n");
        assay.write("t/solutions/accepted/a.sh", DOUBLE);
        assay.write("t/assay.yaml", "generate: [gen.sh]\n");
        assertThat(assay.run("generate", "t").code()).isZero();
        assay.write("words", "2\n");
        assertThat(errors(assay.saving("generate", "t", "--check"))).containsExactly("data-differs generated/gen-1.in");
    }

    @Test
    void casesFollowTheSuitesPatternsAndExitCodeAndALeftoverFailsTheCheck() {
        String settings =
                "input-pattern: 'q/*.txt'\nanswer-pattern: 'k/*.txt'\nper-case: [{match: '**', exit-code: 3}]\n";
        assay.write("t/gen.sh", "echo $1\n");
        assay.write("t/solutions/accepted/a.sh", DOUBLE + "exit 3\n");
        assay.write("t/assay.yaml", settings + "generate: [{command: 'gen.sh {seed}', count: 3}]\n");
        Assay.Run run = assay.run("generate", "t");
        assertThat(run.code()).as(run.out() + run.err()).isZero();
        assertThat(assay.saving("grade", "t").verdicts()).containsExactly(Verdict.AC, Verdict.AC, Verdict.AC);
        assay.write("t/assay.yaml", settings + "generate: [{command: 'gen.sh {seed}', count: 2}]\n");
        assertThat(errors(assay.saving("generate", "t", "--check")))
                .containsExactly("unlisted-case generated/q/gen-3.txt");
    }
}
