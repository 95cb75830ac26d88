package dev.assay.grader.timing.git;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The {@code .git} folder of a copy, so that a build can ask git for its version. It has its own refs, index and
 * configuration, and no remotes or hooks. It reads the user's objects as alternates, so making it copies no history.
 */
final class PrivateRepository {
    private PrivateRepository() {}

    /**
     * Makes the folder, with no index yet.
     *
     * @param original runs in the repository to borrow from
     * @param head the content of the file {@code HEAD}: a commit's id, or {@code ref: } and a branch
     */
    static void create(Git original, Path copy, String head) throws IOException {
        Path folder = copy.resolve(".git");
        Files.createDirectories(folder.resolve("refs"));
        Files.createDirectories(folder.resolve("info"));
        Files.createDirectories(folder.resolve("objects/info"));
        Files.writeString(folder.resolve("HEAD"), head + "\n");
        Files.writeString(folder.resolve("objects/info/alternates"), original.file("objects") + "\n");
        boolean sha256 =
                original.tryRun("rev-parse", "--show-object-format").text().equals("sha256");
        Files.writeString(
                folder.resolve("config"),
                "[core]\nrepositoryformatversion = " + (sha256 ? "1\n[extensions]\nobjectformat = sha256" : "0")
                        + "\n[gc]\nauto = 0\n");
        String refs = original.run(
                        "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/tags", "refs/remotes")
                .raw();
        Files.writeString(folder.resolve("packed-refs"), refs, StandardCharsets.ISO_8859_1);
        for (String name : List.of("shallow", "info/exclude")) {
            Path file = original.file(name);
            if (Files.isRegularFile(file)) {
                Files.write(folder.resolve(name), Files.readAllBytes(file));
            }
        }
    }

    /**
     * Runs git on a copy's files with the original's configuration, so that its filters and line endings apply. The index
     * and any new objects, such as those that a partial clone fetches, go into the copy.
     */
    static Git writingTo(Path copy, Git original) throws IOException {
        Path folder = copy.resolve(".git");
        return original.with(
                        "GIT_DIR",
                        original.run("rev-parse", "--absolute-git-dir").text())
                .in(copy)
                .with("GIT_WORK_TREE", copy)
                .with("GIT_INDEX_FILE", folder.resolve("index"))
                // Git LFS looks beside these for the files that the user has already.
                .with("GIT_ALTERNATE_OBJECT_DIRECTORIES", quoted(original.file("objects")))
                .with("GIT_OBJECT_DIRECTORY", folder.resolve("objects"));
    }

    /** As an entry of a list of paths, in which a colon would separate two. */
    private static String quoted(Path path) {
        return '"' + path.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
