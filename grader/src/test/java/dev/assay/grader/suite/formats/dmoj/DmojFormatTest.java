package dev.assay.grader.suite.formats.dmoj;

import static dev.assay.grader.contest.validate.Problem.RIGHT;
import static dev.assay.grader.contest.validate.Problem.except;
import static dev.assay.grader.contest.validate.Problem.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.contest.validate.Problem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class DmojFormatTest {
    @TempDir
    Path home;

    /** In the text, {@code @2} stands for the files of the case whose input is 2, and a semicolon ends a line. */
    private Problem problem(String yaml) {
        return new Problem(new Assay(home), "twice")
                .cases("", 1, 2, 3, 4)
                .file(
                        "init.yml",
                        yaml.replaceAll("@(\\d)", "in: $1.in, out: $1.ans").replace(';', '\n'));
    }

    private static @Nullable Double score(Assay.Run run) {
        assertThat(run.code()).as(run.out() + run.err()).isLessThan(2);
        return run.results().solutions().get(0).score();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "points: 5;test_cases: [{@1}, {@2}, {@3, points: 7}] | 12",
                "test_cases: [{points: 10, batched: [{@1}, {@2}]}, {points: 20, batched: [{@3}, {@4}]}, {@1}] | 21",
                "test_cases: [{batched: [{@2}]}, {points: 2, batched: [{@1}]}, {points: 4, dependencies: [1], batched: [{@3}]},"
                        + " {points: 8, dependencies: [2], batched: [{@4}]}] | 10",
                "test_cases: [{@1, points: 3}, {@2, points: 0}, {@3}, {batched: [{@4}]}] | 3",
                "test_cases: [{@1, points: 0}, {@2}, {@3, points: 3}] | 3",
                "pretest_test_cases: [{@1}];test_cases: [{@3}] | 1",
                "pretest_test_cases: [{@2}];test_cases: [{@3}] | 0"
            })
    void scoresASolutionThatFailsTheSecondCase(String yaml, double expected) {
        assertThat(score(problem(yaml).grade(except(2, "echo 0")))).isEqualTo(expected);
    }

    @Test
    void findsCasesInTheArchiveAndEndsTheirLines() throws IOException {
        Problem problem = problem("archive: data.zip;test_cases: {case_points: [10, 20, 40]}");
        try (ZipOutputStream zip =
                new ZipOutputStream(Files.newOutputStream(problem.root().resolve("data.zip")))) {
            int n = 0;
            for (String name : List.of("t.1.1", "t.1.2", "t.2", "t.10")) {
                zip.putNextEntry(new ZipEntry(name + ".in"));
                zip.write((++n + (n == 3 ? "\r\n" : "")).getBytes(StandardCharsets.UTF_8));
                zip.putNextEntry(new ZipEntry(name + ".out"));
                zip.write(("" + 2 * n).getBytes(StandardCharsets.UTF_8));
            }
        }
        Assay.Run run = problem.file("t.10.out", "the folder comes first").grade("set -e; " + RIGHT);

        assertThat(verdicts(run, "solve.sh")).isEqualTo("AC AC AC WA");
        assertThat(score(run)).isEqualTo(30);
        assertThat(run.results().suites().get(0).cases()).hasSize(4).allMatch(test -> test.hidden());
    }

    @Test
    void eachCaseHasItsOwnStandardChecker() {
        // Each is a checker, an answer, an output and the verdict. A slash is a line feed.
        List<String> rows = List.of(
                "standard|1 2/3|/1  2 / /3|AC",
                "standard|1 2/3|1 2 3|WA",
                "identical|1 2|1 2/|AC",
                "identical|1 2|1 2|WA",
                "rstripped|1 2/3|1 2 /3/|AC",
                "rstripped|1 2/3|1 2/3|WA",
                "{name: rstripped, args: {filter_new_line: true}}|1/3|1//3|AC",
                "floats|1000 a|1000.0005 a|AC",
                "floats|1 2|1/2|WA",
                "floatsabs|1000|1000.0005|WA",
                "floatsrel|0.001|0.0010005|WA",
                "{name: floats, args: {precision: 2}}|1|1.005|AC",
                "sorted|1 2/3|3/1  2|AC",
                "sorted|1 2/3|3/2 1|WA",
                "sorted|1/2|1/2/2/2|WA",
                "unordered|1 2/3|3 2 1|AC",
                "{name: sorted, args: {split_on: whitespace}}|1 1 2|1 2 2|WA");
        Problem problem = problem("");
        List<String> yaml = new ArrayList<>(List.of("test_cases:"));
        List<String> expected = new ArrayList<>();
        for (String row : rows) {
            String[] parts = row.split("\\|", -1);
            String name = "c" + expected.size();
            problem.file(name + ".in", parts[2]).file(name + ".out", parts[1].replace('/', '\n'));
            yaml.add("- {in: " + name + ".in, out: " + name + ".out, checker: " + parts[0] + "}");
            expected.add(parts[3]);
        }
        Assay.Run run = problem.file("init.yml", String.join("\n", yaml)).grade("tr -d '\\n' | tr / '\\n'");

        assertThat(verdicts(run, "solve.sh")).isEqualTo(String.join(" ", expected));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "checker: {name: bridged, args: {files: j.sh, lang: BASH}} # cmp -s $2 $3 # 10",
                "checker: {name: bridged, args: {files: [j.sh], type: testlib}} # cmp -s $2 $3 || { echo points 4 >&2; exit 7; } # 14",
                "interactive: {files: j.sh} # cat $1; read got; [ $got = $(cat $2) ] # 10"
            })
    void runsTheProblemsOwnJudge(String yaml, String script, double expected) {
        Problem problem = problem(yaml + ";points: 10;test_cases: [{@1}, {@2}]").file("j.sh", script);
        assertThat(score(problem.grade(except(2, "echo 0")))).isEqualTo(expected);
    }

    @Test
    void aFlagReplacesACheckerThatIsNotSupported() {
        assertThat(score(problem("checker: own.py;test_cases: [{@1}]").grade(RIGHT, "--compare", "lines")))
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "custom_judge: j.py;test_cases: [{@1}] | \"custom_judge\" is not supported",
                "test_cases: [{generator_args: [1]}] | \"generator_args\" is not supported",
                "test_cases+: cases() | \"test_cases+\" is not supported",
                "checker: own.py;test_cases: [{@1}] | the checker \"own.py\"",
                "interactive: {files: j.c, flags: [-DX]};test_cases: [{@1}] | interactive.flags",
                "interactive: {files: j.c, type: coci};test_cases: [{@1}] | type \"coci\"",
                "test_cases: [{@1, pionts: 2}] | pionts",
                "test_cases: [{@5}] | no file \"5.in\"",
                "test_cases: [{in: ../1.in}] | outside the package",
                "test_cases: [{dependencies: [1], batched: [{@1}]}] | no earlier batch",
                "archive: gone.zip | no file \"gone.zip\""
            })
    void refusesWhatItCannotJudge(String yaml, String reason) {
        Assay.Run run = problem(yaml).grade(RIGHT);

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(reason);
    }

    @Test
    void noCommandWritesCasesIntoIt() {
        Path root = problem("test_cases: [{@1}, {@2}]")
                .file("a.py", "print(2 * int(input()))")
                .file("b.py", "print(2)")
                .root();
        Assay assay = new Assay(home);
        Path right = root.resolve("a.py");
        Path inside = root.resolve("new");

        assertThat(List.of(
                        assay.run("generate", root, "-s", right),
                        assay.run("stress", root, "--reference", right, "-s", root.resolve("b.py"), "--save", inside),
                        assay.run("mutate", root, "-s", right, "--save", inside)))
                .allSatisfy(run -> {
                    assertThat(run.err()).contains("cannot write cases");
                    assertThat(run.code()).isEqualTo(2);
                });
        assertThat(inside).doesNotExist();
    }
}
