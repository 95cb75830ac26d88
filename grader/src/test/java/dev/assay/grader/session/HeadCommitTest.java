package dev.assay.grader.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeadCommitTest {
    private static final String LOOSE = "a".repeat(40);
    private static final String PACKED = "b".repeat(40);

    @Test
    void readsLooseAndPackedBranchesAndLinkedWorktrees(@TempDir Path home) throws IOException {
        Path git = Files.createDirectories(home.resolve("repo/.git/refs/heads")).resolve("../..");
        Path inner = Files.createDirectories(home.resolve("repo/src"));
        Files.writeString(git.resolve("HEAD"), "ref: refs/heads/main\n");
        assertThat(HeadCommit.around(inner)).as("before the first commit").isNull();

        Files.writeString(git.resolve("packed-refs"), LOOSE + " refs/heads/main-2\n" + PACKED + " refs/heads/main\n");
        assertThat(HeadCommit.around(inner)).isEqualTo(PACKED);
        Files.writeString(git.resolve("refs/heads/main"), LOOSE + "\n");
        assertThat(HeadCommit.around(inner)).isEqualTo(LOOSE);

        Path linked = Files.createDirectories(git.resolve("worktrees/other"));
        Files.writeString(linked.resolve("commondir"), "../..\n");
        Files.writeString(linked.resolve("HEAD"), "ref: refs/heads/main\n");
        Path other = Files.createDirectories(home.resolve("other"));
        Files.writeString(other.resolve(".git"), "gitdir: ../repo/.git/worktrees/other\n");
        assertThat(HeadCommit.around(other)).isEqualTo(LOOSE);
        Files.writeString(linked.resolve("HEAD"), PACKED + "\n");
        assertThat(HeadCommit.around(other)).isEqualTo(PACKED);
    }
}
