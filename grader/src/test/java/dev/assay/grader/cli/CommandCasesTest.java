package dev.assay.grader.cli;

import static dev.assay.grader.model.Verdict.AC;
import static dev.assay.grader.model.Verdict.JE;
import static dev.assay.grader.model.Verdict.RTE;
import static dev.assay.grader.model.Verdict.WA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Review;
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
        assay.write("peeks/1.run", "./a 2.out; cat 2.out");
        assay.write("peeks/1.out", "a\n");
        assay.write("peeks/2.run", "./a");
        assay.write("peeks/2.out", "a\n");
        assay.write("hw/autograding.json", "{\"tests\": [{\"run\": \"python3 spell_check.py\"}]}");
        assay.write("hw/spell_check.py", "pass\n");

        for (String suite : List.of("diffs", "peeks", "hw")) {
            assertThat(assay.run("grade", suite, "-s", "a.sh").code()).as(suite).isEqualTo(2);
        }
    }

    @Test
    void patternsAndFoldersBringInDataButNoAnswerOrSource() {
        assay.write("t/a.txt", "a\n");
        assay.write("t/b.txt", "b\n");
        assay.write("t/model.py", "pass\n");
        assay.write("t/words/c.dat", "c\n");
        assay.write("t/1.run", "./show *.txt t/[b-c].txt");
        assay.write("t/1.out", "a\nb\nb\n");
        assay.write("t/2.run", "ls words; echo *.out *.py *.run");
        assay.write("t/2.out", "c.dat\n*.out *.py *.run\n");
        assay.write("t/3.run", "echo '*.txt'; ls | grep txt; true");
        assay.write("t/3.out", "*.txt\n");
        assay.write("t/4.run", "./show t/4.in - t/5.out");
        assay.write("t/4.in", "file\n");
        assay.write("t/4.stdin", "piped\n");
        assay.write("t/4.out", "file\npiped\n");
        assay.write("t/5.run", "true");
        assay.write("t/5.out", "");
        assay.write("t/6.run", "./show - 6.i?");
        assay.write("t/6.in", "x\n");
        assay.write("t/6.out", "x\nx\n");
        assay.write("a.sh", "cat \"$@\"\n");

        assertThat(verdicts("t", "-s", "a.sh")).containsExactly(AC, AC, AC, AC, AC, AC);
    }

    private List<List<String>> reviews(Object... words) {
        return assay.saving("grade", words).results().solutions().stream()
                .map(row -> row.review().stream().map(Review::code).toList())
                .toList();
    }

    @Test
    void aMarkThatAStrayErrFileLowersIsForReview() {
        assay.suite("t", "x", "x");
        assay.write("t/1.err", "");
        assay.write("noisy.sh", "cat; echo debug >&2\n");
        assay.write("quiet.sh", "cat\n");
        assay.write("wrong.sh", "echo debug >&2\n");

        assertThat(reviews("t", "-s", "noisy.sh", "-s", "quiet.sh", "-s", "wrong.sh"))
                .containsExactly(List.of("unclear-err-file"), List.of(), List.of());
        assay.write("t/1.rc", "0");
        assertThat(reviews("t", "-s", "noisy.sh")).containsExactly(List.of());
    }

    @Test
    void aStudentFillsInAStarterTestAndAnyOtherChangedTestIsForReview() {
        assay.write("hw/autograding.json", """
                {"tests": [{"run": "grep mine test_own.py"}, {"run": "grep assert test_given.py"}]}
                """);
        assay.write("hw/test_own.py", "def test_sum():\n    pass\n");
        assay.write("hw/test_given.py", "assert True\n");
        assay.write("class/ann/test_own.py", "mine = 1\n");
        assay.write("class/ann/test_given.py", "assert True\r\n");
        assay.write("class/bob/test_own.py", "mine = 1\n");
        assay.write("class/bob/test_given.py", "pass\n");

        assertThat(verdicts("hw", "--solutions", "class")).containsExactly(AC, AC, AC, AC);
        assertThat(reviews("hw", "--solutions", "class")).containsExactly(List.of(), List.of("tests-replaced"));
        assay.write("hw/assay.yaml", "accept: [tests-replaced]");
        assertThat(assay.run("grade", "hw", "--solutions", "class").code()).isZero();
    }

    @Test
    void aClassroomTestFindsWhatEarlierOnesPrepared() {
        assay.write("hw/autograding.json", """
                {"tests": [{"setup": "cat catch.hpp m.sh > m && chmod +x m", "run": "./m"}, {"run": "./m", "output": "7"}]}
                """);
        assay.write("hw/catch.hpp", "\n");
        assay.write("ann/m.sh", "echo 7\n");

        assertThat(verdicts("hw", "-s", "ann")).containsExactly(AC, AC);
    }

    @Test
    void gradescopesDiffLayoutHasWeightsAndASharedScript() {
        assay.write("hw/run.sh", "./a shared");
        assay.write("hw/test_generator.py", "import unittest\n");
        for (String name : List.of("own", "shared")) {
            assay.write("hw/test_data/" + name + "/input", "");
            assay.write("hw/test_data/" + name + "/output", name + "\n");
        }
        assay.write("hw/test_data/own/run.sh", "./a own");
        assay.write("hw/test_data/own/settings.yml", "weight: 2.5\nvisibility: after_due_date\ntimeout: 9\n");
        assay.write("a.sh", "echo $1; exit 1\n");
        Results results = assay.saving("grade", "hw", "-s", "a.sh").results();

        assertThat(results.solutions().get(0).score()).isEqualTo(3.5);
        assertThat(results.suites().get(0).hiddenCases()).containsExactly("test_data/own");
    }

    @Test
    void pythonTestsCanStartASubmissionInAnotherLanguage() {
        assay.write("hw/test_show.py", """
                import unittest, subprocess32
                class Show(unittest.TestCase):
                    def test_1(self): self.assertEqual(subprocess32.check_output(["./show", "1"]).strip(), b"1")
                    def test_2(self): self.assertEqual(subprocess32.check_output(["./show", "2"]).strip(), b"2")
                """);
        assay.write("one.sh", "echo 1\n");

        assertThat(verdicts("hw", "-s", "one.sh")).containsExactly(AC, WA);
    }

    @Test
    void gradescopeGetsNoScoreFromAPartOfTheCases() {
        assay.suite("t", "x", "x", "y", "y");
        assay.write("a.sh", "echo x\n");
        assay.run("grade", "t", "-s", "a.sh", "--cases", "1", "--shard", "1/1", "--json", "part.json");

        for (String line : List.of("grade t -s a.sh --cases 1", "grade t -s a.sh --shard 1/2", "report part.json")) {
            assertThat(assay.run((Object[]) (line + " --gradescope g.json").split(" "))
                            .code())
                    .as(line)
                    .isEqualTo(2);
            assertThat(assay.path("g.json")).doesNotExist();
        }
        assay.write("t/assay.yaml", "cases: ['1']");
        assertThat(assay.run("grade", "t", "-s", "a.sh", "--gradescope", "g.json")
                        .code())
                .isZero();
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
