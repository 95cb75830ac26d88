package dev.assay.grader.suite.formats.kattis;

import static dev.assay.grader.contest.validate.Problem.RIGHT;
import static dev.assay.grader.contest.validate.Problem.except;
import static dev.assay.grader.contest.validate.Problem.finding;
import static dev.assay.grader.contest.validate.Problem.problems;
import static dev.assay.grader.contest.validate.Problem.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.contest.validate.Problem;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class KattisPackageTest {
    private static final String NEW = "problem_format_version: 2025-09";

    private final Assay assay;
    private final Problem problem;

    KattisPackageTest(@TempDir Path home) {
        assay = new Assay(home);
        problem = new Problem(assay, "double")
                .file("input_validators/number.ctd", "INT(0, 999) NEWLINE")
                .file("submissions/accepted/right.sh", RIGHT);
    }

    private static String scores(Assay.Run run) {
        SolutionResult row = run.results().solutions().get(0);
        return row.groups().stream()
                        .map(group -> group.verdict() + " " + group.score() + ", ")
                        .collect(Collectors.joining())
                + row.verdict() + " " + row.score() + "/" + row.maxScore();
    }

    @Test
    void casesComeInTheFormatsOrderAndFollowItsValidator() {
        problem.cases("data/secret/", 2, 10)
                .file("problem.yaml", "validator_flags: float_tolerance 0.1")
                .file("data/sample/a.in", "1")
                .file("data/sample/a.ans", "Yes")
                .file("data/sample/a-1.in", "1")
                .file("data/sample/a-1.ans", "no");

        Assay.Run run = problem.grade(except(1, "echo YES").replace("2 * n", "2 * n + 1"));

        assertThat(run.results().results())
                .extracting(CaseResult::caseName)
                .containsExactly("sample/a", "sample/a-1", "secret/10", "secret/2");
        assertThat(verdicts(run, "")).isEqualTo("AC WA AC WA");
        assertThat(verdicts(problem.grade("echo YES", "--compare", "tokens"), ""))
                .startsWith("WA");
    }

    @Test
    void theTimeLimitComesFromFlagsThenFilesThenSolutions() {
        problem.cases("data/secret/", 1).file("problem.yaml", "limits: {memory: 300, time_multiplier: 3}");
        Assay.Run inferred = problem.validate();
        assertThat(inferred.out()).contains("Time limit 1 s, inferred: ", " × 3 = ");
        assertThat(inferred.results().solutions().get(0).timeLimitSeconds()).isEqualTo(1);
        assertThat(inferred.results().suites().get(0).memoryLimitBytes()).isEqualTo(300 * Units.MIB);

        assertThat(problem.file(".timelimit", "4")
                        .validate()
                        .results()
                        .suites()
                        .get(0)
                        .timeLimitSeconds())
                .isEqualTo(4);
        Assay.Run both =
                problem.file("domjudge-problem.ini", "timelimit = '2.5'").validate();
        assertThat(both.results().suites().get(0).timeLimitSeconds()).isEqualTo(2.5);
        assertThat(problems(both)).containsExactly("time-limit-conflict .timelimit");
        assertThat(problem.validate("-t", "7").results().suites().get(0).timeLimitSeconds())
                .isEqualTo(7);
    }

    @Test
    void legacyGroupsBreakAndAddUp() {
        problem.cases("data/sample/", 1)
                .cases("data/secret/a/", 2, 3)
                .cases("data/secret/b/", 4, 5)
                .file("problem.yaml", "type: scoring")
                .file("data/testdata.yaml", "on_reject: continue", "range: 0 100", "grader_flags: ignore_sample")
                .file("data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted")
                .file("data/secret/a/testdata.yaml", "on_reject: break", "accept_score: 30", "grader_flags: min")
                .file("data/secret/b/testdata.yaml", "accept_score: 70", "grader_flags: avg");

        Assay.Run run = problem.grade(except(2, "echo 0"));

        assertThat(verdicts(run, "")).isEqualTo("AC WA - AC AC");
        assertThat(scores(run)).isEqualTo("AC 1.0, WA 0.0, AC 70.0, AC 70.0/100.0");
        assertThat(run.out())
                .containsPattern("Solution +sample /1 +a /30 +b /70 +Score /100\n +solve.sh +AC 1 +WA 0 +AC 70 +70\n");
        assertThat(run.code()).isEqualTo(1);
        assertThat(scores(problem.grade(except(5, "exit 1")))).isEqualTo("AC 1.0, AC 30.0, RTE 35.0, AC 65.0/100.0");

        problem.file("submissions/partially_accepted/part.sh", except(2, "echo 0"))
                .file("submissions/partially_accepted/whole.sh", RIGHT);
        assertThat(problems(problem.validate()))
                .containsExactly("wrong-solution-passes submissions/partially_accepted/whole.sh");
        assertThat(problems(problem.file("data/secret/testdata.yaml", "grader_flags: sum")
                        .validate()))
                .contains("score-rejected submissions/partially_accepted/part.sh");
    }

    @Test
    void aDraftMayScoreByTheLegacyKeysButNotByBothKinds() {
        problem.cases("data/secret/a/", 2)
                .cases("data/secret/b/", 4)
                .file(
                        "problem.yaml",
                        "problem_format_version: 2023-07-draft",
                        "type: scoring",
                        "limits: {time_limit: 5}")
                .file("data/secret/testdata.yaml", "on_reject: continue", "grader_flags: accept_if_any_accepted")
                .file("data/secret/a/testdata.yaml", "accept_score: 30")
                .file("data/secret/b/testdata.yaml", "accept_score: 70");
        assertThat(problem.grade(except(2, "echo 0"))
                        .results()
                        .solutions()
                        .get(0)
                        .score())
                .isEqualTo(70);

        problem.file("data/secret/b/testdata.yaml", "max_score: 70");
        assertThat(problem.grade(RIGHT).err()).contains("scores by the legacy rules", "data/secret/b/testdata.yaml");
    }

    private void scoreInNewFormat() {
        problem.cases("data/sample/", 1)
                .cases("data/secret/a/", 2, 3)
                .cases("data/secret/b/", 4)
                .cases("data/secret/c/", 5, 6, 7)
                .file("problem.yaml", NEW, "type: scoring", "limits: {time_limit: 5}")
                .file("data/secret/a/test_group.yaml", "max_score: 20")
                .file("data/secret/b/test_group.yaml", "max_score: 30", "require_pass: secret/a")
                .file("data/secret/c/test_group.yaml", "max_score: 50", "score_aggregation: sum");
    }

    @Test
    void newGroupsDependOnOthersAndTakeACheckersScores() {
        scoreInNewFormat();
        assertThat(scores(problem.grade(RIGHT))).isEqualTo("AC 0.0, AC 20.0, AC 30.0, AC 50.0, AC 100.0/100.0");
        Assay.Run run = problem.grade(except(2, "echo 0"));
        assertThat(verdicts(run, "")).isEqualTo("AC WA AC - AC AC AC");
        assertThat(scores(run)).isEqualTo("AC 0.0, WA 0.0, SKIPPED 0.0, AC 50.0, WA 50.0/100.0");

        problem.file(
                "output_validator/check.sh",
                "read n < \"$1\"; ((n > 4)) && echo 0.5 > \"$3/score_multiplier.txt\"; exit 42");
        assertThat(scores(problem.grade(RIGHT))).endsWith("AC 25.0, AC 75.0/100.0");
        problem.file("output_validator/check.sh", "echo 17 > \"$3/score.txt\"; exit 42");
        assertThat(verdicts(problem.grade(RIGHT, "--cases", "secret/{a,c}/*"), ""))
                .isEqualTo("JE JE JE JE JE");
    }

    @Test
    void submissionsYamlAddsDemands() {
        scoreInNewFormat();
        problem.file("submissions/rejected/a.sh", except(2, "echo 0"))
                .file("submissions/rejected/b.sh", except(4, "echo 0"))
                .file("submissions/other/c.sh", except(4, "echo 0"))
                .file(
                        "submissions/submissions.yaml",
                        "rejected/*:",
                        "  score: [40, 60]",
                        "other:",
                        "  secret/b:",
                        "    permitted: [AC]",
                        "nothing/*: {required: [WA]}");

        Assay.Run run = problem.validate();

        assertThat(problems(run))
                .containsExactly(
                        "unmatched-pattern submissions/submissions.yaml",
                        "unexpected-result submissions/other/c.sh",
                        "unexpected-result submissions/rejected/b.sh");
        assertThat(run.out()).contains("scores 70, and should score 40 to 60");
        assertThat(verdicts(run, "a.sh")).isEqualTo("AC WA - - AC AC AC");
    }

    @Test
    void theNewFormatBindsEveryCaseAndTheOldDoesNot() {
        problem.cases("data/secret/", 1, 2)
                .file("submissions/wrong_answer/both.sh", except(2, "exit 1").replace("2 * n", "0"));

        assertThat(problems(problem.file("problem.yaml", "").validate())).isEmpty();
        assertThat(problems(problem.file("problem.yaml", NEW).validate()))
                .containsExactly("unexpected-result submissions/wrong_answer/both.sh");
    }

    @Test
    void linkedCasesRunOnce() throws IOException {
        problem.cases("data/sample/", 1).cases("data/secret/", 2);
        for (String file : List.of("1.in", "1.ans")) {
            Files.createSymbolicLink(problem.root().resolve("data/secret/" + file), Path.of("../sample/" + file));
        }
        Path log = assay.path("runs");

        Assay.Run run = assay.saving("grade", problem.root(), "-c", "echo >> " + log + "; " + RIGHT);

        assertThat(verdicts(run, "")).isEqualTo("AC AC AC");
        assertThat(Files.readAllLines(log)).hasSize(2);
        assertThat(problems(problem.validate())).isEmpty();
    }

    @Test
    void includesConstantsScriptsArgumentsAndFilesReachThePrograms() {
        problem.cases("data/secret/", 1, 2)
                .file(
                        "problem.yaml",
                        "problem_format_version: 2023-07-draft",
                        "constants: {factor: 2, most: {value: 9}}")
                .file("include/default/lib.sh", "factor={{factor}}")
                .file("data/secret/test_group.yaml", "args: [go]", "input_validator_args: {scripted: ['{{most}}']}")
                .file("data/secret/1.files/extra", "here")
                .file("data/secret/2.yaml", "args: [stay]")
                .file("input_validators/scripted/build", "cp source run")
                .file(
                        "input_validators/scripted/source",
                        "#!/bin/sh",
                        "[ \"$1\" = {{most}} ] && [ \"$1\" = 9 ] && exit 42")
                .file("data/invalid_output/test_group.yaml", "input_validator_args: [9]")
                .file("data/invalid_output/1.in", "1")
                .file("data/invalid_output/1.ans", "2")
                .file("data/invalid_output/1.out", "2");
        String script = ". \"${0%/*}/lib.sh\"; read n; [[ $1$(cat extra) =~ ^(gohere|stay)$ ]] && echo $((factor * n))";

        assertThat(verdicts(problem.grade(script), "")).isEqualTo("AC AC");
        assertThat(problems(problem.validate())).containsExactly("invalid-output-accepted data/invalid_output/1.out");
    }

    @Test
    void anUntidyPackageIsCheckedAsFarAsItCanBe() {
        problem.cases("data/secret/", 1)
                .file("problem.yaml", "limit: {}", "grading: {show_groups: yes}")
                .file("data/secret/lone.ans", "1")
                .file("data/secret/big.ans", "1")
                .file(
                        "data/secret/big.in",
                        "version https://git-lfs.github.com/spec/v1",
                        "oid sha256:" + "0".repeat(64),
                        "size 12345")
                .file("submissions/runtime_error/crash.sh", "exit 1")
                .file("submissions/old/x.sh", RIGHT);

        Assay.Run run = problem.validate();

        assertThat(problems(run))
                .containsExactly(
                        "unknown-key problem.yaml",
                        "unknown-key problem.yaml",
                        "lfs-pointer data/secret/big.in",
                        "orphan-answer data/secret/lone.ans",
                        "not-checked submissions/old",
                        "misspelt-folder submissions/runtime_error");
        assertThat(run.results().solutions())
                .extracting(SolutionResult::asExpected)
                .containsExactly(true, true);
    }

    @Test
    void badValidatorFlagsJudgeNothing() {
        Assay.Run run = problem.cases("data/secret/", 1)
                .file("problem.yaml", "validator_flags: sloppy")
                .grade(RIGHT);

        assertThat(finding(run, "bad-validator-flags").message()).contains("\"sloppy\"");
        assertThat(run.verdicts()).containsExactly(Verdict.JE);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "print 'a'|python2",
                "if x: print x|python2",
                "n = int(raw_input())|python2",
                "print('a')|",
                "print (1)|",
                "'''\\nprint the sum\\n'''|",
                "# print x|",
                "xrange = range\\nxrange(3)|",
                "#!/usr/bin/python3\\nprint x|"
            })
    void python2IsToldByItsSyntax(String source, @Nullable String language) throws IOException {
        assertThat(ProgramFinder.language(assay.write("a.py", source.replace("\\n", "\n"))))
                .isEqualTo(language);
    }

    @Test
    void aCheckerMayScoreSamplesAndExamplesAndPartialCreditIsACatch() throws IOException {
        problem.cases("data/sample/", 1)
                .cases("data/secret/", 2)
                .cases("data/valid_output/", 3)
                .file("data/valid_output/3.out", "6")
                .file("problem.yaml", NEW, "type: scoring", "limits: {time_limit: 5}")
                .file("submissions/partially_accepted/half.sh", except(1, "echo half"))
                .file(
                        "output_validator/check.sh",
                        "read said; read right < \"$2\"",
                        "case $said in $right) share=1;; half) share=0.5;; *) exit 43;; esac",
                        "echo $share > \"$3/score_multiplier.txt\"; exit 42");
        for (String file : List.of("1.in", "1.ans")) {
            Files.createSymbolicLink(problem.root().resolve("data/secret/" + file), Path.of("../sample/" + file));
        }

        Assay.Run run = problem.validate();

        assertThat(problems(run)).isEmpty();
        assertThat(run.results().solutions()).extracting(SolutionResult::score).containsExactly(100.0, 75.0);
        assertThat(run.out()).contains("1 of 1 wrong solution caught, by 1 case: secret/1");
    }

    @Test
    void aGroupOfABoundedProblemNeedsABound() {
        problem.cases("data/secret/a/", 1)
                .file("problem.yaml", NEW, "type: scoring")
                .file("data/secret/a/test_group.yaml", "score_aggregation: sum");

        assertThat(problems(problem.grade(RIGHT))).containsExactly("bad-group data/secret/a/test_group.yaml");
    }
}
