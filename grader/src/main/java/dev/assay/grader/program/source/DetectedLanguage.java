package dev.assay.grader.program.source;

import dev.assay.grader.program.language.Language;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The language, the sources and the entry point that were detected among a program's files.
 *
 * @param language null for an executable
 * @param sources the relative paths of the files to build
 * @param main the relative path of the file that it starts from
 * @param mainClass the Java class to start; null to leave that to the build
 */
@Buildable
public record DetectedLanguage(
        @Nullable Language language,
        List<String> sources,
        String main,
        ProjectLayout layout,
        @Nullable String mainClass)
        implements DetectedLanguageBuilder.With {

    DetectedLanguage startingFrom(@Nullable String javaClass) {
        return withMainClass(javaClass);
    }

    /** Whether the system can start the file by itself. */
    public static boolean isProgram(Path file) {
        return isBinary(file) || startsWith(file, "#!");
    }

    /** ELF, or Mach-O for one processor or several. */
    public static boolean isBinary(Path file) {
        return startsWith(file, "\177ELF")
                || startsWith(file, "\317\372\355\376")
                || startsWith(file, "\312\376\272\276\0\0\0\2");
    }

    private static boolean startsWith(Path file, String magic) {
        try {
            return new String(ByteSource.of(file).head(magic.length()), StandardCharsets.ISO_8859_1).equals(magic);
        } catch (IOException e) {
            return false;
        }
    }

    /** The relative paths of the files that are text to a compiler or an interpreter. */
    public List<String> texts() {
        if (language != null && language.id().equals("jar")) {
            return List.of();
        }
        List<String> texts = new ArrayList<>(sources);
        texts.addAll(layout.headers());
        return texts;
    }
}
