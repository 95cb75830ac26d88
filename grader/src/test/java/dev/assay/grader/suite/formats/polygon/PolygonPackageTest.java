package dev.assay.grader.suite.formats.polygon;

import static dev.assay.grader.contest.validate.Problem.RIGHT;
import static dev.assay.grader.contest.validate.Problem.except;
import static dev.assay.grader.contest.validate.Problem.problems;
import static dev.assay.grader.contest.validate.Problem.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.contest.validate.Problem;
import dev.assay.grader.judge.compare.CompareRules;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PolygonPackageTest {
    private static final String STOCK = "<checker name='std::rcmp4.cpp'><source path='files/absent.cpp'/></checker>";

    private final Problem problem;

    PolygonPackageTest(@TempDir Path home) {
        problem = new Problem(new Assay(home), "double");
        for (int i = 1; i <= 3; i++) {
            problem.file("tests/0" + i, "" + i).file("tests/0" + i + ".a", "" + 2 * i);
        }
    }

    private Problem describe(String tests, String assets) {
        return problem.file(
                "problem.xml",
                """
                <problem><judging input-file="" output-file=""><testset name="tests">
                  <time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>3</test-count>
                  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
                """ + tests
                        + "</testset></judging><files><resources><file path='files/testlib.h'/></resources></files><assets>"
                        + assets + "</assets></problem>");
    }

    @Test
    void limitsAndTheStockCheckerAreRead() {
        Assay.Run run = describe("", STOCK).grade(except(1, "echo 2.0001").replace("2 * n", "4"));

        assertThat(verdicts(run, "")).isEqualTo("AC AC WA");
        SuiteInfo suite = run.results().suites().get(0);
        assertThat(suite.cases()).extracting(SuiteInfo.CaseInfo::name).containsExactly("01", "02", "03");
        assertThat(suite.timeLimitSeconds()).isEqualTo(1.5);
        assertThat(suite.memoryLimitBytes()).isEqualTo(256 * Units.MIB);
        assertThat(PolygonPackage.BUILT_IN)
                .allMatch(name -> CompareRules.testlib(name).isPresent());
    }

    @Test
    void aCustomCheckerIsBuiltWithThePackagesHeader() {
        problem.file(
                        "files/testlib.h",
                        "#include <stdio.h>",
                        "static int first(char *f) { int n = -1; return fscanf(fopen(f, \"r\"), \"%d\", &n) ? n : -1; }")
                .file(
                        "check.c",
                        "#include \"testlib.h\"",
                        "int main(int c, char **v) { return first(v[2]) != first(v[3]); }")
                .file("files/v.sh", "IFS= read -r n; [ \"$*\" = '--testset tests' ] && [[ $n = [12] ]] && ! read")
                .file("solutions/main.sh", RIGHT)
                .file("solutions/wa.sh", RIGHT);

        Assay.Run run = describe("", """
                <checker><source path="check.c" type="c.gcc"/></checker>
                <validators><validator><source path="files/v.sh"/></validator></validators>
                <solutions>
                  <solution tag="main"><source path="solutions/main.sh"/></solution>
                  <solution tag="wrong-answer"><source path="solutions/wa.sh"/></solution>
                  <solution tag="rejected"><source path="solutions/gone.sh"/></solution>
                  <solution tag="do-not-run"><source path="solutions/never.sh"/></solution>
                </solutions>""").validate();

        assertThat(problems(run))
                .containsExactly(
                        "not-checked solutions/gone.sh",
                        "invalid-input tests/03",
                        "wrong-solution-passes solutions/wa.sh");
    }

    @Test
    void groupsHavePoliciesAndDependencies() {
        describe("""
                <tests><test group="a" points="10"/><test group="a" points="20"/><test group="b" points="70"/></tests>
                <groups>
                  <group name="a" points-policy="each-test"/>
                  <group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
                </groups>""", STOCK);

        assertThat(Stream.of(0, 1, 3)
                        .map(wrong -> problem.grade(except(wrong, "echo 0"))
                                .results()
                                .solutions()
                                .get(0)
                                .score()))
                .containsExactly(100.0, 20.0, 30.0);
    }

    @Test
    void absentTestsAndBadXmlAreErrors() throws IOException {
        Files.delete(problem.root().resolve("tests/02"));
        Files.delete(problem.root().resolve("tests/03.a"));
        assertThat(problems(describe("", STOCK).validate()))
                .contains("missing-input tests/02", "missing-answer tests/03");

        for (String text :
                List.of("<problem>", "<!DOCTYPE problem [<!ENTITY a 'b'>]><problem/>", "<a>".repeat(10_000))) {
            Assay.Run run = problem.file("problem.xml", text).grade(RIGHT);
            assertThat(run.code()).isEqualTo(2);
            assertThat(run.err()).contains("problem.xml:", "not XML that can be read");
        }
    }

    @Test
    void noPointsOnATestFailItsCompleteGroup() {
        problem.file("check.sh", "cmp -s \"$2\" \"$3\" && exit 0; echo points 0 >&2; exit 7");

        Assay.Run run =
                describe("""
                <tests><test group="a" points="100"/><test group="a"/><test group="a"/></tests>
                <groups><group name="a" points-policy="complete-group"/></groups>""", "<checker><source path='check.sh'/></checker>").grade(except(3, "echo 0"));

        assertThat(verdicts(run, "")).isEqualTo("AC AC WA");
        assertThat(run.results().solutions().get(0).score()).isZero();
    }

    @Test
    void whereTestsHaveNoPointsTheCheckersPointsAreTheScore() {
        problem.file("check.sh", "echo points $(cat \"$2\") >&2; exit 7");
        describe(
                "<tests><test points='0.0'/><test points='0.0'/><test points='0.0'/></tests>",
                "<checker><source path='check.sh'/></checker>");

        assertThat(Stream.of(0, 1, 10, 500)
                        .map(points -> problem.grade("echo " + points)
                                .results()
                                .solutions()
                                .get(0)
                                .score()))
                .containsExactly(0.0, 3.0, 30.0, 1500.0);
    }

    @Test
    void theCheckerGetsItsGroupButTheInteractorDoesNot() {
        problem.file("check.sh", "[ \"$4 $5 $6 $7\" = '--testset tests --group b' ]")
                .file("talk.sh", "(($# == 3))");

        Assay.Run run = describe(
                        "<tests><test group='a'/><test group='b'/><test group='b'/></tests>",
                        "<checker><source path='check.sh'/></checker><interactor><source path='talk.sh'/></interactor>")
                .grade("true");

        assertThat(verdicts(run, "")).isEqualTo("WA AC AC");
    }

    @Test
    void extraTagsAndDeclaredVersionsApply() {
        problem.file(
                        "solutions/old.c",
                        "int puts(const char *); int getchar(void);",
                        "int main(void) {",
                        "#if __STDC_VERSION__ == 201112L && defined ONLINE_JUDGE",
                        "int n = getchar(); puts(n == '1' ? \"2\" : n == '2' ? \"4\" : \"0\");",
                        "#endif",
                        "}")
                .file("solutions/wrong.sh", "echo 0");

        Assay.Run run = describe("<tests><test group='a'/><test group='a'/><test group='b'/></tests>", STOCK + """
                <solutions>
                  <solution tag="accepted"><source path="solutions/old.c" type="c.gcc"/>
                    <extra-tags><extra-tag group="b" tag="wrong-answer"/></extra-tags></solution>
                  <solution tag="wrong-answer"><source path="solutions/wrong.sh"/>
                    <extra-tags><extra-tag group="a" tag="accepted"/></extra-tags></solution>
                </solutions>""")
                .validate();

        assertThat(problems(run))
                .containsExactly("no-input-validator", "no-accepted-solution", "unexpected-result solutions/wrong.sh");
        assertThat(run.out()).contains("tolerance 1e-4");
        assertThat(Stream.of(
                                "cpp.g++17",
                                "cpp.gcc13-64-winlibs-g++20",
                                "cpp.ms2017",
                                "java11",
                                "python.pypy3-64",
                                "python.3")
                        .map(PolygonLanguages::of))
                .containsExactly("cpp:17", "cpp:20", "cpp:17", "java:11", "python:pypy", null);
    }

    @Test
    void besideAPythonGraderTheSolutionIsAModule() throws IOException {
        describe("", STOCK + "<solutions><solution tag='main'><source path='main.py'/></solution></solutions>")
                .file("main.py", "def twice(n): return 2 * n")
                .file("files/grader.py", "from solution import twice", "print(twice(int(input())))");
        Path xml = problem.root().resolve("problem.xml");
        Files.writeString(
                xml,
                Files.readString(xml)
                        .replace(
                                "<file path='files/testlib.h'/>",
                                "<file path='files/grader.py'><assets><asset name='solution'/></assets></file>"));

        assertThat(verdicts(problem.validate(), "")).isEqualTo("AC AC AC");
    }
}
