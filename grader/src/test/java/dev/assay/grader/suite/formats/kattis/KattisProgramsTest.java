package dev.assay.grader.suite.formats.kattis;

import static dev.assay.grader.contest.validate.Problem.RIGHT;
import static dev.assay.grader.contest.validate.Problem.finding;
import static dev.assay.grader.contest.validate.Problem.problems;
import static dev.assay.grader.contest.validate.Problem.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.cli.Fixtures;
import dev.assay.grader.contest.validate.Problem;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a package's programs are found, built and run, and what is said when one of them fails. */
@Tag("slow")
class KattisProgramsTest {
    private static final String NEW = "problem_format_version: 2025-09";
    private static final String COMPARES = "cmp -s - \"$2\" && exit 42; exit 43";

    private final Assay assay;
    private final Problem problem;

    KattisProgramsTest(@TempDir Path home) {
        assay = new Assay(home);
        problem = new Problem(assay, "double").cases("data/secret/", 3).file(".timelimit", "2");
    }

    @Test
    void legacyKeysTagsLinksAndStrayFilesAreRead() throws IOException {
        Fixtures.assumeInstalled("node");
        problem.file("problem.yaml", "type: scoring", "validation: custom", "grading: {show_test_data_groups: true}")
                .file("data/secret/testdata.yaml", "grader_flags: no_errors")
                .file("input_validator/v.sh", "exit 42")
                .file("output_validators/old.template", "a note")
                .file("output_validators/check/run", ". \"$(dirname \"$0\")/shared.sh\"")
                .file("submissions/accepted/a.sh", RIGHT)
                .file("submissions/accepted/a.pl", "main :- true.")
                .file("submissions/accepted/b.pl", "main :- true.")
                .file("submissions/accepted/c.js", "print(2 * readline());")
                .file("submissions/wrong_answer/either.sh", "# @EXPECTED_RESULTS@: WRONG-ANSWER, RUN-ERROR", "exit 1")
                .file("submissions/mixed/neither.sh", "# @EXPECTED_RESULTS@: CORRECT,TIMELIMIT", "echo 0");
        assay.write("contest.yaml", "");
        Files.createSymbolicLink(
                problem.root().resolve("output_validators/check/shared.sh"),
                assay.write("shared.sh", ". \"$(dirname \"$0\")/flat.sh\""));
        assay.write("double/output_validators/check/flat.sh", "../../../flat.sh");
        assay.write("flat.sh", COMPARES);

        Assay.Run run = problem.validate();

        assertThat(problems(run))
                .containsExactlyInAnyOrder(
                        "misspelt-folder input_validator",
                        "no-input-validator",
                        "solution-not-run submissions/accepted/a.pl",
                        "unexpected-result submissions/mixed/neither.sh");
        assertThat(finding(run, "misspelt-folder").fix()).contains("input_validator/ looks misspelt");
        assertThat(finding(run, "misspelt-folder").severity()).isEqualTo(Finding.Severity.ERROR);
        assertThat(run.out()).contains("prolog", "a.pl, like accepted/b.pl", "accepted/c.js uses Node.js");
        assertThat(finding(run, "stray-file").path()).isEqualTo("output_validators/old.template");
    }

    @Test
    void includedFilesModulesLanguageCodesAndLongMessagesWork() {
        Assay.Run run = problem.file("problem.yaml", NEW, "languages: [bash, python3numpy]")
                .file("include/default/factor.txt", "2")
                .file("include/default/shift.txt", "1")
                .file("data/secret/3.files/shift.txt", "0")
                .file("output_validator/__init__.py", "")
                .file(
                        "output_validator/__main__.py",
                        "import sys",
                        "ok = sys.stdin.buffer.read().strip() in (b'6', b'six')",
                        "open(sys.argv[3] + 'judgemessage.txt', 'w').write('fine\\n' * 2000 + 'too many queries')",
                        "sys.exit(42 if ok else 43)")
                .file("submissions/accepted/a.sh", "read n; echo $((n * $(cat factor.txt) + $(cat shift.txt)))")
                .file("submissions/accepted/b.py", "print('six')")
                .file("submissions/wrong_answer/said.sh", "echo 0")
                .file("submissions/wrong_answer/unsaid.sh", "echo 0")
                .file(
                        "submissions/submissions.yaml",
                        "wrong_answer/said.sh: {message: too many queries}",
                        "wrong_answer/unsaid.sh: {message: too few queries}")
                .validate();

        assertThat(problems(run))
                .containsExactly("no-input-validator", "unexpected-result submissions/wrong_answer/unsaid.sh");
    }

    @Test
    void onlyAPackagesOwnProgramFallsBackToAnOldCpp() {
        String old = "extern \"C\" int puts(const char*); int main() { int concept = 0; puts(\"6\"); return concept; }";
        Assay.Run own = problem.file("submissions/accepted/old.cpp", old).validate();

        assertThat(problems(own)).containsExactly("no-input-validator");
        assertThat(finding(own, "language-version").message()).contains("uses C++14");
        assertThat(verdicts(assay.saving("grade", problem.root(), "-s", assay.write("new.cpp", old)), ""))
                .isEqualTo("CE");
    }

    @Test
    void pythonIsPyPyUnlessTheUserRedefinesIt() {
        Fixtures.assume(Files.isExecutable(Path.of("/usr/bin/pypy3")), "PyPy");
        Path solution = assay.write("a.py", "import sys\nprint(6 if sys.implementation.name == 'pypy' else 0)\n");
        List<Object> grade = List.of(problem.root(), "-s", solution);

        Assay.Run pypy = assay.saving("grade", grade);
        Assay.Run own =
                assay.saving("grade", grade, "--languages", assay.write("own.yaml", "python: {tools: [python3]}"));
        Assay.Run absent =
                assay.saving("grade", grade, "--languages", assay.write("no.yaml", "pypy3: {tools: [absent]}"));

        assertThat(List.of(verdicts(pypy, ""), verdicts(own, ""), verdicts(absent, "")))
                .containsExactly("AC", "WA", "WA");
        assertThat(pypy.results().solutions().get(0).language()).isEqualTo("python");
        assertThat(pypy.err()).contains("uses PyPy 3");
        assertThat(finding(absent, "language-version").message()).contains("uses CPython", "install pypy3");
    }

    @Test
    void aBrokenCheckerIsOneFinding() {
        problem.file("problem.yaml", "validation: custom")
                .file("submissions/accepted/a.sh", RIGHT)
                .file("submissions/accepted/b.sh", RIGHT)
                .file("output_validators/check/run", "exit 1");
        List<String> expected = List.of("no-input-validator", "checker-failed output_validators/check");

        assertThat(problems(problem.validate())).containsExactlyInAnyOrderElementsOf(expected);
        Assay.Run unbuilt =
                problem.file("output_validators/check/build", "exit 1").validate();
        assertThat(problems(unbuilt)).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(unbuilt.code()).isEqualTo(3);
    }

    @Test
    void aScoreAboveTheMaximumIsAJudgeError() {
        Problem groups = new Problem(assay, "groups").file("problem.yaml", NEW, "type: scoring");
        for (int group = 1; group <= 2; group++) {
            groups.cases("data/secret/" + group + "/", group)
                    .file("data/secret/" + group + "/test_group.yaml", "max_score: 70");
        }

        Assay.Run run = groups.grade(RIGHT);

        SolutionResult row = run.results().solutions().get(0);
        assertThat(row.verdict()).isEqualTo(Verdict.JE);
        assertThat(run.out()).contains("140 on secret");
        assertThat(run.code()).isEqualTo(3);
        assertThat(groups.grade(Problem.except(2, "echo 0"))
                        .results()
                        .solutions()
                        .get(0)
                        .score())
                .isEqualTo(70);
    }

    @Test
    void aCustomGraderDecidesItsGroups() {
        problem.cases("data/secret/", 4, 5)
                .file("problem.yaml", "type: scoring")
                .file(
                        "data/secret/testdata.yaml",
                        "grading: custom",
                        "grader_flags: 10",
                        "on_reject: continue",
                        "accept_score: 2")
                .file("graders/square.sh", "n=$(grep -cx 'AC 2'); ((n)) && echo AC $((n * n * $1)) || echo WA 0")
                .file("submissions/accepted/all.sh", RIGHT)
                .file("submissions/partially_accepted/two.sh", Problem.except(4, "exit 1"))
                .file("submissions/wrong_answer/none.sh", "echo 0");

        Assay.Run run = problem.validate();

        assertThat(problems(run)).containsExactly("no-input-validator");
        assertThat(run.results().solutions())
                .extracting(row -> row.verdict() + " " + row.score())
                .containsExactly("AC 90.0", "AC 40.0", "WA 0.0");
        List<Path> shards = List.of(assay.path("1.json"), assay.path("2.json"));
        for (int i = 0; i < shards.size(); i++) {
            assay.run("validate", problem.root(), "--shard", (i + 1) + "/2", "--json", shards.get(i));
        }
        assertThat(assay.saving("report", shards).results().solutions())
                .extracting(SolutionResult::score)
                .containsExactly(90.0, 40.0, 0.0);

        Assay.Run broken = problem.file("graders/square.sh", "echo fine").validate();
        assertThat(problems(broken)).containsExactly("no-input-validator", "checker-failed graders/square.sh");
        assertThat(broken.results().solutions())
                .extracting(SolutionResult::score)
                .containsOnlyNulls();
    }
}
