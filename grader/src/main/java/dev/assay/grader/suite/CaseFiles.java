package dev.assay.grader.suite;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Detects files that should hold a case's data but do not, such as broken links. */
public final class CaseFiles {
    private CaseFiles() {}

    /** An error about the file, which is called {@code name}; empty if it holds data. */
    public static Optional<Finding> fault(Path file, String name) throws IOException {
        if (!Files.exists(file)) {
            return Optional.of(dangling(name));
        }
        if (!Files.isRegularFile(file)) {
            return Optional.of(special(name));
        }
        return isPointer(file, Files.size(file)) ? Optional.of(pointer(name)) : Optional.empty();
    }

    /** A Git LFS pointer has an almost fixed length, so files of other sizes need not be read. */
    public static boolean isPointer(Path file, long size) {
        try {
            return size >= 125
                    && size <= 145
                    && new String(ByteSource.of(file).head(48), StandardCharsets.ISO_8859_1)
                            .contains("version https://git-lfs");
        } catch (IOException e) {
            return false; // Whoever reads it will say why it cannot be read.
        }
    }

    public static Finding dangling(String name) {
        return Finding.error(
                FindingCode.DANGLING_LINK,
                null,
                name,
                "this symbolic link leads nowhere, or forms a loop",
                "restore its target, or remove the case");
    }

    public static Finding special(String name) {
        return Finding.error(
                FindingCode.NOT_A_FILE,
                null,
                name,
                "this is a pipe, socket or device",
                "replace it with a regular file");
    }

    public static Finding pointer(String name) {
        return Finding.error(
                FindingCode.LFS_POINTER, null, name, "this is a Git LFS pointer, not the data", "run git lfs pull");
    }

    public static Finding missingAnswer(String input) {
        return Finding.error(
                FindingCode.MISSING_ANSWER,
                null,
                input,
                "this input has no answer, so it is not run",
                "add its answer, or remove it");
    }

    public static Finding orphanAnswer(String answer) {
        return Finding.error(
                FindingCode.ORPHAN_ANSWER, null, answer, "this answer has no input", "add its input, or remove it");
    }
}
