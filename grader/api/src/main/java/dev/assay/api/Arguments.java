package dev.assay.api;

import dev.assay.grader.support.Text;
import java.nio.file.FileSystems;
import java.nio.file.Path;

/** Refuses the values that Java can hold, but that cannot be passed to a program. */
final class Arguments {
    private Arguments() {}

    /** @throws AssayException if the path belongs to a zip's or another virtual file system */
    static Path onDisk(Path path) {
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            throw new AssayException(
                    Text.quote(path.toString()) + " is in "
                            + Text.quote(path.getFileSystem().toString())
                            + ", and not in the default file system\n  fix: give a path on disk; a zip can be given as a whole");
        }
        return path;
    }

    /** @throws AssayException if the text holds a NUL */
    static String withoutNul(String text) {
        if (text.indexOf('\0') >= 0) {
            throw new AssayException(Text.quote(text) + " holds a NUL character\n  fix: remove it");
        }
        return text;
    }
}
