package dev.assay.grader.timing.git;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.LfsPointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Gives every copy the same view of the files in Git LFS, although a checkout may hold only pointers to them. */
final class LargeFiles {

    private LargeFiles() {}

    /**
     * Replaces the pointers in a copy of the working tree as git would in a copy of a commit.
     *
     * @param copy from {@link PrivateRepository#writingTo}, with its index filled
     */
    static void fillWorkingTree(Git copy) throws IOException {
        List<String> unedited = new ArrayList<>(pointers(copy));
        if (!unedited.isEmpty()) {
            unedited.removeAll(copy.run("diff-files", "--name-only", "-z").entries());
            checkOutAgain(copy, unedited);
        }
    }

    /**
     * Replaces each pointer whose file has its content in the user's checkout, even if git is set to leave pointers.
     *
     * @throws InputException if one stays a pointer
     */
    static void fillCommit(Git copy, Path checkout) throws IOException {
        List<String> wanted = new ArrayList<>();
        for (String entry : pointers(copy)) {
            Path original = checkout.resolve(Git.path(entry));
            if (Files.isRegularFile(original) && !isPointer(original)) {
                wanted.add(entry);
            }
        }
        checkOutAgain(
                copy.with("GIT_LFS_SKIP_SMUDGE", "")
                        .configured("filter.lfs.process=git-lfs filter-process")
                        .configured("lfs.fetchinclude=")
                        .configured("lfs.fetchexclude="),
                wanted);
        for (String entry : wanted) {
            if (isPointer(copy.directory().resolve(Git.path(entry)))) {
                throw new InputException(
                        Git.path(entry).toString(),
                        "an old version has only a Git LFS pointer for this file, and your checkout has its content",
                        "install git-lfs, and fetch the old content with git lfs fetch --all");
            }
        }
    }

    private static void checkOutAgain(Git copy, List<String> entries) throws IOException {
        for (String entry : entries) {
            Files.delete(copy.directory().resolve(Git.path(entry)));
        }
        copy.feed(entries, "checkout-index", "--index", "-z", "--stdin");
    }

    private static List<String> pointers(Git copy) throws IOException {
        List<String> pointers = new ArrayList<>();
        for (String entry :
                copy.run("ls-files", "-z", "--", ":(attr:filter=lfs)").entries()) {
            if (isPointer(copy.directory().resolve(Git.path(entry)))) {
                pointers.add(entry);
            }
        }
        return pointers;
    }

    private static boolean isPointer(Path file) {
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && LfsPointer.isOne(file);
    }
}
