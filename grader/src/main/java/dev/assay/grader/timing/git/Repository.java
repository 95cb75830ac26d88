package dev.assay.grader.timing.git;

import dev.assay.grader.program.source.DetectedLanguage;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The user's git repository, which is only ever read. */
public final class Repository {
    /** How {@code ls-files -t --stage} starts the entry of a submodule that is checked out. */
    private static final String SUBMODULE = "H 160000 ";

    /** How {@code ls-files -t} starts the entry of a file that a sparse checkout leaves out. */
    private static final String SKIPPED = "S ";

    private static final String FETCH_HISTORY = """
            fetch the history, with git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'
            In GitHub Actions, give actions/checkout "fetch-depth: 0". In GitLab, set "GIT_DEPTH: 0".""";

    /** The time of the user's own build products in a copy. They may come from other flags, so the build must renew them. */
    private static final FileTime OUTDATED = FileTime.from(Instant.parse("1990-01-01T00:00:00Z"));

    private final Git git;

    private Repository(Git git) {
        this.git = git;
    }

    /** The repository that holds a directory. */
    public static Repository around(Path directory, Map<String, String> environment) throws IOException {
        Git git = Git.find(directory, environment);
        Git.Reply top = git.tryRun("rev-parse", "--show-toplevel");
        if (!top.succeeded()) {
            throw new InputException(
                    directory.toString(),
                    "git finds no working tree here: " + top.errorOutput(),
                    "run it inside a checkout; assay bench compares programs without git");
        }
        return new Repository(git.in(FileNames.path(top.text()).toRealPath()));
    }

    /** This repository, with a folder in which Git LFS keeps what it would otherwise add to {@code .git/lfs}. */
    public Repository keepingLargeFilesIn(Path folder) {
        return new Repository(git.configured("lfs.storage=" + folder));
    }

    /** The top of the working tree, without links. */
    public Path root() {
        return git.directory();
    }

    /**
     * The id of the commit that the user named.
     *
     * @param flag the flag that gave the name, such as {@code --base}, or the name of an operand
     * @throws InputException if this clone lacks it; the message says how to fetch it
     */
    public String resolve(String ref, String flag) throws IOException {
        Optional<String> commit = git.commit(ref);
        if (commit.isPresent()) {
            return commit.get();
        }
        String problem = "there is no commit " + Text.quote(ref);
        if (git.commit("origin/" + ref).isPresent()) {
            throw new InputException(
                    flag, problem, "write " + (flag.startsWith("-") ? flag + " " : "") + Shell.quote("origin/" + ref));
        }
        if (isShallow()) {
            throw new InputException(flag, problem + " in this shallow clone", FETCH_HISTORY);
        }
        throw new InputException(
                flag, problem, "name a branch, a tag or a commit; run git fetch first if it is on a remote");
    }

    /**
     * The newest ancestor of a commit that the working tree holds too.
     *
     * @param ref how the user named the commit, with {@code flag}
     * @throws InputException if this clone has none
     */
    public String mergeBase(String commit, String ref, String flag) throws IOException {
        Git.Reply common = git.tryRun("merge-base", commit, "HEAD", isMerging() ? "MERGE_HEAD" : "HEAD");
        if (common.succeeded()) {
            return common.text();
        }
        String problem = Text.quote(ref) + " and HEAD have no common ancestor";
        throw isShallow()
                ? new InputException(flag, problem + " in this shallow clone", FETCH_HISTORY)
                : new InputException(flag, problem, "to compare with that very commit, add --exact-base");
    }

    private boolean isShallow() throws IOException {
        return git.tryRun("rev-parse", "--is-shallow-repository").text().equals("true");
    }

    /** Whether the working tree holds a merge that is not committed yet. */
    public boolean isMerging() throws IOException {
        return git.commit("MERGE_HEAD").isPresent();
    }

    public Commits commits() {
        return new Commits(git);
    }

    /** Whether the user is in the middle of a {@code git bisect}. */
    public boolean isBisecting() throws IOException {
        return Files.exists(git.file("BISECT_START"));
    }

    /** Whether a file that git tracks differs from the commit that is checked out. */
    public boolean hasEdits() throws IOException {
        return !git.run("status", "--porcelain", "--untracked-files=no").raw().isEmpty();
    }

    /** Stands for the commit that is checked out and the edits of its files. Other files, such as a report, do not count. */
    public String digestOfTrackedFiles() throws IOException {
        Digest digest = new Digest().add(git.commit("HEAD").orElse(""));
        for (String entry : git.run("status", "--porcelain", "-z", "--no-renames", "--untracked-files=no")
                .entries()) {
            String name = entry.substring("XY ".length());
            Path file = root().resolve(Git.path(name));
            digest.add(name);
            if (Files.isRegularFile(file)) {
                digest.addContent(file);
            }
        }
        return digest.hex();
    }

    /** The branch that a clone of {@code origin} starts on, if this clone knows it. */
    public Optional<String> defaultBranch() throws IOException {
        Git.Reply branch = git.tryRun("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD");
        return branch.succeeded() ? Optional.of(branch.text()) : Optional.empty();
    }

    /** The commit that is checked out, with {@code -dirty} added if the working tree differs from it. */
    public String describeWorkingTree() throws IOException {
        boolean clean = git.run("status", "--porcelain", "--untracked-files=normal")
                .raw()
                .isEmpty();
        return git.commit("HEAD").orElse("unborn") + (clean ? "" : "-dirty");
    }

    /** Writes a commit's files, and those of its submodules, into a new directory. A sparse checkout's patterns apply. */
    public void copyCommit(String commit, Path target) throws IOException {
        copyCommit(git, root(), commit, target);
    }

    /** Uses the copy's own index. {@code git archive} would omit or rewrite the files that have export attributes. */
    private void copyCommit(Git original, Path checkout, String commit, Path target) throws IOException {
        PrivateRepository.create(original, target, commit);
        Git copy = PrivateRepository.writingTo(target, original);
        copy.configured("core.sparseCheckout=" + original.isSparse()).run("read-tree", "--reset", "-u", commit);
        // The user may have files that the patterns leave out. The copy of the working tree has those too.
        List<String> present = skippedFiles(copy).stream()
                .filter(entry -> Files.isRegularFile(checkout.resolve(Git.path(entry))))
                .toList();
        copy.feed(present, "update-index", "--no-skip-worktree", "-z", "--stdin");
        copy.feed(present, "checkout-index", "--index", "-z", "--stdin");
        LargeFiles.fillCommit(copy, checkout);
        for (String entry : copy.run("ls-files", "-t", "--stage", "-z").entries()) {
            if (!entry.startsWith(SUBMODULE)) {
                continue;
            }
            Path relative = Git.path(entry.substring(entry.indexOf('\t') + 1));
            String wanted = entry.split(" ")[2];
            Path inner = checkout.resolve(relative);
            Optional<Path> innerGitDirectory = submoduleGitDirectory(copy, inner, relative);
            // A submodule that was never fetched is empty in the working tree too. If it is needed, the build fails.
            if (innerGitDirectory.isEmpty()) {
                continue;
            }
            Git submodule =
                    git.in(target).with("GIT_DIR", innerGitDirectory.get()).with("GIT_WORK_TREE", target);
            if (submodule.commit(wanted).isEmpty()) {
                throw new InputException(
                        root().toString(),
                        "an old version needs commit " + wanted + " of the submodule " + relative
                                + ", which this clone lacks",
                        "fetch it, with git -C " + Shell.quote(inner.toString()) + " fetch origin " + wanted);
            }
            copyCommit(submodule, inner, wanted, target.resolve(relative));
        }
    }

    private static List<String> skippedFiles(Git git) throws IOException {
        return git.run("ls-files", "-t", "-z").entries().stream()
                .filter(entry -> entry.startsWith(SKIPPED))
                .map(entry -> entry.substring(SKIPPED.length()))
                .toList();
    }

    /** A submodule that has since been moved or removed is still kept under the name that the base gives it. */
    private Optional<Path> submoduleGitDirectory(Git parent, Path checkout, Path relative) throws IOException {
        if (Files.exists(checkout.resolve(".git"))) {
            return Optional.of(FileNames.path(
                    git.in(checkout).run("rev-parse", "--absolute-git-dir").text()));
        }
        String[] pairs = parent.tryRun(
                        "config", "-z", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$")
                .text()
                .split("\0");
        for (String pair : pairs) {
            if (pair.endsWith(".path\n" + relative)) {
                String name = pair.substring("submodule.".length(), pair.lastIndexOf(".path\n"));
                return Optional.of(parent.file("modules/" + name)).filter(Files::isDirectory);
            }
        }
        return Optional.empty();
    }

    /** Copies the files that git tracks or would offer to add, as they are now, into a new directory. */
    public void copyWorkingTree(Path target, Path temporary, Interruption interruption) throws IOException {
        copyWorkingTree(root(), target, temporary, interruption);
    }

    private void copyWorkingTree(Path from, Path target, Path temporary, Interruption interruption) throws IOException {
        Files.createDirectories(target);
        // In a merge, a file is listed once for each side.
        Set<String> entries = new LinkedHashSet<>(git.in(from)
                .run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
                .entries());
        Set<String> tracked = Set.copyOf(git.in(from).run("ls-files", "-z").entries());
        for (String entry : entries) {
            Path relative = Git.path(entry);
            Path source = from.resolve(relative);
            Path copy = target.resolve(relative);
            // A tracked folder may have become a link. The files behind the link are not part of this tree.
            if (interruption.isRequested()
                    || source.startsWith(temporary)
                    || !FileTrees.real(FileTrees.parent(source)).equals(FileTrees.parent(source))) {
                continue;
            }
            if (Files.isSymbolicLink(source) || Files.isRegularFile(source)) {
                Files.createDirectories(FileTrees.parent(copy));
                copyFile(source, copy, tracked.contains(entry));
            } else if (Files.exists(source.resolve(".git"))) {
                copyWorkingTree(source, copy, temporary, interruption);
            } else if (Files.isDirectory(source)) {
                Files.createDirectories(copy);
            }
        }
        if (!interruption.isRequested()) {
            copyGitState(git.in(from), target);
        }
    }

    /** Gives a copy of the working tree the same branch and the same staged files. */
    private static void copyGitState(Git original, Path target) throws IOException {
        Git.Reply branch = original.tryRun("symbolic-ref", "--quiet", "HEAD");
        PrivateRepository.create(
                original,
                target,
                branch.succeeded()
                        ? "ref: " + branch.text()
                        : original.run("rev-parse", "HEAD").text());
        Git copy = PrivateRepository.writingTo(target, original);
        copy.feed(original.run("ls-files", "--stage", "-z").entries(), "update-index", "-z", "--index-info");
        copy.feed(skippedFiles(original), "update-index", "--skip-worktree", "-z", "--stdin");
        copy.tryRun("update-index", "-q", "--refresh");
        LargeFiles.fillWorkingTree(copy);
    }

    static void copyFile(Path source, Path copy, boolean isTracked) throws IOException {
        if (!Files.isSymbolicLink(source) && !Files.isReadable(source)) {
            throw new InputException(
                    source.toString(), "the file cannot be read", "change its permissions, or add it to .gitignore");
        }
        Files.copy(source, copy, LinkOption.NOFOLLOW_LINKS);
        // Keep the time. If all copies had the same time, make would not rebuild an outdated file.
        if (!Files.isSymbolicLink(copy)) {
            Files.setLastModifiedTime(
                    copy, !isTracked && isCompiled(copy) ? OUTDATED : Files.getLastModifiedTime(source));
        }
    }

    private static boolean isCompiled(Path file) {
        return FileNames.name(file).matches(".*\\.(a|class|jar)") || DetectedLanguage.isBinary(file);
    }
}
