package dev.assay.grader.judge;

import static dev.assay.grader.contest.validate.Problem.RIGHT;
import static dev.assay.grader.contest.validate.Problem.SPIN;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.contest.validate.Problem;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class CheckerTest {
    /** Tells the solution the input, and wants the answer back. */
    private static final String ASKS = "cat \"$1\"; read said; [ \"$said\" = \"$(cat \"$2\")\" ] && exit 42; exit 43";

    private final Assay assay;
    private final Problem problem;

    CheckerTest(@TempDir Path home) {
        assay = new Assay(home);
        problem = new Problem(assay, "double");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "testlib|[ $(cat $1)$(cat $2)$(cat $3) = 3x6 ]|AC|100|",
                "testlib|echo wrong answer no >&2; exit 1|WA|0|wrong answer no",
                "testlib|exit 2|WA|0|no reason",
                "testlib|echo FAIL bad answer >&2; exit 3|JE||exited with code 3: FAIL bad answer",
                "testlib|echo points 0.25 >&2; exit 7|WA|25|points 0.25",
                "testlib|echo points 10 >&2; exit 7|JE||--checker-points",
                "testlib|echo points 1 >&2; exit 7|AC|100|",
                "testlib|cmp -s $2 $3 && exit; echo points 1 >&2; exit 7|JE||--checker-points",
                "testlib|cmp -s $2 $3 && exit; echo points 0.5 >&2; exit 7|WA|50|",
                "testlib|echo 0|AC|100|",
                "cms|[ $(cat $1)$(cat $2)$(cat $3) = 36x ] && echo 1.0|AC|100|",
                "cms|echo 0.0; echo not right >&2|WA|0|not right",
                "cms|echo 0.25|WA|25|",
                "cms|echo 2|JE||--checker-points",
                "cms|echo fine|JE||not a number",
                "cms|echo 1; exit 1|JE||expects exit code 0",
                "testlib|echo 'partially correct (3)' >&2; exit 3|WA|3|partially",
                "testlib|echo 'Traceback (most recent call last):' >&2; exit 1|JE||Traceback",
                "testlib|echo hello >&2; echo 'Exception in thread main' >&2; exit 1|JE||Exception",
                "testlib|echo 'goroutine 1 [running]:' >&2; exit 2|JE||goroutine",
                "testlib|if then|JE||syntax error",
                "testlib|echo 'wrong answer: got'; echo 'Exception in thread main'; exit 1|WA|0|wrong answer",
                "testlib|echo 'wrong answer: got'; echo 'partially correct (100)'; exit 1|WA|0|wrong answer",
                "testlib|kill -SEGV $$|JE||SIGSEGV",
                "testlib|exit 42|JE||--checker-protocol kattis",
                "kattis|[[ $(cat $1 - $2) = 3?x?6 && $3 = */ ]] && exit 42|AC|100|",
                "kattis|echo too big > $3/judgemessage.txt; exit 43|WA|0|too big",
                "kattis|exit 0|JE||42 or 43",
                "kattis|touch $3/nextpass.in; exit 42|JE||asked for pass 2"
            })
    void exitCodesFollowTheProtocol(
            String protocol, String checker, Verdict verdict, @Nullable Double score, @Nullable String message) {
        Assay.Run run = problem.cases("", 3)
                .grade("echo x", "--checker", assay.write("check.sh", checker + "\n"), "--checker-protocol", protocol);

        assertThat(run.only().verdict()).as(run.out()).isEqualTo(verdict);
        assertThat(requireNonNullElse(run.only().message(), "")).contains(requireNonNullElse(message, ""));
        assertThat(run.results().solutions().get(0).score()).isEqualTo(score);
        assertThat(run.code()).isEqualTo(verdict == Verdict.AC ? 0 : verdict == Verdict.JE ? 3 : 1);
    }

    @Test
    void aCheckerThatHangsOrDoesNotBuildIsAJudgeError() {
        Assay.Run hung = problem.cases("", 1)
                .grade(RIGHT, "--checker", assay.write("spin.sh", SPIN), "--checker-time-limit", "0.1s");
        Assay.Run unbuilt = problem.grade(RIGHT, "--checker", assay.write("broken.c", "int main( {"));

        assertThat(hung.only().message()).contains("did not end within 100 ms");
        assertThat(Problem.finding(unbuilt, "checker-failed").message()).contains("does not compile");
        assertThat(List.of(hung.only().verdict(), unbuilt.only().verdict())).containsOnly(Verdict.JE);
        assertThat(unbuilt.code()).isEqualTo(3);
    }

    @Test
    void aChangedCheckerIsNotResumed() {
        Path checker = assay.write("check.sh", "exit 0\n");
        List<Object> flags = List.of("--checker", checker, "--resume", assay.path("record"));
        problem.cases("", 1).grade(RIGHT, flags);
        assertThat(problem.grade(RIGHT, flags).only().marks()).contains(CaseResult.Mark.REUSED);

        assay.write("check.sh", "exit 1\n");
        assertThat(problem.grade(RIGHT, flags).only().verdict()).isEqualTo(Verdict.WA);
    }

    private Problem interactive(String interactor) {
        return problem.cases("data/secret/", 3)
                .file("problem.yaml", "validation: custom interactive", "limits: {time_limit: 0.2}")
                .file("output_validators/talk.sh", interactor);
    }

    /** Where the order of the two ends matters, the later side waits for the end of its input. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                ASKS + "|" + RIGHT + "|AC",
                ASKS + "|read n; echo 0; read more; exit 1|WA",
                ASKS + "|read n; echo 0; read more; " + SPIN + "|WA",
                ASKS + "|exit 1|RTE",
                ASKS + "|exit 0|WA",
                ASKS + "|" + RIGHT + "; read more; exit 1|RTE",
                ASKS + "|" + SPIN + "|TLE",
                ASKS + "|read n; read more|TLE",
                "exit 1|exit 1|JE"
            })
    void anInteractiveVerdictDependsOnWhoEndsFirst(String interactor, String solution, Verdict verdict) {
        Assay.Run run = interactive(interactor).grade(solution);

        assertThat(run.only().verdict()).as(run.out()).isEqualTo(verdict);
    }

    @Test
    void aFailedDialogueIsShownAndAnInteractorIsProbed() {
        Assay.Run run = interactive(ASKS).grade("read n; echo 5");

        assertThat(requireNonNull(run.only().detail()).transcript()).isEqualTo("< 3\n> 5\n");
        assertThat(run.out()).contains("> 5");
        assertThat(Problem.problems(problem.validate())).noneMatch(text -> text.startsWith("checker"));
        assertThat(Problem.problems(interactive("exit 42").validate()))
                .contains("checker-accepts-junk output_validators/talk.sh");
    }

    @Test
    void aTestlibInteractorHandsItsResultToTheChecker() {
        List<Object> flags = List.of(
                "--interactor", assay.write("talk.sh", "cat \"$1\"; read said; echo $said > \"$2\"\n"),
                "--checker", assay.write("check.sh", "cmp -s \"$2\" \"$3\"\n"));

        assertThat(problem.cases("", 1, 2).grade("read n; echo 4", flags).verdicts())
                .containsExactly(Verdict.WA, Verdict.AC);
    }

    @Test
    void eachPassReadsWhatTheCheckerLeft() {
        problem.file("data/secret/1.in", "3")
                .file("data/secret/1.ans", "12")
                .file("problem.yaml", "problem_format_version: 2025-09", "type: multi-pass")
                .file(
                        "output_validator/check.sh",
                        "if [ ! -e \"$3/seen\" ]; then touch \"$3/seen\"; cat > \"$3/nextpass.in\"; exit 42; fi",
                        "cmp -s - \"$2\" && exit 42; exit 43");

        assertThat(problem.grade(RIGHT).only().verdict()).isEqualTo(Verdict.AC);
        assertThat(problem.grade("echo 6").only().message()).startsWith("pass 2: ");
    }

    @Test
    void whatASolutionDoesAfterItsRejectionDoesNotSetTheTimeLimit() {
        Assay.Run run = interactive(ASKS)
                .file("problem.yaml", "problem_format_version: 2025-09", "type: interactive")
                .file("submissions/accepted/right.sh", RIGHT)
                .file("submissions/wrong_answer/spins.sh", "read n; echo 0; " + SPIN)
                .validate();

        assertThat(run.verdicts()).containsExactly(Verdict.AC, Verdict.WA);
        assertThat(run.results().suites().get(0).timeLimitSeconds()).isEqualTo(1);
    }

    @Test
    void aTestlibCheckerOnAKattisPackageGetsThreeArgumentsAndGivesAShare() {
        Assay.Run run = problem.cases("data/secret/", 1)
                .file("problem.yaml", "validator_flags: case_sensitive")
                .grade(
                        RIGHT,
                        "--checker",
                        assay.write("check.sh", "(($# == 3)) || exit 3; echo points 1 >&2; exit 7\n"));

        assertThat(run.only().verdict()).isEqualTo(Verdict.AC);
        assertThat(run.results().solutions().get(0).score()).isEqualTo(100);
    }

    @Test
    void withNoScaleASmallScoreIsNotTakenForAFraction() {
        problem.cases("", 1, 50, 100);
        String points = "$(cmp -s \"$OUT\" \"$ANS\" && echo 100 || cat \"$1\")";
        Path testlib = assay.write("testlib.sh", "OUT=$2 ANS=$3; echo points " + points + " >&2; exit 7\n");
        Path kattis = assay.write("kattis.sh", "OUT=- ANS=$2; echo " + points + " > \"$3/score.txt\"; exit 42\n");

        for (List<Object> checker :
                List.<List<Object>>of(List.of(testlib), List.of(kattis, "--checker-protocol", "kattis"))) {
            Assay.Run run = problem.grade("echo x", "--checker", checker);

            assertThat(run.results().results())
                    .extracting(CaseResult::verdict)
                    .containsExactly(Verdict.JE, Verdict.JE, Verdict.JE);
            assertThat(run.out()).contains("--checker-points");
        }
    }

    @Test
    void anInteractorsOnePointNeedsAScale() {
        problem.cases("", 3);
        Path interactor = assay.write("talk.sh", "echo points 1 >&2; exit 7\n");

        assertThat(problem.grade("true", "--interactor", interactor).only().verdict())
                .isEqualTo(Verdict.JE);
        assertThat(problem.grade("true", "--interactor", interactor, "--checker-points", "100")
                        .only()
                        .score())
                .isEqualTo(0.01);
    }

    @ParameterizedTest
    @CsvSource({"0.0, JE", "1, JE", "Wrong answer, JE", "ok 1 number, AC", "42, AC"})
    void aCheckerThatPrintsItsVerdictNeedsItsProtocol(String printed, Verdict verdict) {
        Assay.Run run =
                problem.cases("", 3).grade("echo x", "--checker", assay.write("check.sh", "echo " + printed + "\n"));

        assertThat(run.only().verdict()).isEqualTo(verdict);
    }

    @Test
    void theScaleOfAScoreComesFromTheSetting() {
        problem.cases("", 1, 10);
        Path testlib = assay.write("testlib.sh", "echo points $(cat \"$1\") >&2; exit 7\n");
        Path kattis = assay.write("kattis.sh", "cp \"$1\" \"$3/score.txt\"; exit 42\n");

        for (List<Object> checker :
                List.<List<Object>>of(List.of(testlib), List.of(kattis, "--checker-protocol", "kattis"))) {
            assertThat(problem.grade(RIGHT, "--checker-points", "10", "--checker", checker)
                            .results()
                            .results())
                    .extracting(CaseResult::score)
                    .containsExactly(0.1, 1.0);
        }
    }
}
