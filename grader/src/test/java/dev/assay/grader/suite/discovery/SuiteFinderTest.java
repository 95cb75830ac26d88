package dev.assay.grader.suite.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.model.Finding;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuiteFinderTest {
    @TempDir
    Path dir;

    /** Makes {@code NAME.in} and {@code NAME.out} for each name, but just the file for one with a dot or a link. */
    private Path tree(String names) throws IOException {
        Path top = dir.resolve("top");
        for (String name : names.split(" ", -1)) {
            Layouts.make(
                    top,
                    name.contains(".") || name.contains(">")
                            ? new String[] {name}
                            : new String[] {name + ".in", name + ".out"});
        }
        return top;
    }

    private List<Suite> find(Settings flags, Path... paths) {
        return SuiteFinder.find(dir, List.of(paths), flags, List.of(), Layouts.temp(dir));
    }

    private Settings flag(Setting<?> setting, String text) {
        return Settings.NONE.withText(setting, text, dir);
    }

    @ParameterizedTest
    @CsvSource({
        "sample/1 secret/1 secret/trees/1, top[sample/1 secret/1 secret/trees/1]",
        "subtask1/1 subtask2-big/1, top[subtask1/1 subtask2-big/1]",
        "1/1 1/2 2/1, top[1/1 1/2 2/1]",
        "A/1 B/1, A[1] B[1]",
        "A/sample/1 A/secret/1 B/tests/1, A[sample/1 secret/1] B[tests/1]",
        "tests/sum/1 tests/max/1, tests/max[1] tests/sum[1]",
        "easy/1 hello/1, easy[1] hello[1]",
        "sample/1 tricky/1, top[sample/1 tricky/1]",
        "1/tests/1 2/tests/1, 1[tests/1] 2[tests/1]",
        "1001/1 1002/1, 1001[1] 1002[1]",
        "big/data odd/data, top[big/data odd/data]",
        "assay.yaml A/1 B/1, top[A/1 B/1]",
        "sample/assay.yaml sample/1 secret/assay.yaml secret/1, sample[1] secret[1]",
        "1 extra/1 A/1, A[1] top[1 extra/1]",
        "A/1 B/1.in, A[1] B[]",
        "p/problem.yaml p/data/sample/1.in p/data/sample/1.ans p/attachments/1 q/1, p[sample/1] q[1]",
        "solutions/accepted/a.py x/1 y/1, top[x/1 y/1]",
        "sample/1 secret>sample, top[sample/1 secret/1]"
    })
    void drawsBoundaries(String names, String outline) throws IOException {
        assertThat(Layouts.outline(find(Settings.NONE, tree(names)))).isEqualTo(outline);
    }

    @Test
    void aSuitesOriginFindsTheSameCases() throws IOException {
        for (Suite suite : find(Settings.NONE, tree("A/sample/1 A/secret/1 x/B/tests/1 C/1/data C/2/data"))) {
            assertThat(find(Settings.NONE, suite.origin()))
                    .singleElement()
                    .extracting(Suite::cases)
                    .isEqualTo(suite.cases());
        }
    }

    @Test
    void opensZipsInATreeAndPassesOverSolutions() throws IOException {
        Path top = tree("A/1 class/ann/1 D/assay.yaml");
        Files.writeString(top.resolve("D/assay.yaml"), "time-limit: 7");
        Layouts.zip(top.resolve("B.kpp"), "wrapper/1.in", "wrapper/1.ans");
        Layouts.zip(top.resolve("C.zip"), "X/1.in", "X/1.ans", "Y/1.in", "Y/1.ans");
        Layouts.zip(top.resolve("D/tests.zip"), "1.in", "1.ans");
        Layouts.zip(top.resolve("slides.zip"), "1.png");
        List<Suite> suites =
                SuiteFinder.find(dir, List.of(top), Settings.NONE, List.of(top.resolve("class")), Layouts.temp(dir));
        assertThat(Layouts.outline(suites)).isEqualTo("A[1] B[1] C/X[1] C/Y[1] D/tests[1]");
        assertThat(suites.get(1).origin()).isEqualTo(top.resolve("B.kpp"));
        assertThat(suites.get(4).settings().timeLimit()).hasSeconds(7);
    }

    @Test
    void namesAreUnique() throws IOException {
        Path top = tree("A/tests/1 B/tests/1 B/tests/2.in");
        List<Suite> suites =
                find(Settings.NONE, top.resolve("A/tests"), top.resolve("B/tests"), top.resolve("B/../A/tests"));
        assertThat(Layouts.outline(suites)).isEqualTo("A/tests[1] B/tests[1]");
        assertThat(suites.get(1).findings()).extracting(Finding::suite).containsExactly("B/tests");
    }

    @ParameterizedTest
    @CsvSource({"1, A[1] B[1]", "secret/*, A[secret/1 secret/2]", "secret, A[secret/1 secret/2]", "2, A[secret/2]"})
    void selectsCases(String pattern, String outline) throws IOException {
        assertThat(Layouts.outline(find(flag(Setting.CASES, pattern), tree("A/1 A/secret/1 A/secret/2 B/1"))))
                .isEqualTo(outline);
    }

    @Test
    void refusesAPatternThatMatchesNothing() throws IOException {
        Path top = tree("1");
        assertThatThrownBy(() -> find(flag(Setting.CASES, "x*"), top))
                .hasMessageContaining("--cases: no case matches \"x*\"");
    }

    @ParameterizedTest
    @CsvSource({
        "q*.txt, r*.txt, q1.txt r1.txt, 1",
        "ask/*.txt, tell/*.md, ask/1.txt tell/1.md, 1",
        "*/q.txt, */r.txt, x/q.txt x/r.txt, x",
        "q.txt, r.txt, x/q.txt x/r.txt, x",
        "*.in, *.sol, 1.in 1.sol 1.out, 1",
        "*, *.r, 1.x 1.x.r assay.yaml, 1.x"
    })
    void followsPatterns(String input, String answer, String files, String name) throws IOException {
        Suite suite = find(flag(Setting.INPUT_PATTERN, input).over(flag(Setting.ANSWER_PATTERN, answer)), tree(files))
                .get(0);
        String[] made = files.split(" ", -1);
        assertThat(Layouts.cases(suite)).containsExactly(name + "=" + made[0] + "+" + made[1]);
        assertThat(suite.findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "q1.txt r1.txt, no test cases were found among q1.txt",
        "1.in, 1.in (missing-answer",
        "1 sub/up>.., makes a loop",
        "1 up>.., makes a loop",
        "assay.yaml, no test cases",
        "broken.zip, cannot unpack"
    })
    void refusesWithAReason(String names, String message) throws IOException {
        Path top = tree(names);
        assertThatThrownBy(() -> find(Settings.NONE, top))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesLinksThatMultiply() throws IOException {
        Path top = tree(IntStream.range(0, 30)
                .mapToObj(i -> "d%d/a>../d%d d%d/b>../d%d".formatted(i, i + 1, i, i + 1))
                .collect(Collectors.joining(" ")));
        assertThatThrownBy(() -> find(Settings.NONE, top)).hasMessageContaining("more than 100 ways");
    }

    @Test
    void oneBrokenSuiteDoesNotStopTheOthers() throws IOException {
        Path top = tree("A/1 B/1 C/1 C/1.sol D/1 D/loop>. E.zip");
        Files.writeString(top.resolve("B/assay.yaml"), "nonsense: 1");
        List<Suite> suites = SuiteFinder.findAll(dir, List.of(top), Settings.NONE, List.of(), Layouts.temp(dir));
        assertThat(Layouts.outline(suites)).isEqualTo("A[1] B[] C[] D[] E[]");
        assertThat(suites.subList(1, 5))
                .allSatisfy(
                        suite -> assertThat(Layouts.findings(suite)).containsExactly("error:unreadable-suite:null"));
        assertThatThrownBy(() -> SuiteFinder.findAll(
                        dir, List.of(top, dir.resolve("typo")), Settings.NONE, List.of(), Layouts.temp(dir)))
                .hasMessageContaining("typo: there is no such folder");
    }

    @Test
    void flagsBeatTheSuitesFile() throws IOException {
        Path top = tree(
                "1 2 solutions/accepted/a.py solutions/accepted/README.md solutions/wrong_answer/b.c solutions/wrong-answer/c.c");
        Files.writeString(top.resolve("assay.yaml"), """
                time-limit: 3
                memory-limit: 64
                time-factor: {python: 3}
                cases: [2]
                solutions:
                  - {name: far, path: ../x.jar, args: [go], expect: rejected}
                """);
        Suite suite = find(flag(Setting.TIME_LIMIT, "5"), top).get(0);
        assertThat(suite.settings().timeLimit()).hasSeconds(5);
        assertThat(suite.settings().memoryLimitBytes()).isEqualTo(64 * Units.MIB);
        assertThat(suite.settings().timeFactors()).containsEntry("python", 3.0);
        assertThat(suite.cases()).extracting(TestCase::name).containsExactly("2");
        assertThat(suite.referenceSolutions())
                .extracting(ReferenceSolution::name)
                .containsExactly("far", "accepted/a.py", "wrong_answer/b.c");
        assertThat(suite.referenceSolutions().get(0))
                .isEqualTo(new ReferenceSolution("far", dir.resolve("x.jar"), List.of("go"), "rejected"));
        assertThat(Layouts.findings(suite)).containsExactly("warning:unknown-solution-folder:solutions/wrong-answer");
    }

    @Test
    void reportsAllFaultsOfTheFileTogether() throws IOException {
        Path top = tree("1");
        Files.writeString(
                top.resolve("assay.yaml"),
                "time_limit: 1\nmemory-limit: lots\nsolutions:\n- {name: a}\n- {path: b, expect: acepted}\ninput-pattern: '**'\n");
        assertThatThrownBy(() -> find(Settings.NONE, top))
                .hasMessageContainingAll(
                        "assay.yaml:1: unknown key",
                        "did you mean \"time-limit\"",
                        "assay.yaml:2: ",
                        "assay.yaml:4: this solution has no path",
                        "did you mean accepted",
                        "assay.yaml:6: ");
    }

    @Test
    void doubtsUnlikelyValuesOnce() throws IOException {
        Settings flags = flag(Setting.TIME_LIMIT, "1000").over(flag(Setting.FLOAT_TOLERANCE, "1e9"));
        Path tree = tree("A/1 B/1");
        assertThatThrownBy(() -> find(flags, tree))
                .satisfies(e -> assertThat(e.getMessage())
                        .containsOnlyOnce("write 1000ms, or 1000s")
                        .containsOnlyOnce("write 1e-9"));
        assertThat(find(flag(Setting.TIME_LIMIT, "1000s"), tree))
                .allMatch(suite -> suite.findings().isEmpty());

        Files.writeString(tree.resolve("A/assay.yaml"), "accept: [time-limit-unit, large-tolerance]");
        assertThat(find(flags, tree)).hasSize(2);
    }
}
