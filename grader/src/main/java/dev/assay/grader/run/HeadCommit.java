package dev.assay.grader.run;

import dev.assay.grader.process.FreshExecutable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Asks git for the commit that is checked out. It does so in the background, so that a short run does not wait. */
final class HeadCommit {
    private final Thread lookUp;
    private volatile @Nullable String commit;

    HeadCommit(Path directory) {
        lookUp = new Thread(() -> commit = around(directory), "head-commit");
        lookUp.setDaemon(true);
        lookUp.start();
    }

    @Nullable
    String get() {
        try {
            lookUp.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return commit;
    }

    /** Null outside a checkout, before its first commit, or without git. Outside a checkout, no process is started. */
    private static @Nullable String around(Path directory) {
        try {
            for (Path above = directory.toRealPath(); above != null; above = above.getParent()) {
                if (above.resolve(".git").toFile().exists()) {
                    return of(above.resolve(".git"));
                }
            }
            return null;
        } catch (IOException e) {
            return null;
        }
    }

    /** The repository is named, since a hook's GIT_DIR may point to another. */
    private static @Nullable String of(Path repository) throws IOException {
        Process git = FreshExecutable.start(
                new ProcessBuilder("git", "--git-dir", repository.toString(), "rev-parse", "--verify", "-q", "HEAD")
                        .redirectError(ProcessBuilder.Redirect.DISCARD));
        try (InputStream out = git.getInputStream()) {
            String commit = new String(out.readAllBytes(), StandardCharsets.UTF_8).strip();
            return commit.isEmpty() ? null : commit;
        }
    }
}
