package dev.assay.grader.support.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.Diagnostic;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Converts between paths and text. Java does so in the locale's encoding, which the launcher sets to UTF-8. */
public final class FileNames {
    /** What Java puts for a byte that it cannot decode. */
    private static final char LOST = '\uFFFD';

    private static final String ENCODING = System.getProperty("sun.jnu.encoding", "UTF-8");

    private FileNames() {}

    /** A name that Java cannot spell. It ends the command with exit code 2, and never counts against a program. */
    public static final class UnreadableNameException extends RuntimeException {
        private final transient Diagnostic diagnostic;

        private UnreadableNameException(String name, String problem, String fix) {
            super(name + ": " + problem + "; " + fix);
            diagnostic = new Diagnostic(name, problem, fix);
        }

        public Diagnostic diagnostic() {
            return diagnostic;
        }
    }

    /** The last element of a path. One that is not UTF-8 is written as in a URL, so that names stay distinct. */
    public static String name(Path path) {
        Path last = path.getFileName();
        String name = checked(last == null ? "" : last.toString());
        return name.indexOf(LOST) < 0 ? name : new File(path.toUri().getRawPath()).getName();
    }

    /** A name without its last extension. A dot at the start of the name begins no extension. */
    public static String stem(String name) {
        int dot = name.lastIndexOf('.');
        return dot <= 0 ? name : name.substring(0, dot);
    }

    /**
     * Converts a text to a path.
     *
     * @throws InvalidPathException if it holds a NUL
     */
    public static Path path(String text) {
        return Path.of(checked(text));
    }

    /** The bytes by which another process can open a path. */
    public static byte[] bytes(Path path) {
        String text = checked(path.toString());
        if (text.indexOf(LOST) >= 0 && !Path.of(text).equals(path)) {
            throw new UnreadableNameException(text, "this name is not UTF-8", "rename it, for example with convmv");
        }
        return text.getBytes(UTF_8);
    }

    /** The name, if this JVM's locale can spell it. */
    public static String checked(String name) {
        if (!ENCODING.equals("UTF-8") && !isAscii(name)) {
            throw new UnreadableNameException(
                    name,
                    "Java runs in a locale with the encoding " + ENCODING + ", and this name needs UTF-8",
                    "set LC_ALL=C.UTF-8, as the assay script does, or another UTF-8 locale that locale -a lists");
        }
        return name;
    }

    public static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
