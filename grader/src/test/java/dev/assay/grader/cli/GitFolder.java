package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A folder that a test makes into a git repository. */
public record GitFolder(Path root) {
    /** Commits what the folder holds, on the branch {@code main}. */
    public static GitFolder create(Path root) throws Exception {
        GitFolder git = new GitFolder(root);
        git.run("init", "-q", "-b", "main");
        git.commit("Start");
        return git;
    }

    public void commit(String message) throws Exception {
        run("add", ".");
        run("commit", "-q", "--allow-empty", "-m", message);
    }

    public void run(String... words) throws Exception {
        List<String> command = new ArrayList<>(List.of("git", "-c", "user.name=t", "-c", "user.email=t@example.org"));
        command.addAll(List.of(words));
        Process git = new ProcessBuilder(command)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
    }
}
