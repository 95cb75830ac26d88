package dev.assay.grader.session;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds the commit that is checked out. It reads git's files, because starting git would slow a short run. */
final class HeadCommit {
    private static final String SYMBOLIC = "ref: ";
    private static final String GIT_FILE = "gitdir: ";

    private HeadCommit() {}

    /** Null outside a checkout, before its first commit, or if its files cannot be read. */
    static @Nullable String around(Path directory) {
        try {
            for (Path above = directory.toRealPath(); above != null; above = above.getParent()) {
                Path git = above.resolve(".git");
                if (git.toFile().exists()) {
                    // In a linked worktree or a submodule, .git is a file that names the folder.
                    return of(git.toFile().isFile() ? above.resolve(text(git).replace(GIT_FILE, "")) : git);
                }
            }
            return null;
        } catch (IOException | InvalidPathException e) {
            return null;
        }
    }

    private static @Nullable String of(Path git) throws IOException {
        Path common = git.resolve(text(git.resolve("commondir")));
        String head = text(git.resolve("HEAD"));
        if (common.resolve("reftable").toFile().exists()) {
            head = askGit(git);
        } else if (head.startsWith(SYMBOLIC)) {
            String branch = head.substring(SYMBOLIC.length());
            head = text(common.resolve(branch));
            if (head.isEmpty()) {
                String packed = text(common.resolve("packed-refs")) + "\n";
                int end = packed.indexOf(" " + branch + "\n");
                head = end < 0 ? "" : packed.substring(packed.lastIndexOf('\n', end) + 1, end);
            }
        }
        return isId(head) ? head : null;
    }

    /** A reftable is binary, so git itself must read it. */
    private static String askGit(Path git) throws IOException {
        Process process = new ProcessBuilder("git", "--git-dir", git.toString(), "rev-parse", "HEAD")
                .redirectError(new File("/dev/null"))
                .start();
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    }

    private static boolean isId(String text) {
        boolean hexadecimal = text.length() == 40 || text.length() == 64;
        for (int i = 0; hexadecimal && i < text.length(); i++) {
            hexadecimal = Character.digit(text.charAt(i), 16) >= 0;
        }
        return hexadecimal;
    }

    /** Empty if there is no such file. */
    private static String text(Path file) throws IOException {
        return file.toFile().isFile() ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8).strip() : "";
    }
}
