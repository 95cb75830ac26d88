package dev.assay.grader.support.files;

import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** The small text that stands for a file whose content Git LFS has not fetched. */
public final class LfsPointer {
    private LfsPointer() {}

    public static boolean isOne(Path file) {
        return isOne(file, file.toFile().length());
    }

    /** A pointer has an almost fixed length, so files of other sizes need not be read. */
    public static boolean isOne(Path file, long size) {
        try {
            return size >= 125
                    && size <= 145
                    && new String(ByteSource.of(file).head(48), StandardCharsets.ISO_8859_1)
                            .contains("version https://git-lfs");
        } catch (IOException e) {
            return false; // Whoever reads it will say why it cannot be read.
        }
    }
}
