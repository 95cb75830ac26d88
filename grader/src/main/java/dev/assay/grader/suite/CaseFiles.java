package dev.assay.grader.suite;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.files.LfsPointer;
import java.io.IOException;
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
        return LfsPointer.isOne(file, Files.size(file)) ? Optional.of(pointer(name)) : Optional.empty();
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
