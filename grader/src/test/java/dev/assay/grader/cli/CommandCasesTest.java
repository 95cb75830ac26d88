package dev.assay.grader.cli;

import static dev.assay.grader.model.Verdict.AC;
import static dev.assay.grader.model.Verdict.JE;
import static dev.assay.grader.model.Verdict.RTE;
import static dev.assay.grader.model.Verdict.WA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CommandCasesTest {
    private Assay assay;

    @BeforeEach
    void start(@TempDir Path home) {
        assay = new Assay(home);
    }

    private List<Verdict> verdicts(Object... words) {
        return assay.saving("grade", words).results().results().stream()
                .map(CaseResult::verdict)
                .toList();
    }

    @Test
    void aCommandGetsItsFilesAndStandardErrorIsCompared() {
        assay.write("t/1.run", "./show t/1a.in");
        assay.write("t/1a.in", "a\n");
        assay.write("t/1.out", "a\n");
        assay.write("t/2.run", "./show");
        assay.write("t/2.out", "");
        assay.write("t/2.err", "usage\n");
        assay.write("right.sh", "[ $# = 1 ] || { echo usage >&2; exit 2; }; cat $1\n");
        assay.write("wrong.sh", "cat\n");

        assertThat(verdicts("t", "-s", "right.sh")).containsExactly(AC, AC);
        assertThat(verdicts("t", "-s", "wrong.sh")).containsExactly(WA, WA);
    }

    @Test
    void classroomTestsHaveTheirOwnComparisons() {
        assay.write("hw/.github/classroom/autograding.json", """
                {"tests": [
                  {"name": "a", "run": "sh m.sh", "input": "7", "output": "t 7", "comparison": "included"},
                  {"name": "b", "run": "sh m.sh", "input": "7", "output": "^got [0-9]$", "comparison": "regex"},
                  {"name": "c", "run": "sh m.sh", "input": "7", "output": "7", "comparison": "exact"},
                  {"name": "d", "setup": "false", "run": "true"},
                  {"name": "e", "setup": "echo noise", "run": "sh test.sh"},
                  {"name": "f", "run": "no-such-tool"},
                  {"name": "g", "run": "echo 10 of 12", "output": "1 ", "comparison": "regex"},
                  {"name": "h", "run": "sh .github/classroom/h.sh"}]}
                """);
        assay.write("hw/.github/classroom/h.sh", "exit 0\n");
        assay.write("hw/test.sh", "exit 1\n");
        assay.write("ann/test.sh", "exit 0\n");
        assay.write("ann/m.sh", "read n; echo got $n\n");

        assertThat(verdicts("hw", "-s", "ann")).containsExactly(AC, AC, WA, RTE, RTE, JE, WA, AC);
    }

    @Test
    void aMissingToolOrNetworkIsNotTheStudentsFault() {
        assay.write("hw/autograding.json", """
                {"tests": [
                  {"name": "a", "run": "no-such-tool | cat", "output": "7"},
                  {"name": "b", "run": "sh gradlew test"},
                  {"name": "c", "run": "sh gradlew --offline test"}]}
                """);
        assay.write("class/ann/gradlew", "exit 1\n");
        assay.write("class/ann/m.sh", "true\n");

        assertThat(verdicts("hw", "--solutions", "class")).containsExactly(JE, JE, RTE);
    }

    @Test
    void commandsThatWouldGiveWrongMarksAreRefused() {
        assay.write("a.sh", "echo a\n");
        assay.write("diffs/1.run", "./a | diff - 1.out");
        assay.write("diffs/1.out", "a\n");
        assay.write("globs/1.run", "./a globs/*.dat");
        assay.write("globs/1.out", "a\n");
        assay.write("hw/autograding.json", "{\"tests\": [{\"run\": \"python3 spell_check.py\"}]}");
        assay.write("hw/spell_check.py", "pass\n");
        assay.write("chained/autograding.json", "{\"tests\": [{\"run\": \"make\"}, {\"run\": \"./snow\"}]}");

        for (String suite : List.of("diffs", "globs", "hw", "chained")) {
            assertThat(assay.run("grade", suite, "-s", "a.sh").code()).as(suite).isEqualTo(2);
        }
    }

    @Test
    void gradescopeGetsTheEndOfTheOutputButNothingOfHiddenCases() {
        assay.suite("t", "open", "x", "private", "x");
        assay.write("t/assay.yaml", "per-case: [{match: '2', hidden: true}]");
        assay.write("a.sh", "read word; echo said-$word; exit 1\n");
        assay.write("b.sh", "cat\n");
        assay.run("grade", "t", "-s", "a.sh", "--gradescope", "one.json");

        assertThat(assay.path("one.json"))
                .content()
                .contains("said-open", "after_published")
                .doesNotContain("private");
        assertThat(assay.run("grade", "t", "-s", "a.sh", "-s", "b.sh", "--gradescope", "two.json")
                        .code())
                .isEqualTo(2);
        assertThat(assay.path("two.json")).doesNotExist();
    }
}
