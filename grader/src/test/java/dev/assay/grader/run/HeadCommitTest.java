package dev.assay.grader.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeadCommitTest {
    @Test
    void findsTheCommitOfAFolderAndOfALinkedWorktree(@TempDir Path home) throws Exception {
        Path inner = Files.createDirectories(home.resolve("repo/src"));
        git(home.resolve("repo"), "init -q");
        assertThat(new HeadCommit(inner).get()).as("before the first commit").isNull();

        git(inner, "commit -q --allow-empty -m first");
        String first = git(inner, "log -1 --format=%H");
        git(inner, "worktree add -q --detach ../../other");
        git(inner, "commit -q --allow-empty -m second");
        git(inner, "pack-refs --all");
        assertThat(new HeadCommit(inner).get())
                .isEqualTo(git(inner, "log -1 --format=%H"))
                .isNotEqualTo(first);
        assertThat(new HeadCommit(home.resolve("other")).get()).isEqualTo(first);
    }

    private static String git(Path directory, String arguments) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                ("git -c user.name=test -c user.email=test@example.invalid -c commit.gpgSign=false " + arguments)
                        .split(" "));
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        Process git =
                builder.directory(directory.toFile()).redirectErrorStream(true).start();
        String out = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        assertThat(git.waitFor()).as(out).isZero();
        return out;
    }
}
