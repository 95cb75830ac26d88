package dev.assay.grader.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The default base, renamed and added benchmarks, floors and accepted regressions. The harness prints fixed figures. */
@Tag("slow")
class DailyGateTest {
    private Assay assay;
    private GitFolder git;

    @BeforeEach
    void commitTheBase(@TempDir Path home) throws Exception {
        assay = new Assay(home.toRealPath()).with("GITHUB_BASE_REF", "").with("CI_MERGE_REQUEST_DIFF_BASE_SHA", "");
        assay.write(".gitignore", "*.json\n");
        assay.write("bench.sh", ". ./lib.sh\necho \"load $load ms\"\necho \"save $save ms\"\n");
        library(10, 10);
        git = GitFolder.create(home);
    }

    private void library(int load, int save) {
        assay.write("lib.sh", "load=" + load + " save=" + save + "\n");
    }

    private Assay.Run gate(Object... more) {
        return assay.saving("gate", "--self-timed", "-c", "sh bench.sh", "--runs", 5, List.of(more));
    }

    private static List<Status> statuses(Assay.Run run) {
        return run.results().comparisons().stream().map(Comparison::status).toList();
    }

    @Test
    void theBaseIsTheMainBranchOrTheCommitBeforeOneThatItHolds() throws Exception {
        library(20, 10);
        assertThat(statuses(gate())).as("an edit").containsExactly(Status.REGRESSION, Status.UNCHANGED);

        git.commit("Load more slowly");
        assay.write("log.txt", "a file that git does not track is no edit");
        assertThat(statuses(gate())).as("a commit on main").containsExactly(Status.REGRESSION, Status.UNCHANGED);

        git.run("checkout", "-qb", "topic");
        library(20, 20);
        git.commit("Save more slowly");
        git.commit("Change nothing");
        assertThat(statuses(gate())).as("a branch").containsExactly(Status.UNCHANGED, Status.REGRESSION);
    }

    @Test
    void shardsMustHaveTheSameEditsButMayLeaveTheirReportsInTheCheckout() {
        Path first = shard(1);
        assay.write("shard-1.md", "a report");
        Path second = shard(2);
        library(20, 10);
        Path edited = shard(1);
        library(30, 10);
        Path editedAgain = shard(2);

        assertThat(assay.saving("report", first, second).results().findings())
                .noneMatch(finding -> finding.code().equals("foreign-shard"));
        assertThat(assay.saving("report", edited, editedAgain).results().findings())
                .anyMatch(finding -> finding.code().equals("foreign-shard"));
    }

    private Path shard(int index) {
        return assay.saving("gate", "--base", "HEAD", "-c", "sh bench.sh", "--runs", 1, "--shard", index + "/2")
                .json();
    }

    @Test
    void aSearchStartsWhereTheBranchLeftMain() throws Exception {
        List<Object> harness = List.of("--self-timed", "-c", "sh bench.sh");
        assertThat(assay.run("bisect", harness).err()).contains("--good names no commit");

        git.run("checkout", "-qb", "topic");
        library(20, 10);
        git.commit("Load more slowly");
        git.commit("Change nothing");

        Bisection search =
                requireNonNull(assay.saving("bisect", harness).results().bisection());
        assertThat(search.subjects()).containsEntry(search.commit(), "Load more slowly");
    }

    @Test
    void aTrailerAcceptsWhatItMatchesUntilItLiesBehindTheBase() throws Exception {
        git.run("checkout", "-qb", "topic");
        library(20, 10);
        git.commit("Check the input\n\nAssay-Accept: lo*\nAssay-Accept: typo");
        Assay.Run accepted = gate();
        assertThat(statuses(accepted)).containsExactly(Status.ACCEPTED, Status.UNCHANGED);
        assertThat(accepted.code()).isZero();
        assertThat(accepted.out()).contains("1 accepted regression");
        assertThat(accepted.results().findings()).extracting(Finding::code).contains("pattern-unused");

        library(40, 20);
        Assay.Run other = gate();
        assertThat(statuses(other)).containsExactly(Status.ACCEPTED, Status.REGRESSION);
        assertThat(other.code()).isOne();
        assertThat(statuses(gate("--base", "HEAD"))).containsExactly(Status.REGRESSION, Status.REGRESSION);
    }

    @Test
    void aChangeBelowItsFloorIsUnchanged() {
        assay.write("assay-bench.yaml", "benchmarks: [{match: '*', min-change: 5ms}]");
        library(14, 16);

        assertThat(statuses(gate())).containsExactly(Status.UNCHANGED, Status.REGRESSION);
    }

    @Test
    void aBenchmarkThatComesWithItsChangeIsComparedOnceItsCodeIsShared() {
        assay.write("bench.sh", ". ./lib.sh\necho \"load 1 ms\"\necho \"save 1 ms\"\necho \"find $load ms\"\n");
        library(100, 10);

        Assay.Run kept = gate("--share", "bench.sh");
        assertThat(kept.code()).isOne();
        assertThat(kept.results().findings())
                .anyMatch(one -> String.valueOf(one.fix()).contains("--share-code"));
        assertThat(statuses(gate("--share-code", "bench.sh")))
                .containsExactly(Status.UNCHANGED, Status.UNCHANGED, Status.REGRESSION);
    }

    @Test
    void theTimeTakenIncludesTheBuilds() {
        library(11, 10);

        assertThat(gate("--build", "sleep 0.4").results().environment().elapsedSeconds())
                .isGreaterThan(0.8);
    }

    @Test
    void aRenamedBenchmarkIsComparedWithItsOldSelf() {
        assay.write("bench.sh", "echo read 100 ms; echo save 10 ms\n");
        assay.write("assay-bench.yaml", "benchmarks: [{match: read, was: load}]");

        assertThat(gate().results().comparisons())
                .extracting(Comparison::name, Comparison::status)
                .containsExactly(tuple("read", Status.REGRESSION), tuple("save", Status.UNCHANGED));
    }

    @Test
    void savedRunsFollowARenamedBenchmark() {
        assay.write("old.txt", "a.load.big 10 ms\nkeep 5 ms\n");
        assay.write("new.txt", "a.read.big 100 ms\nkeep 9 ms\n");
        assay.write(
                "assay-bench.yaml", "benchmarks: [{match: '*.read*', was: '*.load*'}, {match: keep, min-change: 5ms}]");

        assertThat(assay.saving("compare", "old.txt", "new.txt").results().comparisons())
                .extracting(Comparison::name, Comparison::status)
                .containsExactly(tuple("a.read.big", Status.REGRESSION), tuple("keep", Status.UNCHANGED));
    }

    @Test
    void unclearSettingsAreRefused() {
        assay.write("assay-bench.yaml", "benchmarks: [{match: 'read*', was: load}]");
        assertThat(gate().err()).contains("assay-bench.yaml:1", "the same number of *");
        assay.write("assay-bench.yaml", "benchmarks: [{match: read, min-change: 5}]");
        assertThat(gate().err()).contains("assay-bench.yaml:1", "is not a time or a size");
    }
}
