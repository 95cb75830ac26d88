package dev.assay.grader.contest.validate;

import static dev.assay.grader.contest.validate.Problem.RIGHT;
import static dev.assay.grader.contest.validate.Problem.SPIN;
import static dev.assay.grader.contest.validate.Problem.except;
import static dev.assay.grader.contest.validate.Problem.finding;
import static dev.assay.grader.contest.validate.Problem.problems;
import static dev.assay.grader.contest.validate.Problem.verdicts;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.scoring.ExpectationFindings;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ValidateTest {
    private static final String VALIDATOR =
            "IFS= read -r n; [[ $n =~ ^[1-9]$ ]] && ! read && exit 42; echo not a number >&2; exit 43";

    private final Assay assay;
    private final Problem suite;

    ValidateTest(@TempDir Path home) {
        assay = new Assay(home);
        suite = new Problem(assay, "contest/double").cases("", 1, 2, 3).file("solutions/accepted/right.sh", RIGHT);
    }

    @Test
    void aSoundSuitePassesStrictly() {
        Assay.Run run = suite.file("input_validators/v.sh", VALIDATOR)
                .file("invalid_input/word.in", "x")
                .file("solutions/wrong_answer/two.sh", except(2, "echo 0"))
                .file("solutions/run_time_error/one.sh", except(1, "exit 3"))
                .validate("--strict");

        assertThat(run.code()).as(run.out()).isZero();
        assertThat(verdicts(run, "two.sh")).isEqualTo("AC WA -");
        assertThat(run.results().solutions())
                .extracting(SolutionResult::asExpected)
                .containsExactly(true, true, true);
        assertThat(finding(run, "inputs-checked").message())
                .isEqualTo("1 validator accepted 3 inputs and refused 1 invalid input");
        assertThat(run.out()).endsWith("✓  double  3 cases, 3 of 3 solutions as expected\n");
        assertThat(ExpectationFindings.of(run.results())).isEqualTo(run.results());
    }

    @Test
    void eachSolutionThatBreaksItsPromiseIsNamed() {
        Assay.Run run = suite.file("solutions/wrong_answer/lucky.sh", RIGHT)
                .file("solutions/wrong_answer/crash.sh", "exit 1")
                .file("solutions/accepted/bad.sh", except(2, "echo 5"))
                .validate();

        assertThat(run.code()).isEqualTo(1);
        assertThat(problems(run))
                .containsExactly(
                        "accepted-solution-fails solutions/accepted/bad.sh",
                        "unexpected-result solutions/wrong_answer/crash.sh",
                        "wrong-solution-passes solutions/wrong_answer/lucky.sh");
        assertThat(finding(run, "wrong-solution-passes").message()).contains("lucky.sh", "passes every case");
        assertThat(verdicts(run, "bad.sh")).isEqualTo("AC WA -");
    }

    @Test
    void theFullMatrixShowsStrength() {
        Assay.Run run = suite.file("solutions/wrong_answer/always.sh", "echo 0")
                .file("solutions/wrong_answer/two.sh", except(2, "echo 0"))
                .file("solutions/wrong_answer/untidy.sh", except(3, "exit 1").replace("2 * n", "0"))
                .validate("--full-matrix");

        Validation validation = requireNonNull(run.results().suites().get(0).validation());
        assertThat(validation.catches())
                .extracting(Validation.Catch::cases)
                .containsExactly(List.of("1", "2", "3"), List.of("2"), List.of("1", "2", "3"));
        assertThat(validation.cover()).containsExactly("2");
        assertThat(finding(run, "caught-by-one-case").message()).isEqualTo("wrong_answer/two.sh is caught only by 2");
        assertThat(problems(run)).containsExactly("other-failure solutions/wrong_answer/untidy.sh");
        assertThat(run.code()).isZero();
    }

    @Test
    void aLinkedCaseIsNoSecondCatch() throws IOException {
        Files.createSymbolicLink(suite.root().resolve("4.in"), Path.of("2.in"));
        Files.createSymbolicLink(suite.root().resolve("4.ans"), Path.of("2.ans"));

        Assay.Run run =
                suite.file("solutions/wrong_answer/two.sh", except(2, "echo 0")).validate("--full-matrix");

        assertThat(verdicts(run, "two.sh")).isEqualTo("AC WA AC WA");
        assertThat(finding(run, "caught-by-one-case").message()).endsWith("only by 2");
    }

    @Test
    void aTooSlowSolutionStopsOnceItsMarginIsKnown() {
        Assay.Run run = suite.file("solutions/time_limit_exceeded/slow.sh", except(2, SPIN))
                .validate("-t", "0.1s");

        assertThat(verdicts(run, "slow.sh")).isEqualTo("AC TLE -");
        Validation.Timed slow = requireNonNull(
                requireNonNull(run.results().suites().get(0).validation()).fastestTooSlow());
        assertThat(slow.seconds()).isGreaterThanOrEqualTo(0.15);
        assertThat(run.results().solutions())
                .extracting(SolutionResult::timeLimitSeconds)
                .containsOnly(0.1);
        assertThat(problems(run)).isEmpty();
    }

    @Test
    void faultsInTheDataAreFoundAndGrouped() throws IOException {
        for (int i = 10; i < 40; i++) {
            suite.file(i + ".in", i + "\r").file(i + ".ans", "" + 2 * i);
        }
        suite.file("copy.in", "1")
                .file("copy.ans", "2 ")
                .file("clash.in", "2")
                .file("clash.ans", "5")
                .file("alone.in", "7");
        Files.createSymbolicLink(suite.root().resolve("link.in"), Path.of("3.in"));
        Files.createSymbolicLink(suite.root().resolve("link.ans"), Path.of("3.ans"));
        FileTrees.delete(suite.root().resolve("solutions"));

        Assay.Run run = suite.validate();

        assertThat(problems(run))
                .containsExactly(
                        "missing-answer alone.in",
                        "conflicting-answers clash.ans",
                        "duplicate-input copy.in",
                        "odd-encoding 10.in",
                        "stray-white-space copy.ans",
                        "no-accepted-solution");
        assertThat(finding(run, "odd-encoding").message()).startsWith("30 files have CRLF line ends");
        assertThat(finding(run, "duplicate-input").message()).isEqualTo("1 case repeats an earlier input: copy = 1");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void validatorsMustAcceptInputsAndRefuseInvalidOnes() {
        Assay.Run run = suite.file(
                        "input_validators/small.sh", "read n; ((n == 2)) && { echo too even >&2; exit 43; }; exit 42")
                .file("invalid_input/fine.in", "9")
                .validate();

        assertThat(problems(run))
                .containsExactly(
                        "invalid-input 2.in",
                        "invalid-input-accepted invalid_input/fine.in",
                        "lax-validator input_validators/small.sh");
        assertThat(finding(run, "invalid-input").message()).endsWith("exited with code 43: too even");
    }

    @Test
    void aValidatorThatExitsWithZeroAcceptsNothing() {
        assertThat(finding(suite.file("input_validators/zero.sh", "exit 0").validate(), "invalid-input")
                        .message())
                .contains("refuses all 3 inputs");
    }

    @Test
    void aValidatorThatCannotRunFailsUntilItIsAccepted() {
        Path languages = assay.write(
                "languages.yaml", "absent: {extensions: [.absent], tools: [no-such-compiler], run: ['{tool}']}\n");
        suite.file("input_validators/v.viva", "<n>;")
                .file("invalid_input/word.in", "x")
                .file("solutions/wrong_answer/w.absent", "");

        Assay.Run run = suite.validate("--languages", languages);

        assertThat(problems(run))
                .containsExactly(
                        "not-checked input_validators/v.viva",
                        "not-checked invalid_input/word.in",
                        "solution-not-run solutions/wrong_answer/w.absent");
        assertThat(run.code()).isEqualTo(1);

        suite.file("assay.yaml", "accept: [{code: not-checked, path: input_validators/v.viva}]");
        assertThat(suite.validate("--languages", languages).code()).isZero();
        assertThat(suite.validate("--languages", languages, "--strict").code()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "solutions/wrong_answer/w.sh, '', no-accepted-solution",
        "solutions/accepted/a.absent, '', solution-not-run",
        "solutions/accepted/a.sh check.absent, 'checker: check.absent', not-checked",
        "solutions/accepted/a.sh solutions/wrong_anwser/w.sh, '', unknown-solution-folder"
    })
    void whatWasNotCheckedFailsUntilItIsAccepted(String files, String settings, String code) {
        Path languages = assay.write(
                "languages.yaml", "absent: {extensions: [.absent], tools: [no-such-compiler], run: ['{tool}']}\n");
        Problem bare = new Problem(assay, "bare").cases("", 1).file("assay.yaml", settings);
        for (String file : files.split(" ", -1)) {
            bare.file(file, file.endsWith("a.sh") ? RIGHT : "echo 0");
        }

        Assay.Run run = bare.validate("--languages", languages);

        assertThat(finding(run, code).severity()).isEqualTo(Finding.Severity.ERROR);
        assertThat(run.code()).isEqualTo(1);
        bare.file("assay.yaml", settings, "accept: [" + code + "]");
        assertThat(bare.validate("--languages", languages).code()).isZero();
    }

    @Test
    void oneAcceptedSolutionThatRunsIsEnoughInEveryShard() {
        Path languages = assay.write(
                "languages.yaml", "absent: {extensions: [.absent], tools: [no-such-compiler], run: ['{tool}']}\n");
        suite.file("solutions/accepted/a.absent", "");

        assertThat(suite.validate("--languages", languages).code()).isZero();
        assertThat(suite.validate("--languages", languages, "--shard", "1/2").code())
                .isZero();
        assertThat(suite.validate("--languages", languages, "--shard", "2/2").code())
                .isZero();
    }

    @Test
    void aCheckerIsTriedOnAnswersAndOnJunk() {
        Assay.Run lax = suite.validate("--checker", assay.write("lax.sh", "exit 0\n"));
        Assay.Run harsh = suite.validate("--checker", assay.write("harsh.sh", "exit 1\n"));
        Assay.Run frail = suite.validate("--checker", assay.write("frail.sh", "cmp -s \"$2\" \"$3\" || exit 3\n"));

        assertThat(problems(lax)).containsExactly("checker-accepts-empty lax.sh", "checker-accepts-junk lax.sh");
        assertThat(problems(harsh))
                .containsExactly("checker-rejects-answer 1.ans", "accepted-solution-fails solutions/accepted/right.sh");
        assertThat(problems(frail)).containsExactly("checker-failed frail.sh");
        assertThat(List.of(lax.code(), harsh.code(), frail.code())).containsExactly(1, 1, 3);
    }

    @Test
    void aBrokenSuiteDoesNotStopTheOthers() {
        new Problem(assay, "contest/broken").cases("data/secret/", 1).file("problem.yaml", "limits: {memory: lots}");
        new Problem(assay, "contest/dmoj").cases("", 1).file("init.yml", "points: 5");

        Assay.Run run = assay.saving("validate", assay.path("contest"));

        assertThat(finding(run, "unreadable-suite").message()).contains("problem.yaml:1", "\"lots\"");
        assertThat(run.out().lines())
                .map(line -> line.replaceFirst(" +\\d+% of 2 s$", " N% of 2 s"))
                .containsSequence(
                        "  ✗  broken  0 cases, no solutions, 1 error",
                        "  ✗  dmoj    1 case, no solutions, 2 errors",
                        "  ✓  double  3 cases, 1 of 1 solution as expected N% of 2 s")
                .last()
                .asString()
                .startsWith("✗ 3 errors");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void aListedSolutionThatIsAbsentIsAnError() {
        Assay.Run run = suite.file("assay.yaml", "solutions: [gone.jar]").validate();

        assertThat(problems(run)).contains("missing-solution gone.jar");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void aValidatorOrCheckerThatHangsIsWaitedForOnce() throws IOException {
        Path log = assay.path("starts");
        String hangs = "echo >> " + log + "; " + SPIN;
        FileTrees.delete(suite.root().resolve("solutions"));

        Assay.Run run = suite.file("input_validators/v.sh", hangs)
                .validate("--checker", assay.write("check.sh", hangs), "--checker-time-limit", "0.1s", "-j", "1");

        assertThat(problems(run))
                .containsExactly(
                        "validator-failed input_validators/v.sh", "checker-failed check.sh", "no-accepted-solution");
        assertThat(Files.readAllLines(log)).hasSize(2);
    }

    @Test
    void answersConflictWhicheverIsTheBetter() {
        Path checker = assay.write("most.sh", "read got < \"$2\"; read best < \"$3\"; ((got >= best))\n");

        Assay.Run run = suite.file("4.in", "1").file("4.ans", "3").validate("--checker", checker);

        assertThat(problems(run)).contains("conflicting-answers 4.ans");
    }
}
