package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.contest.validate.Problem;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.json.ResultsFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ShardTest {
    private Assay assay;
    private List<Object> work;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        assay.suite("suites/a", "1", "1", "2", "2", "3", "0", "4", "4", "5", "5");
        assay.suite("suites/b", "1", "1", "2", "2");
        work = new ArrayList<>(List.of(
                assay.path("suites"), "-c", "cat", "-c", "echo 1", "-c", "false", "-s", assay.write("essay.pdf", "")));
    }

    private List<Path> shards(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(index -> assay.saving("grade", work, "--shard", index + "/" + count)
                        .json())
                .toList();
    }

    private static List<String> outcomes(Results results) {
        return results.results().stream()
                .map(row -> row.suite() + row.solution() + row.caseName() + row.verdict() + row.message())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"1, false", "3, false", "9, false", "3, true"})
    void mergedShardsEqualOneRun(int count, boolean failFast) {
        work.add(failFast ? "--fail-fast" : "--verbose");
        Assay.Run whole = assay.saving("grade", work);
        List<Path> files = new ArrayList<>(shards(count));
        Collections.reverse(files);
        Assay.Run merged = assay.saving("report", files);
        assertThat(outcomes(merged.results())).isEqualTo(outcomes(whole.results()));
        assertThat(merged.results().solutions()).isEqualTo(whole.results().solutions());
        assertThat(merged.results().suites()).isEqualTo(whole.results().suites());
        assertThat(merged.results().findings()).isEqualTo(whole.results().findings());
        assertThat(merged.results().complete()).isTrue();
        assertThat(merged.code()).isEqualTo(whole.code());
        var sizes = files.stream()
                .mapToInt(file -> ResultsFile.read(file).results().size())
                .summaryStatistics();
        assertThat(sizes.getMax() - sizes.getMin()).isLessThanOrEqualTo(failFast ? 5 : 1);
    }

    @Test
    void validationIsConcludedOverTheWholeAndCanResume() {
        assay.write("suites/a/solutions/accepted/cat.sh", "cat");
        assay.write("suites/a/solutions/wrong_answer/one.sh", "echo 1");
        assay.write("suites/b/solutions/wrong_answer/cat.sh", "cat");
        assay.write("suites/inferred/problem.yaml", "limits: {time_multiplier: 2}");
        assay.suite("suites/inferred/data/secret", "1\n", "1\n");
        assay.write("suites/inferred/submissions/accepted/cat.sh", "cat");
        assay.write("suites/inferred/submissions/wrong_answer/no.sh", "echo no");
        List<Object> flags = List.of(assay.path("suites"), "--resume", assay.path("resume"));
        List<Path> files = IntStream.rangeClosed(1, 3)
                .mapToObj(index ->
                        assay.saving("validate", flags, "--shard", index + "/3").json())
                .toList();
        Results merged = assay.saving("report", files).results();
        Results whole = assay.saving("validate", flags).results();
        assertThat(merged.findings())
                .isEqualTo(whole.findings())
                .extracting(Finding::code)
                .contains("accepted-solution-fails", "wrong-solution-passes");
        // What was not as expected has run again, and has new times.
        assertThat(merged.suites())
                .usingRecursiveComparison()
                .ignoringFields("validation.slowestRight")
                .isEqualTo(whole.suites());
        assertThat(merged.suites().get(2).timeLimitSeconds()).isEqualTo(1);
        assertThat(merged.solutions())
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes("(?i).*(cpu|wall|memory).*")
                .isEqualTo(whole.solutions());
        assertThat(whole.results())
                .filteredOn(
                        row -> row.verdict() != Verdict.SKIPPED && !row.marks().contains(CaseResult.Mark.REUSED))
                .extracting(row -> row.suite() + " " + row.solution() + " " + row.verdict())
                .containsExactly("a accepted/cat.sh WA", "b wrong_answer/cat.sh AC", "b wrong_answer/cat.sh AC");
    }

    @Test
    void aShardThatPassedOrHadNothingToDoExitsWithZero() {
        for (int index = 1; index <= 3; index++) {
            assertThat(assay.run("grade", assay.path("suites/b"), "-c", "cat", "--shard", index + "/3")
                            .code())
                    .isZero();
        }
    }

    @Test
    void missingRepeatedAndForeignShardsAreNamed() {
        work = List.of(assay.path("suites/b"), "-c", "cat");
        List<Path> files = shards(2);
        assertThat(assay.run("report", files).code()).isZero();

        Assay.Run missing = assay.saving("report", files.get(0));
        assertThat(missing.out()).contains("shard 2/2 is missing");
        assertThat(missing.results().complete()).isFalse();
        assertThat(missing.results().solutions().get(0).verdict()).isEqualTo(Verdict.SKIPPED);

        Assay.Run repeated = assay.saving("report", files, files.get(1));
        assertThat(repeated.out()).contains("shard 2/2 is repeated");
        assertThat(repeated.results().results()).hasSize(2);

        assay.write("suites/b/2.in", " 2");
        Path other = shards(2).get(1);
        Assay.Run foreign = assay.run("report", other, files);
        assertThat(foreign.out()).contains(other + ": it is shard 2/2 of another run");
        assertThat(List.of(missing.code(), repeated.code(), foreign.code())).containsOnly(1);
    }

    @Test
    void aReportNeverOverwritesTheResultsThatItIsMadeFrom() {
        Path saved = shards(1).get(0);
        Assay.Run run = assay.run("report", "--html", saved, saved);
        assertThat(run.err()).contains("is an input of this run");
        assertThat(ResultsFile.read(saved).shard()).isNotNull();
    }

    @Test
    void aSavedRunIsShownAsItWasAndSeparateRunsAreJoined() {
        Assay.Run first = assay.saving("grade", assay.path("suites/a"), "-c", "cat");
        assertThat(assay.run("report", first.json()).out()).isEqualTo(first.out());
        Assay.Run second = assay.saving("grade", assay.path("suites/a"), "-c", "true");
        assertThat(assay.saving("report", first.json(), second.json()).results().solutions())
                .extracting(SolutionResult::solution)
                .containsExactly("cat", "true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0/4", "5/4", "1", "a/b", "1/0", "1/99999"})
    void aBadShardIsRefused(String shard) {
        Assay.Run run = assay.run("grade", work, "--shard", shard);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("--shard", "like 1/4");
    }

    @Test
    void aShardThatWasJudgedByAnotherCheckerIsForeign() {
        work = List.of(assay.path("suites/b"), "-c", "cat", "--checker", assay.write("check.sh", "exit 0"));
        Path first = shards(2).get(0);
        assay.write("check.sh", "exit 1");
        assertThat(assay.run("report", first, shards(2).get(1)).out()).contains("of another run");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            problem.yaml              | validator_flags: float_tolerance 0.1      | name: k
            data/secret/testdata.yaml | output_validator_flags: case_sensitive    | {}
            data/secret/testdata.yaml | accept_score: 2                           | accept_score: 3
            data/secret/testdata.yaml | grader_flags: min                         | grader_flags: max
            include/c/extra.h         | int a;                                    | int b;
            """)
    void aShardThatWasJudgedByOtherRulesIsForeign(String file, String before, String after) {
        assay.write("k/problem.yaml", "type: scoring");
        assay.suite("k/data/secret", "1.0", "1.01", "1.0", "1.01");
        work = List.of(assay.path("k"), "-c", "cat", "-t", "1");
        assay.write("k/" + file, before);
        List<Path> same = shards(2);
        assertThat(assay.run("report", same).out()).doesNotContain("of another run");

        assay.write("k/" + file, after);
        Path other = assay.saving("grade", work, "--shard", "2/2").json();
        assertThat(assay.saving("report", same.get(0), other).results().findings())
                .extracting(Finding::code)
                .contains("foreign-shard");
    }

    @Test
    void shardsOfAGradeNeedAStatedTimeLimit() {
        Problem problem = new Problem(assay, "p")
                .file("problem.yaml", "name: Double")
                .cases("data/secret/", 2)
                .file("submissions/accepted/right.sh", Problem.RIGHT);

        Assay.Run refused = problem.grade(Problem.RIGHT, "--shard", "1/1");
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.err()).contains("no time limit is stated for p", "--write-time-limit");
        assertThat(problem.grade(Problem.RIGHT, "--shard", "1/1", "-t", "10s").code())
                .isZero();
    }
}
