package dev.assay.grader.timing.git;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Files of the user's checkout that every copy gets although git ignores them. They are copied and not linked, so that a
 * build cannot change the user's files, and so that {@code find} and {@code tar} see them.
 */
final class SharedPaths {
    private final Path root;
    private final List<Path> relatives = new ArrayList<>();

    /**
     * @param paths absolute
     * @throws InputException if one does not exist, or is not a part of the checkout
     */
    SharedPaths(Path root, List<Path> paths) {
        this.root = root;
        for (Path given : paths) {
            Path path = given.normalize();
            if (!Files.exists(path)) {
                throw new InputException("--share", path + " does not exist", "check the path");
            }
            if (!path.startsWith(root) && path.getParent() != null) {
                // The checkout may have been reached through a link.
                path = FileTrees.real(FileTrees.parent(path)).resolve(path.getFileName());
            }
            if (!path.startsWith(root) || path.equals(root) || path.startsWith(root.resolve(".git"))) {
                throw new InputException(
                        "--share",
                        path + " is not a file or folder inside the checkout",
                        "name only the data that git ignores; a command can reach data outside by its absolute path");
            }
            relatives.add(root.relativize(path));
        }
    }

    /** Adds the files that the copy lacks. It keeps its own, so sharing never makes two versions equal. */
    void addTo(Path copy, Interruption interruption) throws IOException {
        for (Path relative : relatives) {
            add(root, copy, relative, interruption);
        }
    }

    /** Goes down one name at a time, so that nothing is written through a link in the copy. */
    private static void add(Path from, Path to, Path relative, Interruption interruption) throws IOException {
        Path source = from.resolve(relative.getName(0));
        Path target = to.resolve(relative.getName(0));
        boolean exists = Files.exists(target, LinkOption.NOFOLLOW_LINKS);
        if (Files.isSymbolicLink(source) && !exists) {
            Files.createSymbolicLink(target, source.toRealPath());
        } else if (relative.getNameCount() == 1) {
            addTree(source, target, interruption);
        } else if (!exists || Files.isDirectory(target, LinkOption.NOFOLLOW_LINKS)) {
            add(source, Files.createDirectories(target), relative.subpath(1, relative.getNameCount()), interruption);
        }
    }

    private static void addTree(Path source, Path target, Interruption interruption) throws IOException {
        boolean exists = Files.exists(target, LinkOption.NOFOLLOW_LINKS);
        if (interruption.isRequested() || (exists && source.endsWith(".git"))) {
            return;
        }
        if (Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS)) {
            if (!exists || Files.isDirectory(target, LinkOption.NOFOLLOW_LINKS)) {
                Files.createDirectories(target);
                for (Path child : FileTrees.list(source)) {
                    addTree(child, target.resolve(child.getFileName()), interruption);
                }
            }
        } else if (!exists && (Files.isSymbolicLink(source) || Files.isRegularFile(source))) {
            Repository.copyFile(source, target, false);
        }
    }
}
