package dev.assay.grader.suite.discovery;

import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file in a scanned tree, and what a {@link NamingRule} derived from its name. */
final class DataFile {
    /** The size of a link that leads nowhere. */
    static final long DANGLING = -1;
    /** The size of a pipe, socket or device. */
    static final long SPECIAL = -2;

    enum Role {
        INPUT,
        ANSWER,
        /** Its name gives no role. It becomes the input of an answer that has no other input. */
        BARE
    }

    /** How much its name looks like that of a case's file. This matters only if it has no partner. */
    enum Likeness {
        CLEAR,
        POSSIBLE,
        FAINT
    }

    final Folder folder;
    final Path path;
    final String name;
    final long size;

    Role role = Role.BARE;
    Likeness likeness = Likeness.CLEAR;
    /** If an input has several answers, the one with the lowest rank is used. */
    int rank;
    /** The part of the name that gave the role; empty if a folder gave it. */
    int markStart;

    int markEnd;
    /** Whether it is the input or the answer of a case. */
    boolean isPaired;

    /** The next file with the same key. */
    @Nullable
    DataFile next;

    DataFile(Folder folder, Path path, String name, long size) {
        this.folder = folder;
        this.path = path;
        this.name = name;
        this.size = size;
    }

    String relative() {
        return folder.prefix + name;
    }

    boolean isMarkedByExtension() {
        return markStart > 0 && name.charAt(markStart - 1) == '.';
    }

    /** Its first bytes, as one character per byte; empty if it cannot be read. */
    String head(int bytes) {
        try {
            return size <= 0 ? "" : new String(ByteSource.of(path).head(bytes), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
