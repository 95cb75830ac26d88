package dev.assay.grader.support.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.Text;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Converts between paths and text as UTF-8, whatever the locale.
 *
 * <p>The JVM converts with the locale's charset, so under {@code LC_ALL=C} it loses every byte past ASCII. A file URI
 * carries the bytes themselves in both directions.
 */
public final class FileNames {
    private FileNames() {}

    /** The last element of a path. A byte that is not UTF-8 is written as {@code \xNN}, so names stay distinct. */
    public static String name(Path path) {
        Path last = path.getFileName();
        String name = last == null ? "" : last.toString();
        if (isPlain(name) || File.separatorChar != '/') {
            return name;
        }
        byte[] bytes = bytes(path);
        int from = bytes.length;
        while (from > 0 && bytes[from - 1] != '/') {
            from--;
        }
        return Text.decode(bytes, from, bytes.length);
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
        if (isPlain(text) || File.separatorChar != '/' || text.indexOf('\0') >= 0) {
            return Path.of(text);
        }
        Path path = Path.of(text.startsWith("/") ? "/" : "");
        for (String element : text.split("/", -1)) {
            path = isPlain(element) ? path.resolve(element) : path.resolve(element(element));
        }
        return path;
    }

    /** The bytes that the system knows an absolute path by. */
    public static byte[] bytes(Path path) {
        String text = path.toString();
        if (isPlain(text)) {
            return text.getBytes(UTF_8);
        }
        String uri = path.toUri().getRawPath();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int end = uri.endsWith("/") ? uri.length() - 1 : uri.length();
        for (int i = 0; i < end; i += uri.charAt(i) == '%' ? 3 : 1) {
            out.write(uri.charAt(i) == '%' ? HexFormat.fromHexDigits(uri, i + 1, i + 3) : uri.charAt(i));
        }
        return out.toByteArray();
    }

    private static Path element(String name) {
        String escaped = HexFormat.of().withPrefix("%").formatHex(name.getBytes(UTF_8));
        return Path.of(URI.create("file:///" + escaped)).getName(0);
    }

    /** Whether every locale encodes the text in the same way. A {@code ?} does not count: it may stand for a lost byte. */
    public static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80 || text.charAt(i) == '?') {
                return false;
            }
        }
        return true;
    }
}
