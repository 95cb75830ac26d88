package dev.assay.grader.suite.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The words and the file names in some sources in Java or Python. It tells which files they may read. */
final class Mentions {
    private static final int MAX_SCANNED = 1 << 20;
    private static final int MAX_PATH = 255;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{[^{}]*}|%\\d*[sd]|[*?]+|\\[[^\\[\\]]*]");
    private static final Set<String> LISTS_FOLDER = Set.of(
            "listdir",
            "scandir",
            "iterdir",
            "glob",
            "iglob",
            "rglob",
            "walk",
            "copytree",
            "listFiles",
            "newDirectoryStream");

    final Set<String> words = new HashSet<>();

    /** The top-level modules that those in Python import. */
    final Set<String> modules = new HashSet<>();

    /** The parts of their strings between slashes. */
    private final Set<String> names = new HashSet<>();

    /** For each name that is put together, such as {@code case{n}.txt}, its start and its end. */
    private final List<String[]> patterns = new ArrayList<>();

    private boolean listsFolder;

    static String text(Path source) throws IOException {
        return new String(ByteSource.of(source).head(MAX_SCANNED), UTF_8);
    }

    static CodeScanner.Scanned scan(String place, String text) {
        return CodeScanner.scan(text, CodeScanner.Style.of(place.endsWith(".py") ? "python" : "java"));
    }

    void add(String place, String text) {
        CodeScanner.Scanned scanned = scan(place, text);
        words.addAll(CodeScanner.tokens(scanned.code()));
        if (place.endsWith(".py")) {
            CodeScanner.pythonImports(scanned.code())
                    .forEach(line -> modules.add(line.module().split("\\.", 2)[0]));
        }
        listsFolder |=
                !Collections.disjoint(words, LISTS_FOLDER) || scanned.code().contains("Files.list");
        for (String literal : scanned.literals()) {
            for (String name : literal.length() > MAX_PATH ? new String[0] : literal.split("[/\\\\]")) {
                if (names.add(name)) {
                    addPattern(name);
                }
            }
        }
    }

    private void addPattern(String name) {
        String[] parts = PLACEHOLDER.split(name, -1);
        String end = parts[parts.length - 1];
        if (parts.length > 1 && !(parts[0] + end).isEmpty()) {
            patterns.add(new String[] {parts[0], end});
        } else if (name.matches("[-_.][\\w.]+")) {
            patterns.add(new String[] {"", name});
        }
    }

    /** Whether a string is the name of a file or folder. */
    boolean has(String name) {
        return names.contains(name);
    }

    /** Whether they name the file, in whole or in part, or list a folder that they name and that holds it. */
    boolean mayRead(String place) {
        return has(place.replaceAll("(?s).*/|\\.[^./]*$", "")) || reads(place, "");
    }

    /** Likewise, but a part of a name counts only with the extension: the string "1" does not name {@code 1.in}. */
    boolean reads(String place) {
        return reads(place, ".");
    }

    private boolean reads(String place, String inEnd) {
        List<String> path = List.of(place.split("/"));
        String name = path.get(path.size() - 1);
        return has(name)
                || patterns.stream()
                        .anyMatch(ends -> name.startsWith(ends[0]) && name.endsWith(ends[1]) && ends[1].contains(inEnd))
                || (listsFolder && path.stream().anyMatch(this::has));
    }
}
