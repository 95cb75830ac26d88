package dev.assay.grader.suite.discovery;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A directory in a scanned tree, with what later steps find out about it. */
final class Folder {
    final @Nullable Folder parent;
    final Path path;
    final String name;
    /** The path from the top of the tree, ending in a slash; empty for the top. */
    final String prefix;

    final List<Folder> children = new ArrayList<>(0);

    /** Whether one of its entries shows that a suite starts here. Below the top, such a folder is left for its own scan. */
    boolean isRoot;
    /** The cases, whole or broken, whose files are here or in this folder's input and answer folders. */
    int cases;
    /** Whether the last such case is named like the files of a directory that is one case. */
    boolean hasPlainCase;
    /** The root of the suite that it belongs to. */
    @Nullable
    Folder suite;

    Folder(@Nullable Folder parent, Path path, String name) {
        this.parent = parent;
        this.path = path;
        this.name = name;
        this.prefix = parent == null ? "" : parent.prefix + name + "/";
    }

    /** The path from the top of the tree. */
    String relative() {
        return prefix.isEmpty() ? "" : prefix.substring(0, prefix.length() - 1);
    }

    /** The deepest folder that is or holds both. */
    Folder sharedWith(Folder other) {
        Folder shared = this;
        while (shared.parent != null && !other.prefix.startsWith(shared.prefix)) {
            shared = shared.parent;
        }
        return shared;
    }
}
