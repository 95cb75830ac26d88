package dev.assay.grader.support;

import static java.nio.charset.StandardCharsets.UTF_8;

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
        String name = FileTrees.name(path);
        if (isPlain(name) || File.separatorChar != '/') {
            return name;
        }
        String uri = path.toUri().toASCIIString();
        int end = uri.endsWith("/") ? uri.length() - 1 : uri.length();
        byte[] bytes = new byte[end];
        int size = 0;
        for (int i = uri.lastIndexOf('/', end - 1) + 1; i < end; i++) {
            if (uri.charAt(i) == '%') {
                bytes[size++] = (byte) HexFormat.fromHexDigits(uri, i + 1, i + 3);
                i += 2;
            } else {
                bytes[size++] = (byte) uri.charAt(i);
            }
        }
        return Text.decode(bytes, 0, size);
    }

    /**
     * The path that a text spells.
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

    private static Path element(String name) {
        String escaped = HexFormat.of().withPrefix("%").formatHex(name.getBytes(UTF_8));
        return Path.of(URI.create("file:///" + escaped)).getName(0);
    }

    /** Whether every locale spells the text alike. A {@code ?} does not count: it may stand for a lost byte. */
    public static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80 || text.charAt(i) == '?') {
                return false;
            }
        }
        return true;
    }
}
