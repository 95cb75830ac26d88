package dev.assay.grader.cli;

import static dev.assay.grader.model.Verdict.AC;
import static dev.assay.grader.model.Verdict.OLE;
import static dev.assay.grader.model.Verdict.RTE;
import static dev.assay.grader.model.Verdict.TLE;
import static dev.assay.grader.model.Verdict.WA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Arguments, exit codes, files, points and limits for single cases of a plain suite. */
@Tag("slow")
class CaseSettingsTest {
    private Assay assay;

    @BeforeEach
    void start(@TempDir Path home) {
        assay = new Assay(home);
    }

    @Test
    void aCaseHasArgumentsFilesAndAnExitCode() {
        assay.write(
                "run.sh", "for a; do [ -f \"$a\" ] && cat \"$a\" || echo \"[$a]\"; done; read code; exit ${code:-0}\n");
        assay.write("t/1.args", "\ufeffa \"b c\" '' d\\ e *\r\n".getBytes(StandardCharsets.UTF_8));
        assay.write("t/1.out", "[a] [b c] [] [d e] [*]");
        assay.write("t/2.args", "sub/data.in");
        assay.write("t/2.files/sub/data.in", "seven");
        assay.write("t/2.out", "seven");
        String[] exits = {"3", "0", "4"};
        for (int i = 0; i < exits.length; i++) {
            assay.write("t/" + (3 + i) + ".in", exits[i] + "\n");
            assay.write("t/" + (3 + i) + ".out", "");
            assay.write("t/" + (3 + i) + ".rc", "3\r\n");
        }
        assay.write("t/6.out", "[x]");
        assay.write("t/assay.yaml", "per-case: [{match: '6', args: [x]}, {match: '3', exit-code: 9}]");

        Assay.Run run = assay.saving("grade", "t", "-s", "run.sh", "--command", "true && sh run.sh");

        assertThat(run.verdicts()).containsExactly(AC, AC, AC, WA, RTE, AC, AC, AC, AC, WA, RTE, AC);
        assertThat(run.results().results())
                .extracting(CaseResult::message)
                .contains("exit code 0, expected 3", "exit code 4, expected 3");
        assertThat(run.results().findings()).noneMatch(finding -> "t".equals(finding.suite()));
    }

    @Test
    void pointsAndLimitsDifferByCaseAndReachTheResumeKey() {
        assay.write("run.sh", "read word; [ $word = spin ] && timeout 1 sh -c 'while :; do :; done'; echo $word\n");
        assay.suite("t/sample", "a\n", "a");
        assay.suite("t/secret", "b\n", "b", "long-word\n", "long-word", "spin\n", "spin");
        String entries = """
                per-case:
                  - {match: "sample/**", points: 1}
                  - {match: "secret/**", points: 9}
                  - {match: "secret/3", time-limit: 20ms}
                """;
        assay.write("t/assay.yaml", entries + "  - {match: secret/2, output-limit: 4B}\n");
        Assay.Run first = assay.saving("grade", "t", "-s", "run.sh", "--resume", "saved");
        assertThat(first.verdicts()).containsExactly(AC, AC, OLE, TLE);
        assertThat(first.results().solutions().get(0))
                .extracting(SolutionResult::score, SolutionResult::maxScore)
                .containsExactly(10.0, 28.0);

        assay.write("t/assay.yaml", entries + "  - {match: secret, hidden: true}\n");
        Assay.Run second = assay.saving("grade", "t", "-s", "run.sh", "--resume", "saved");
        assertThat(second.verdicts()).containsExactly(AC, AC, AC, TLE);
        assertThat(second.results().results())
                .extracting(result -> result.marks().contains(CaseResult.Mark.REUSED))
                .containsExactly(true, true, false, true);
    }

    @Test
    void aCasesFilesReplaceTheSubmissionsOwn() {
        assay.write("ada/main.sh", "cat data.txt more/data.txt\n");
        assay.write("ada/data.txt", "own");
        assay.write("ada/more", "own");
        assay.write("t/1.files/data.txt", "a\n");
        assay.write("t/1.files/more/data.txt", "b\n");
        assay.write("t/1.out", "a b");
        assertThat(assay.saving("grade", "t", "-s", "ada").verdicts()).containsExactly(AC);
    }

    @Test
    void aCheckersShareIsAShareOfThePoints() {
        assay.write("run.sh", "cat\n");
        assay.write("t/check.sh", "echo points 0.5 >&2; exit 7\n");
        assay.suite("t", "1", "1", "2", "2");
        assay.write("t/assay.yaml", "checker: check.sh\nper-case: [{match: '1', points: 8}]\naccept: [default-points]");
        Results results = assay.saving("grade", "t", "-s", "run.sh").results();
        assertThat(results.solutions().get(0).score()).isEqualTo(4.5);
        assertThat(results.findings()).extracting(Finding::code).contains("default-points");
    }

    @Test
    void filesThatLookLikeSettingsAreNamed() {
        assay.write("run.sh", "cat\n");
        assay.suite("t", "1", "1", "2", "2");
        for (String name : List.of("1.cmd", "2.cmd", "1.env", "9.args", "test_group.yaml", "1.desc", "notes.json")) {
            assay.write("t/" + name, "x");
        }
        assertThat(assay.saving("validate", "t").results().findings())
                .filteredOn(finding -> finding.code().equals("settings-not-read"))
                .extracting(Finding::path)
                .containsExactly("1.cmd", "1.env", "9.args", "test_group.yaml");
    }

    @Test
    void noMarksAreWrittenFromSettingsThatWereNotRead() {
        assay.suite("t", "1", "1");
        assay.write("class/ann/run.sh", "cat\n");
        assay.write("t/1.cmd", "./run --twice");
        Assay.Run stopped = assay.run("grade", "t", "--solutions", "class", "--gradebook", "marks.csv");

        assertThat(stopped.code()).isEqualTo(2);
        assertThat(stopped.err()).contains("t/1.cmd", "accept: [settings-not-read]");
        assertThat(assay.path("marks.csv")).doesNotExist();
        assertThat(assay.run("generate", "t").err()).contains("t/1.cmd");

        assay.write("t/assay.yml", "accept: [settings-not-read]\nper-case: [{match: '*', points: 7}]");
        Assay.Run accepted = assay.saving("grade", "t", "--solutions", "class");

        assertThat(accepted.code()).isZero();
        assertThat(accepted.results().solutions().get(0).score()).isEqualTo(7);
    }

    @Test
    void aMarkFromASuiteThatLostCasesIsForReview() {
        assay.suite("t", "1", "1");
        assay.write("t/2.in", "2");
        assay.write("class/ann/run.sh", "cat\n");

        Assay.Run run = assay.saving("grade", "t", "--solutions", "class", "--gradebook", "marks.csv");

        assertThat(run.code()).isEqualTo(1);
        assertThat(assay.path("marks.csv")).content().contains(",review", "missing-answer");
    }

    @Test
    void badSettingsStopTheRun() {
        assay.write("run.sh", "cat\n");
        assay.suite("a", "1", "1", "2", "2", "3", "3");
        assay.write("a/1.args", "'open");
        assay.write("a/2.rc", "256");
        assay.write("a/3.args", "-n < data");
        assay.suite("b", "1", "1");
        assay.write("b/assay.yaml", "per-case: [{match: secert, hidden: true}]");
        assay.suite("c", "1", "1");
        assay.write(
                "c/assay.yaml", "per-case:\n- {match: '1', hiden: true}\n- {match: '1', points: -1}\n- {points: 1}");
        Assay.Run run = assay.run("grade", "a", "b", "c", "-s", "run.sh");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err())
                .contains(
                        "a/1.args",
                        "never closed",
                        "not an exit code",
                        "no shell reads",
                        "no case matches \"secert\"",
                        "did you mean \"hidden\"",
                        "not a number of points",
                        "which cases");
    }
}
