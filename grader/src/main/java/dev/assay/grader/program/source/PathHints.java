package dev.assay.grader.program.source;

import dev.assay.grader.support.files.FileNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a file's relative path in a program says about it. A folder is empty, or ends in {@code /}. */
public final class PathHints {
    private static final Pattern BETWEEN_WORDS =
            Pattern.compile("[^\\p{L}\\p{N}]++|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})");
    private static final Set<String> MAIN_NAMES = Set.of("main", "__main__", "index");
    private static final Set<String> LIKELY_NAMES = Set.of("solution", "solve", "sol", "app", "program", "cli", "run");
    private static final Set<String> OLD_WORDS = Set.of(
            "old",
            "older",
            "backup",
            "backups",
            "bak",
            "copy",
            "kopie",
            "copia",
            "copie",
            "orig",
            "original",
            "draft",
            "drafts",
            "previous",
            "prev",
            "archive",
            "unused",
            "broken",
            "deprecated",
            "starter",
            "skeleton",
            "scratch",
            "tmp",
            "temp",
            "wip",
            "trash",
            "example",
            "examples",
            "sample",
            "samples",
            "template");
    private static final Set<String> TEST_WORDS = Set.of("test", "tests", "spec", "testing", "tester", "unittest");
    private static final Set<String> TOOL_WORDS = Set.of(
            "gen",
            "generate",
            "generator",
            "plot",
            "bench",
            "benchmark",
            "benches",
            "tools",
            "scripts",
            "demo",
            "brute",
            "stress",
            "check",
            "checker",
            "debug");
    private static final Set<String> BUILD_FILES = Set.of(
            "setup.py",
            "conftest.py",
            "noxfile.py",
            "build.rs",
            "gradlew",
            "mvnw",
            "configure",
            "gulpfile.js",
            "MavenWrapperDownloader.java");
    private static final Set<String> OUTPUT_FOLDERS = Set.of(
            "doc",
            "docs",
            "javadoc",
            "apidocs",
            "html",
            "htmlcov",
            "coverage",
            "_build",
            "build",
            "dist",
            "out",
            "target",
            "node_modules",
            "gradle",
            "nbproject");

    private PathHints() {}

    public static String fileName(String place) {
        return place.substring(place.lastIndexOf('/') + 1);
    }

    public static String stem(String place) {
        return FileNames.stem(fileName(place));
    }

    public static String folder(String place) {
        return place.substring(0, place.lastIndexOf('/') + 1);
    }

    /** The folders that hold a file, from its own up to the top. */
    public static List<String> folders(String place) {
        List<String> folders = new ArrayList<>();
        for (int end = place.lastIndexOf('/'); end >= 0; end = place.lastIndexOf('/', end - 1)) {
            folders.add(place.substring(0, end + 1));
        }
        folders.add("");
        return folders;
    }

    /** The names of the folders that hold a file, from the top down. */
    public static List<String> folderNames(String place) {
        return place.indexOf('/') < 0 ? List.of() : List.of(folder(place).split("/"));
    }

    /** The deepest folder that holds both. */
    static String sharedFolder(String one, String other) {
        int same = 0;
        while (same < one.length() && same < other.length() && one.charAt(same) == other.charAt(same)) {
            same++;
        }
        return folder(one.substring(0, same));
    }

    /** In lower case: {@code oldMain_2} has old, main and 2. */
    public static List<String> words(String name) {
        List<String> words = new ArrayList<>();
        for (String word : BETWEEN_WORDS.split(name)) {
            if (!word.isEmpty()) {
                words.add(word.toLowerCase(Locale.ROOT));
            }
        }
        return words;
    }

    /** Letter case and separators do not count, so {@code DotsAndBoxes} equals {@code dots-and-boxes}. */
    public static String plain(String name) {
        return String.join("", words(name));
    }

    /** Whether some words in a row of a name spell a {@link #plain} one, as {@code ben_sum (1)} does {@code sum}. */
    static boolean mentions(String name, String plain) {
        return !plain.isEmpty() && phrases(name).contains(plain);
    }

    /** Each run of up to six words of a name, joined. */
    public static List<String> phrases(String name) {
        List<String> words = words(name);
        List<String> phrases = new ArrayList<>();
        for (int from = 0; from < words.size(); from++) {
            for (int to = from + 1; to <= Math.min(words.size(), from + 6); to++) {
                phrases.add(String.join("", words.subList(from, to)));
            }
        }
        return phrases;
    }

    /** Whether {@code name} is the end of a file's path, with or without the extension, or a Java class's full name. */
    public static boolean isCalled(String place, String name) {
        String path = "/" + place.toLowerCase(Locale.ROOT);
        String end = "/" + name.toLowerCase(Locale.ROOT);
        return path.endsWith(end) || (PathHints.folder(path) + stem(path)).endsWith(end.replace('.', '/'));
    }

    static boolean isMainName(String place) {
        return MAIN_NAMES.contains(stem(place).toLowerCase(Locale.ROOT));
    }

    static boolean isLikelyName(String place) {
        return LIKELY_NAMES.contains(stem(place).toLowerCase(Locale.ROOT));
    }

    static boolean isOldCopy(String path) {
        return !Collections.disjoint(words(path), OLD_WORDS);
    }

    static boolean isTest(String path) {
        return !Collections.disjoint(words(path), TEST_WORDS);
    }

    static boolean isTool(String path) {
        return !Collections.disjoint(words(path), TOOL_WORDS);
    }

    /** Whether it belongs to a build tool, or lies where such tools write. A package below {@code src} may have any name. */
    static boolean isGenerated(String place) {
        String name = fileName(place);
        List<String> folders = folderNames(place);
        int sources = folders.indexOf("src");
        return BUILD_FILES.contains(name)
                || name.contains(".config.")
                || name.endsWith(".min.js")
                || !Collections.disjoint(sources < 0 ? folders : folders.subList(0, sources), OUTPUT_FOLDERS);
    }
}
