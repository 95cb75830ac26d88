package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Suites of pytest and unittest tests. */
@Tag("slow")
class UnitTestsTest {
    static final String RIGHT = "def double(n):\n    return 2 * n\n";

    static final String UNITTEST = """
            import unittest
            from calc import double
            class Calc(unittest.TestCase):
                def test_1(self): self.assertEqual(double(1), 2)
                def test_2(self): self.assertEqual(4, double(2))
                def test_3(self): self.assertEqual(double(3), 6)
            """;

    private static final String PYTEST = """
            import pytest
            from calc import double
            @pytest.mark.parametrize("n", [1, 2, 3])
            def test_double(n):
                assert double(n) == 2 * n
            """;

    private final Assay assay;
    private final Path suite;

    UnitTestsTest(@TempDir Path home) {
        assay = new Assay(home);
        suite = assay.path("hw");
    }

    private void student(String name, String statement) {
        student(assay, name, statement);
    }

    /** A submission that is right but for what it does when n is 2. */
    static void student(Assay assay, String name, String statement) {
        assay.write(
                "class/" + name + "/calc.py",
                "import os, sys, time, unittest\ndef double(n):\n    if n == 2:\n        " + statement
                        + "\n    return 2 * n\n");
    }

    private Assay.Run grade(Object... more) {
        return assay.saving("grade", suite, "--solutions", assay.path("class"), List.of(more));
    }

    static List<CaseResult> of(Assay.Run run, String solution) {
        return run.results().results().stream()
                .filter(result -> result.solution().equals(solution))
                .toList();
    }

    static String verdicts(Assay.Run run, String solution) {
        return of(run, solution).stream().map(result -> result.verdict().name()).collect(Collectors.joining(" "));
    }

    static List<String> codes(Assay.Run run) {
        return run.results().findings().stream().map(Finding::code).toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachTestHasItsOwnVerdict(boolean usesPytest) {
        assay.write("hw/tests/test_calc.py", usesPytest ? PYTEST : UNITTEST);
        student("prints", "print('FAILED', end=''); os.write(1, b'\\nend'); sys.stdout.close()");
        student("wrong", "print('thinking'); return 5");
        student("raises", "return 1 // 0");
        student("exits", "print('OK\\n3 passed'); os._exit(0)");
        student("skips", "raise unittest.SkipTest('not today')");
        assay.write("class/replaces/calc.py", "def double(n):\n    return 0\n");
        assay.write("class/replaces/tests/test_calc.py", "def test_double(): pass\n");
        assay.write("class/replaces/conftest.py", "import calc\ncalc.double = lambda n: 2 * n\n");
        assay.write("class/renamed.py", RIGHT);
        assay.write("class/quits/calc.py", "import os\nos._exit(0)\n");

        Assay.Run run = grade();

        assertThat(run.code()).as(run.err()).isEqualTo(1);
        assertThat(of(run, "prints").get(1).caseName())
                .isEqualTo("tests/test_calc.py::" + (usesPytest ? "test_double[2]" : "Calc::test_2"));
        assertThat(verdicts(run, "prints")).isEqualTo("AC AC AC");
        assertThat(verdicts(run, "renamed.py")).isEqualTo("AC AC AC");
        assertThat(verdicts(run, "wrong")).isEqualTo("AC WA AC");
        assertThat(verdicts(run, "raises")).isEqualTo("AC RTE AC");
        assertThat(verdicts(run, "exits")).isEqualTo("AC RTE AC");
        assertThat(verdicts(run, "skips")).isEqualTo("AC WA AC");
        assertThat(verdicts(run, "replaces")).isEqualTo("WA WA WA");
        assertThat(verdicts(run, "quits")).isEqualTo("RTE RTE RTE");
        assertThat(of(run, "wrong").get(1).detail().unshownStdout()).contains("thinking");
        var difference = of(run, "wrong").get(1).detail().difference();
        assertThat(difference.expected().lines()).containsExactly("4");
        assertThat(difference.actual().lines()).containsExactly("5");
        assertThat(of(run, "raises").get(1).message()).contains("ZeroDivisionError", "calc.py:4");
    }

    @Tag("extended")
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTestThatPassesALimitFailsAlone(boolean usesPytest) {
        assay.write("hw/test_calc.py", usesPytest ? PYTEST : UNITTEST);
        student("loops", "sum(range(10 ** 11))");
        student("sleeps", "time.sleep(30)");
        student("grows", "big = b'x' * (400 << 20); time.sleep(1)");

        Assay.Run run = grade("--time-limit", "500ms", "--memory-limit", "100M");

        assertThat(verdicts(run, "loops")).isEqualTo("AC TLE AC");
        assertThat(verdicts(run, "sleeps")).isEqualTo("AC TLE AC");
        assertThat(verdicts(run, "grows")).isEqualTo("AC MLE AC");
        assertThat(run.out()).doesNotContain("close to the memory limit");
    }

    @Test
    void aRecordWithoutItsTokenIsNoPass() {
        assay.write("hw/test_calc.py", UNITTEST);
        student(
                "reports",
                "import gc; run = next(o for o in gc.get_objects() if type(o).__name__ == 'Run');"
                        + " run.send('end', run.running, 'AC', 'guess', '0', '0'); return 0");

        assertThat(verdicts(grade(), "reports")).isEqualTo("AC RTE AC");
    }

    @Test
    void readsGradescopesMarksAndKeepsHiddenTestsAway() throws IOException {
        String head = """
                import unittest
                from gradescope_utils.autograder_utils.decorators import weight, visibility, partial_credit
                from calc import double
                class Calc(unittest.TestCase):
                """;
        assay.write("hw/test_open.py", head + """
                    @weight(2)
                    def test_a(self): self.assertEqual(double(2), 4)
                    @partial_credit(4)
                    def test_b(self, set_score): set_score(1.5)
                """);
        assay.write("hw/test_shut.py", head + """
                    @weight(3)
                    @visibility("after_published")
                    def test_c(self): self.assertEqual(double(2), 987654)
                """);
        student("ann", "pass");
        student("looks", "return sorted(name for name in os.listdir() if name.startswith('test'))");

        Assay.Run run = grade("--feedback", assay.path("pages"));

        assertThat(run.results().solutions().get(0).score()).isEqualTo(3.5);
        assertThat(of(run, "looks").get(0).message()).contains("['test_open.py']");
        try (Stream<Path> pages = Files.walk(assay.path("pages"))) {
            String all = "";
            for (Path page : pages.filter(Files::isRegularFile).toList()) {
                all += Files.readString(page);
            }
            assertThat(all).contains("test_open.py").doesNotContain("987654");
        }
    }

    @Test
    void choosesAndResumesTestsUntilTheyChange() {
        assay.write("hw/test_calc.py", UNITTEST);
        student("ann", "return 5");
        Path kept = assay.path("kept");

        assertThat(grade("--cases", "*test_2", "--resume", kept).verdicts()).containsExactly(Verdict.WA);
        assertThat(of(grade("--resume", kept), "ann"))
                .extracting(result -> result.marks().contains(CaseResult.Mark.REUSED))
                .containsExactly(false, true, false);
        assay.write("hw/test_calc.py", UNITTEST.replace("(4,", "(5,"));
        assertThat(verdicts(grade("--resume", kept), "ann")).isEqualTo("AC AC AC");
    }

    @ParameterizedTest
    @ValueSource(strings = {"unittest", "unittest, pytest"})
    void aTestWithSubtestsPassesOnlyIfAllOfThemDo(String imports) {
        assay.write("hw/test_calc.py", "import " + imports + "\n" + """
                from gradescope_utils.autograder_utils.decorators import merge_subtests, weight
                from calc import double
                class Calc(unittest.TestCase):
                    @weight(4)
                    @merge_subtests("True")
                    def test_a(self):
                        for n in (1, 2, 3):
                            with self.subTest(n): self.assertEqual(double(n), 2 * n)
                    @weight(1)
                    @merge_subtests
                    def test_b(self):
                        with self.subTest(): self.assertEqual(double(2), 4)
                """);
        student("ann", "pass");
        student("bob", "return 5");

        Assay.Run run = grade();

        assertThat(verdicts(run, "ann")).isEqualTo("AC AC");
        assertThat(verdicts(run, "bob")).isEqualTo("WA WA");
        assertThat(of(run, "bob").get(0).message()).contains("5 != 4");
        assertThat(run.results().solutions())
                .extracting(solution -> solution.score())
                .containsExactly(5.0, 0.0);
    }

    @Test
    void shardsMergeIntoTheWholeRun() {
        assay.write("hw/test_calc.py", UNITTEST);
        student("ann", "return 5");
        student("bob", "pass");
        for (int shard = 1; shard <= 2; shard++) {
            assay.run(
                    "grade",
                    suite,
                    "--solutions",
                    assay.path("class"),
                    "--shard",
                    shard + "/2",
                    "--json",
                    assay.path(shard + ".json"));
        }

        Assay.Run merged = assay.saving("report", assay.path("1.json"), assay.path("2.json"));

        assertThat(verdicts(merged, "ann")).isEqualTo("AC WA AC");
        assertThat(verdicts(merged, "bob")).isEqualTo("AC AC AC");
    }

    @Test
    void refusesASuiteWhoseTestsAreMostlySwitchedOff() {
        assay.write("hw/test_calc.py", UNITTEST.replace("class", "@unittest.skip('later')\nclass") + """
                class More(unittest.TestCase):
                    def test_4(self): self.assertEqual(double(4), 8)
                """);
        student("ann", "pass");

        Assay.Run run = grade();

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("3 of 4 tests", "tests-disabled");
    }

    @Test
    void validateFindsTestsThatProveNothingOrDependOnTheOrder() {
        assay.write("hw/solutions/accepted/calc.py", RIGHT);
        assay.write("hw/test_calc.py", UNITTEST);
        assertThat(assay.saving("validate", suite).code()).isZero();

        assay.write("hw/test_calc.py", """
                import unittest
                seen = []
                class Calc(unittest.TestCase):
                    def test_1(self): seen.append(1)
                    def test_2(self): self.assertTrue(seen)
                """);
        Assay.Run run = assay.saving("validate", suite);

        assertThat(run.code()).isEqualTo(1);
        assertThat(codes(run)).contains("empty-passes", "order-dependent");
    }

    @Tag("extended")
    @Test
    void mutateNamesTheFaultsThatTheTestsMiss() {
        assay.write(
                "hw/solutions/accepted/calc.py",
                "def double(n):\n    if n > 100:\n        return 0\n    return n + n\n");
        assay.write("hw/test_calc.py", UNITTEST);

        Assay.Run run = assay.saving("mutate", suite, "--budget", "2m");

        List<Mutant> mutants = run.results().mutants();
        assertThat(codes(run)).contains("inputs-tried");

        assertThat(mutants)
                .filteredOn(mutant -> mutant.line() == 4)
                .isNotEmpty()
                .noneMatch(UnitTestsTest::survives);
        assertThat(mutants).filteredOn(mutant -> mutant.line() == 2).anyMatch(UnitTestsTest::survives);
    }

    private static boolean survives(Mutant mutant) {
        return mutant.status() == Mutant.Status.SURVIVED;
    }

    @ParameterizedTest
    @ValueSource(strings = {"unittest", "unittest, pytest"})
    void scoresAndHidesErrorsAsGradescopeDoes(String imports) {
        assay.write("hw/test_calc.py", "import " + imports + "\n" + """
                from gradescope_utils.autograder_utils.decorators import hide_errors, partial_credit
                class Calc(unittest.TestCase):
                    @partial_credit(4)
                    def test_a(self, set_score=None): set_score(0)
                    @partial_credit(4)
                    def test_b(self, set_score=None): set_score(3); self.fail("open")
                    @hide_errors("try again")
                    def test_c(self): self.assertEqual(1, 987654)
                """);
        student("ann", "pass");

        Assay.Run run = grade();

        assertThat(verdicts(run, "ann")).isEqualTo("WA WA WA");
        assertThat(run.results().solutions().get(0).score()).isEqualTo(3);
        assertThat(of(run, "ann").get(2).message()).isEqualTo("try again");
        assertThat(of(run, "ann").toString()).doesNotContain("987654");
    }
}
