package dev.assay.grader.timing.commits;

import static dev.assay.grader.model.SampleCommits.commit;
import static dev.assay.grader.model.SampleCommits.revision;
import static dev.assay.grader.model.SampleCommits.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.CommitResult.Revision;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleCommits;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommitLineTest {
    private static final Comparison SAME = row("a", 1.0, 1.0);

    private static List<Results> files(CommitResult... commits) {
        return Stream.of(commits).map(SampleCommits::history).toList();
    }

    private static List<String> ids(Results results) {
        return results.commits().stream().map(one -> one.commit().id()).toList();
    }

    @Test
    void commitsAreInGitsOrderWheneverTheyWereMeasured() {
        assertThat(ids(CommitLine.join(
                        files(commit("c9", "c0"), commit(revision("c1"), "c0", 30), commit("c2", "c0")))))
                .containsExactly("c1", "c2", "c9");
    }

    @Test
    void afterARebaseTheOldCommitsAreLeftOutUnlessGitListsThem() {
        List<Results> files = files(
                commit("c1", "c0"),
                commit("c2", "c0"),
                commit("c3", "c0"),
                commit("c4", "c0"),
                commit(new Revision("r2", "Squashed", "c1", 2), "c0", 30, SAME));
        Results joined = CommitLine.join(files);
        assertThat(ids(joined)).containsExactly("c1", "r2");
        assertThat(joined.findings())
                .extracting(Finding::message)
                .singleElement()
                .asString()
                .endsWith("3 in all");
        assertThat(ids(CommitLine.join(files, "-c ./run", List.of(revision("c2"), revision("c3")), true)))
                .containsExactly("c1", "c2", "c3");
    }

    @Test
    void onlyTheLatestWorkloadIsShown() {
        CommitResult other = new CommitResult(revision("c2"), null, "-c ./other", "2027", null, List.of(SAME));
        CommitResult mistyped = new CommitResult(revision("c2"), null, "-c ./otehr", "2028", "fails", List.of());
        Results joined = CommitLine.join(files(commit("c1", "c0", SAME), other, mistyped));
        assertThat(joined.commits()).containsExactly(other);
        assertThat(joined.findings().get(0).message()).contains("another workload", "-c ./run");
    }

    private static List<String> bases(String id, CommitResult... stored) {
        return FixedCommit.candidates(
                        List.of(stored),
                        Stream.of(stored)
                                .collect(Collectors.toMap(one -> one.commit().id(), one -> one)),
                        List.of(revision("c" + (revision(id).position() - 1)), revision(id)))
                .stream()
                .map(Revision::id)
                .distinct()
                .toList();
    }

    @Test
    void theFixedCommitStaysUntilABenchmarkIsAdded() {
        CommitResult adds = commit("c4", "c2", SAME, row("added", null, null));
        assertThat(bases("c8")).containsExactly("c7", "c8");
        assertThat(bases("c8", commit("c3", "c2", SAME), commit("c5", "c2"))).containsExactly("c2", "c3", "c7", "c8");
        assertThat(bases("c8", commit("c3", "c2", SAME), adds)).startsWith("c4", "c2");
        assertThat(bases("c1", commit("c3", "c2", SAME))).startsWith("c2");
        assertThat(bases("c2", commit("c3", "c2", SAME)))
                .as("the fixed commit itself")
                .isEmpty();
        assertThat(bases("c4", commit("c3", "c2", SAME), commit("c5", "c4", SAME)))
                .as("a later base whose file is lost")
                .startsWith("c2");
    }
}
