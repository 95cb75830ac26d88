package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Warns about files among a plain suite's cases that look like settings and are not read. One warning covers a kind. */
final class UnreadSettings {
    private static final String ARGUMENTS =
            "put a case's arguments in NAME.args, and the files that they name in NAME.files/";
    private static final String PER_CASE = "set points and limits under per-case in " + SuiteFile.NAME;

    /** The fix for each word that names a setting: as the extension of a case's file, or as a file's own name. */
    private static final Map<String, String> FIXES = new HashMap<>();

    /** Extensions that only say how a file is written. */
    private static final Set<String> FORMATS =
            Set.of("txt", "yaml", "yml", "json", "toml", "csv", "ini", "cfg", "conf");

    static {
        define("run cmd command args arg argv arguments params flags opts options", ARGUMENTS);
        define("rc exit exitcode code status ret retval", "put a case's exit code in NAME.rc");
        define("err stderr", "standard error is never compared; remove the file");
        define("env pre post", "put what a case needs in NAME.args or NAME.files/");
        define("points pts score scores weight weights timeout timelimit tl limit limits", PER_CASE);
        define("test_group testdata config settings rubric", PER_CASE);
    }

    private final Map<String, Set<String>> pathsByKind = new TreeMap<>();

    private static void define(String words, String fix) {
        for (String word : words.split(" ", -1)) {
            FIXES.put(word, fix);
        }
    }

    /** Whether the name alone makes a file worth a closer look. */
    static boolean isSuspect(String name) {
        String extension = extension(name);
        return FIXES.containsKey(extension)
                || (FORMATS.contains(extension) && (!extension.equals("txt") || FIXES.containsKey(stem(name))));
    }

    private static String extension(String name) {
        return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    private static String stem(String name) {
        return FileNames.stem(name).toLowerCase(Locale.ROOT);
    }

    /** Takes a file that no case has read. It counts if it is named after a case, or after a setting. */
    void add(String path, DataFile file, Set<String> caseStems) {
        String extension = extension(file.name);
        String kind = null;
        if (CaseSettingFiles.isRead(file.name)) {
            kind = "";
        } else if (FIXES.containsKey(stem(file.name)) && (FORMATS.contains(extension) || file.name.indexOf('.') < 0)) {
            kind = stem(file.name);
        } else if (caseStems.contains(file.folder.prefix + FileNames.stem(file.name))) {
            kind = extension;
        }
        if (kind != null) {
            pathsByKind
                    .computeIfAbsent(kind, unused -> new TreeSet<>(NaturalOrder.INSTANCE))
                    .add(path);
        }
    }

    List<Finding> warnings() {
        List<Finding> warnings = new ArrayList<>();
        for (Map.Entry<String, Set<String>> kind : pathsByKind.entrySet()) {
            Set<String> paths = kind.getValue();
            boolean lacksCase = kind.getKey().isEmpty();
            warnings.add(Finding.warning(
                    FindingCode.SETTINGS_NOT_READ,
                    null,
                    paths.iterator().next(),
                    (lacksCase
                                    ? "this belongs to no case, and is not read"
                                    : "this file looks like a setting, but is not read")
                            + (paths.size() == 1 ? "" : " (" + paths.size() + " files: " + Text.some(paths, 3) + ")"),
                    lacksCase
                            ? "name it after a case that runs, or remove it"
                            : FIXES.getOrDefault(kind.getKey(), PER_CASE)));
        }
        return warnings;
    }
}
