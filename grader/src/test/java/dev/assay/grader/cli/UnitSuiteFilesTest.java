package dev.assay.grader.cli;

import static dev.assay.grader.cli.UnitTestsTest.RIGHT;
import static dev.assay.grader.cli.UnitTestsTest.UNITTEST;
import static dev.assay.grader.cli.UnitTestsTest.codes;
import static dev.assay.grader.cli.UnitTestsTest.of;
import static dev.assay.grader.cli.UnitTestsTest.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of a suite's files are tests, cases or data, and which of them a submission gets. */
@Tag("slow")
class UnitSuiteFilesTest {
    private final Assay assay;

    UnitSuiteFilesTest(@TempDir Path home) {
        assay = new Assay(home);
    }

    private void student(String name, String statement) {
        UnitTestsTest.student(assay, name, statement);
    }

    private Assay.Run grade(Object... more) {
        return assay.saving("grade", assay.path("hw"), "--solutions", assay.path("class"), List.of(more));
    }

    @Test
    void aSuiteOfInputsKeepsItsMeaning() {
        Path plain = assay.suite("plain", "1\n", "2\n");
        assay.write("plain/test_generator.py", UNITTEST);

        Assay.Run run = assay.saving("grade", plain, "-s", assay.write("a.py", "print(2)\n"));

        assertThat(run.only().caseName()).isEqualTo("1");
        assertThat(codes(run)).doesNotContain("tests-not-run");
        assertThat(run.code()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.in x.out", "input.txt expected.txt", "tests/data/1.in tests/data/1.ans"})
    void filesThatTheTestsReadAreNoCases(String pair) {
        String[] files = pair.split(" ", -1);
        assay.write("hw/" + files[0], "2");
        assay.write("hw/" + files[1], "4");
        assay.write("hw/MANIFEST.in", "");
        assay.write("hw/test_calc.py", UNITTEST.replace("(4,", "(int(open('" + files[1] + "').read()),"));
        student("ann", "return 5");

        assertThat(verdicts(grade(), "ann")).isEqualTo("AC WA AC");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "import calc\ndef test_one(): assert calc.double('1') == f'1{1}'",
                "import glob, os.path\ndef test_inputs(): assert all(map(os.path.getsize, glob.glob('*.in')))"
            })
    void saysThatTestsBesideOtherCasesAreNotRun(String tests) {
        Path plain = assay.suite("plain", "1\n", "2\n");
        assay.write("plain/test_calc.py", tests);

        Assay.Run run = assay.saving("grade", plain, "-s", assay.write("a.py", "print(2)\n"));

        assertThat(run.only().caseName()).isEqualTo("1");
        assertThat(codes(run)).contains("tests-not-run");
    }

    @ParameterizedTest
    @ValueSource(strings = {"unittest", "unittest, pytest"})
    void visibleTestsRunWithoutWhatOnlyHiddenOnesNeed(String imports) {
        assay.write("hw/assay.yaml", "per-case:\n  - {match: '**/*test_shut', hidden: true}\n");
        assay.write("hw/tests/test_calc.py", "import " + imports + "\n" + """
                from calc import double
                class Calc(unittest.TestCase):
                    def test_open(self): self.assertEqual(double(2), int(open(f"tests/open{2}.txt").read()))
                    def test_shut(self):
                        import answers
                        self.assertEqual(double(answers.N), int(open("tests/shut.txt").read()))  # KEY
                        self.assertEqual(open("tests/open2.txt").read(), "4")
                """);
        assay.write("hw/tests/open2.txt", "4");
        assay.write("hw/tests/shut.txt", "6");
        assay.write("hw/tests/answers.py", "N = 3");
        assay.write("hw/secret/more.csv", "");
        student("ann", "pass");
        student(
                "looks",
                "return sorted(os.listdir('tests') + os.listdir('secret')), "
                        + "'KEY' in open('tests/test_calc.py').read() or hasattr(sys.modules['test_calc'].Calc, 'test_shut')");

        Assay.Run run = grade();

        assertThat(verdicts(run, "ann")).as(run.err()).isEqualTo("AC AC");
        assertThat(of(run, "looks").get(0).message()).contains("(['open2.txt', 'test_calc.py'], False)");
    }

    @Test
    void aResumedRunShowsNothingThatHasSinceBeenHidden() {
        assay.write("hw/test_calc.py", UNITTEST);
        assay.write("hw/test_more.py", UNITTEST.replace("(4,", "(int(open('four.txt').read()),"));
        assay.write("hw/four.txt", "4");
        student("looks", "return os.path.exists('four.txt')");
        assertThat(of(grade("--resume", assay.path("resume")), "looks").get(1).message())
                .contains("True");

        assay.write("hw/assay.yaml", "per-case:\n  - {match: 'test_more*', hidden: true}\n");

        assertThat(of(grade("--resume", assay.path("resume")), "looks").get(1).message())
                .contains("False");
    }

    @Test
    void aSubmissionDoesNotPassOnTheTeachersCode() {
        assay.write("hw/test_calc.py", UNITTEST);
        assay.write("hw/calc.py", RIGHT);
        assay.write("class/ann/notes.py", "");
        assay.write("class/ann/more.py", "");

        assertThat(of(grade(), "ann"))
                .hasSize(3)
                .allMatch(result -> result.message().contains("No module named"));
    }

    @Test
    void aSubmissionThatUsesTheSuitesOtherCodeGetsNoGuessedMark() {
        assay.write("hw/test_calc.py", UNITTEST + "unittest.main()\n");
        assay.write("hw/given.py", "TWO = 2\n");
        assay.write("class/ann/calc.py", "from given import TWO\n" + RIGHT);
        student("bob", "pass");
        assay.write("hw/course/numbers.py", "TWO = 2\n");
        assay.write("class/cy/calc.py", "from course import numbers\n" + RIGHT);
        assay.write("hw/calc.py", RIGHT);
        assay.write("class/di/main.py", "import calc\n");
        assay.write("class/di/more.py", "");

        Assay.Run run = grade();

        assertThat(verdicts(run, "ann")).isEqualTo("SKIPPED SKIPPED SKIPPED");
        assertThat(verdicts(run, "cy")).isEqualTo("SKIPPED SKIPPED SKIPPED");
        assertThat(verdicts(run, "di")).as("it lacks the code under test").isEqualTo("RTE RTE RTE");
        assertThat(run.out() + run.err()).contains("given.py", "solution/");
        assertThat(verdicts(run, "bob")).isEqualTo("AC AC AC");
    }

    @Test
    void aMissingLibraryIsTheSuitesFault() {
        assay.write("hw/test_calc.py", "import course_tools\n" + UNITTEST);
        assay.write("hw/requirements.txt", "Course-Tools==1.2\n");
        student("ann", "pass");

        Assay.Run run = grade();

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("pip install course_tools");
    }

    @Test
    void givesOnlyTheSourcesThatTheTestsOrTheReferenceUse() {
        assay.write("hw/test_calc.py", UNITTEST);
        assay.write("hw/solution/calc.py", "from given import TWO\ndef double(n):\n    return TWO * n\n");
        assay.write("hw/given.py", "TWO = 2\n");
        assay.write("hw/last_year.py", RIGHT);
        assay.write("class/ann/calc.py", "from given import TWO\ndef double(n):\n    return n * TWO\n");
        assay.write("class/bob/calc.py", "from last_year import double\n");

        Assay.Run run = grade();

        assertThat(verdicts(run, "ann")).isEqualTo("AC AC AC");
        assertThat(verdicts(run, "bob")).isEqualTo("RTE RTE RTE");
    }

    @Test
    void aSubmissionsCopyOfTheDataEarnsNothing() {
        assay.write("hw/test_calc.py", UNITTEST.replace("(4,", "(int(open('four.txt').read()),"));
        assay.write("hw/four.txt", "4");
        assay.write("hw/notes.txt", "");
        student("ann", "return 5");
        assay.write("class/ann/four.txt", "5");
        student("bob", "pass");
        assay.write("class/bob/four.txt", "4");
        assay.write("class/bob/notes.txt", "mine");

        Assay.Run run = grade();
        assertThat(verdicts(run, "ann")).doesNotContain("AC");
        assertThat(run.out() + run.err()).contains("four.txt", "differs");
        assertThat(verdicts(run, "bob")).isEqualTo("AC AC AC");

        assay.write("hw/solution/calc.py", RIGHT);
        assertThat(verdicts(grade(), "ann")).isEqualTo("AC WA AC");
    }

    @Test
    void runsAllThatUnittestWouldFindWithItsData() {
        assay.write("hw/tests/test_calc.py", UNITTEST);
        assay.write("hw/tests/testMore.py", UNITTEST.replace("(4,", "(int(open('tests/five.md').read()),"));
        assay.write("hw/tests/five.md", "5");
        student("ann", "return 5");

        assertThat(verdicts(grade(), "ann")).isEqualTo("AC AC AC AC WA AC");
    }
}
