package dev.assay.grader.contest.validate;

import static dev.assay.grader.contest.validate.Problem.RIGHT;
import static dev.assay.grader.contest.validate.Problem.finding;
import static dev.assay.grader.contest.validate.Problem.problems;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How {@code validate} runs and probes validators and checkers. */
@Tag("slow")
class ValidatorsTest {
    private static final String DIGIT = "INT(1, 9) NEWLINE";

    private final Assay assay;
    private final Problem problem;

    ValidatorsTest(@TempDir Path home) {
        assay = new Assay(home);
        problem = new Problem(assay, "double")
                .file(
                        "problem.yaml",
                        "problem_format_version: 2025-09",
                        "name: double",
                        "constants: {most: 9}",
                        "limits: {time_limit: 5}")
                .cases("data/sample/", 1)
                .cases("data/secret/", 2, 3)
                .file("submissions/accepted/right.sh", RIGHT);
    }

    @Test
    void validatorsShareTheWorkAndSeeTheirFiles() {
        Assay.Run run = problem.file("input_validators/format.ctd", "INT(1, {{most}}) NEWLINE")
                .file("input_validators/own/v.sh", "read n; [[ -f table.txt && ($n != 2 || -f extra) ]] && exit 42")
                .file("input_validators/own/table.txt", "")
                .file("data/secret/2.files/extra", "")
                .file("answer_validators/v.sh", "read n < \"$1\"; read twice; ((twice == $2 * n)) && exit 42")
                .file("data/test_group.yaml", "answer_validator_args: ['2']")
                .validate("--strict");

        assertThat(problems(run)).isEmpty();
        assertThat(finding(run, "inputs-checked").message()).isEqualTo("2 validators accepted 3 inputs");
        assertThat(finding(run, "answers-checked").message()).isEqualTo("1 answer validator accepted 3 answers");
        assertThat(finding(run, "bound-not-reached").message())
                .isEqualTo(
                        "no case reaches the upper bound of INT(1, 9) on line 1, column 1: the values are from 1 to 3");
    }

    @Test
    void everyInputAnswerAndExampleIsChecked() {
        Assay.Run run = problem.file("input_validators/format.ctd", DIGIT)
                .file("answer_validators/format.ctd", "INT(1, 5) NEWLINE")
                .file("answer_validators/broken.ctd", "INT(1)")
                .file("data/secret/alone.in", "10")
                .file("data/sample/1.out", "5")
                .file("data/valid_output/a.in", "junk")
                .file("data/valid_output/a.ans", "1")
                .file("data/valid_output/a.out", "1")
                .validate();

        assertThat(problems(run))
                .containsExactlyInAnyOrder(
                        "missing-answer data/secret/alone.in",
                        "invalid-input data/secret/alone.in",
                        "invalid-input data/valid_output/a.in",
                        "validator-failed answer_validators/broken.ctd",
                        "invalid-answer data/secret/3.ans",
                        "valid-output-rejected data/sample/1.out");
    }

    @Test
    void inputsAreCheckedBeforeAnyHasAnAnswer() {
        Assay.Run run = new Problem(assay, "new")
                .file("problem.yaml", "name: new")
                .file("input_validators/format.ctd", DIGIT)
                .file("data/secret/1.in", "1")
                .file("data/secret/2.in", "2\r")
                .validate();

        assertThat(finding(run, "invalid-input").message())
                .contains("line 1, column 2", "rule NEWLINE", "--normalize-input");
    }

    @Test
    void aLaxValidatorIsNamedAndABrokenCaseCatchesNothing() {
        Assay.Run run = problem.file("input_validators/v.sh", "exit 42")
                .file("data/secret/cut.in", "")
                .file("data/secret/cut.ans", "8")
                .file("submissions/wrong_answer/three.sh", Problem.except(3, "echo 0"))
                .validate("--full-matrix");

        assertThat(finding(run, "lax-validator").message()).contains("binary bytes", "an extra line of text");
        assertThat(finding(run, "accepted-solution-fails").message()).endsWith("its input may be invalid");
        assertThat(requireNonNull(run.results().suites().get(0).validation())
                        .catches()
                        .get(0)
                        .cases())
                .containsExactly("secret/3");
    }

    @Test
    void aSelectionOfCasesSaysNothingAboutBoundsOrLaxness() {
        Assay.Run run = problem.file("input_validators/format.ctd", "INT(1, 10^50) NEWLINE")
                .validate("--cases", "secret/2");

        assertThat(run.out()).contains("inputs-checked").doesNotContain("bound-not-reached", "lax-validator");
    }

    @Test
    void aWrongAnswerFileGivesOneFinding() {
        Assay.Run run = problem.file("input_validators/format.ctd", DIGIT)
                .file("data/secret/3.ans", "7")
                .file("submissions/accepted/same.sh", RIGHT, "true")
                .file("submissions/accepted/two.sh", Problem.except(2, "echo 0"))
                .file("submissions/accepted/zwei.sh", Problem.except(2, "echo 0"), "true")
                .validate();

        assertThat(problems(run))
                .containsExactlyInAnyOrder(
                        "accepted-solution-fails submissions/accepted/right.sh",
                        "accepted-solution-fails submissions/accepted/two.sh",
                        "accepted-solution-fails submissions/accepted/zwei.sh");
        assertThat(run.out()).contains("right.sh, like accepted/same.sh,", "check the answer of secret/3 first");
    }

    @Test
    void aCheckerMustJudgeExtremeNumbersButNotASecretAnswer() {
        Assay.Run run = problem.file(
                        "output_validator/check.sh",
                        "read n < \"$1\"; read got; [[ $got == 2147483647 ]] && exit 1",
                        "[[ $got == $((2 * n)) ]] && exit 42 || exit 43")
                .file("input_validators/format.ctd", DIGIT)
                .file("data/secret/3.ans", "twice the input")
                .validate();

        assertThat(problems(run))
                .containsExactly("checker-rejects-answer data/secret/3.ans", "fragile-checker output_validator");
        assertThat(finding(run, "fragile-checker").message()).contains("2147483647");
        assertThat(run.code()).isZero();
    }
}
