package dev.assay.grader.suite.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reports files among a plain suite's cases that look like settings and are not read. One finding covers a kind. */
final class UnreadSettings {
    private static final String ARGUMENTS =
            "put a case's command in NAME.run, or its arguments in NAME.args and their files in NAME.files/";
    private static final String PER_CASE = "set points and limits under per-case in " + SuiteFile.NAME;

    /** The fix for each word that names a setting: as the extension of a case's file, or as a file's own name. */
    private static final Map<String, String> FIXES = new HashMap<>();

    /** Extensions that only say how a file is written. */
    private static final Set<String> FORMATS =
            Set.of("txt", "yaml", "yml", "json", "toml", "csv", "ini", "cfg", "conf");

    static {
        define("run cmd command args arg argv arguments params flags opts options", ARGUMENTS);
        define("rc exit exitcode code status ret retval", "put a case's exit code in NAME.rc");
        define("err stderr", "put a case's expected standard error in NAME.err");
        define("env pre post", "put what a case needs in NAME.args or NAME.files/");
        define("points pts score scores weight weights timeout timelimit tl limit limits", PER_CASE);
        define("test_group testdata config settings rubric", PER_CASE);
    }

    /** Names of settings for a whole folder. The other words also name scripts, reports and logs. */
    private static final Set<String> CLEAR_NAMES =
            Set.of("args", "argv", "arguments", "points", "weights", "timeout", "timelimit", "limits");

    /** A key that sets how cases are judged, in YAML, JSON, TOML or INI. */
    private static final String JUDGING_KEY =
            "(?i)(time|memory|limit|checker|validat|toleran|points|score|weight|args)\\w{0,20}\"?[ \\t]{0,20}[:=]";

    private static final int PEEKED_BYTES = 8192;

    private static final Set<String> PACKAGE_FILES = Set.of("problem.yaml", "problem.yml", "domjudge-problem.ini");

    private static final List<String> PACKAGE_RULES = List.of(
            "output_validator",
            "output_validators",
            ".timelimit",
            "domjudge-problem.ini",
            "data/testdata.yaml",
            "data/test_group.yaml");

    /** Enough for a folder such as {@code tests/secret/group1}. */
    private static final int MAX_LEVELS_UP = 3;

    private final Map<String, Set<String>> pathsByKind = new TreeMap<>();

    /** The kinds that would change a verdict or a score if they were read. */
    private final Set<String> errors = new HashSet<>();

    /** Where a file lies. */
    enum Place {
        /** In a folder below the root that holds just one case. */
        CASE_FOLDER,
        /** In any other folder that has cases in it or below it. */
        AMONG_CASES,
        /** In a folder without cases, such as a checker's. */
        ELSEWHERE
    }

    private static void define(String words, String fix) {
        for (String word : words.split(" ", -1)) {
            FIXES.put(word, fix);
        }
    }

    /** Whether the name alone makes a file worth a closer look. */
    static boolean isSuspect(String name) {
        String extension = extension(name);
        return FIXES.containsKey(extension)
                || isRunScript(name)
                || (FORMATS.contains(extension) && (!extension.equals("txt") || FIXES.containsKey(stem(name))));
    }

    private static boolean isRunScript(String name) {
        return (name.endsWith(".sh") || name.endsWith(".bat"))
                && (stem(name).equals("test") || ARGUMENTS.equals(FIXES.get(stem(name))));
    }

    /** Whether the start of a file has a key for limits, checkers or points. */
    private static boolean setsJudging(DataFile file) {
        return setsJudging(file.head(PEEKED_BYTES));
    }

    private static boolean setsJudging(String text) {
        return Pattern.compile(JUDGING_KEY).matcher(text).find();
    }

    /** The errors about a package's settings at the top of a tree that is read as plain suites. */
    static List<Finding> ofPackage(DirectoryScan tree) {
        List<Finding> findings = new ArrayList<>();
        for (DataFile file : tree.files) {
            if (file.folder.equals(tree.top) && PACKAGE_FILES.contains(file.name) && setsJudging(file)) {
                findings.add(Finding.error(
                        FindingCode.SETTINGS_NOT_READ,
                        null,
                        file.name,
                        "this folder is not laid out as a Kattis package, so this file is not read",
                        "give it a problem.yaml and cases in data/secret, or state the settings in " + SuiteFile.NAME));
            }
        }
        return findings;
    }

    /** The error about a given folder that lies inside a suite with settings, which would not apply to it. */
    static List<Finding> above(Path folder) throws IOException {
        String path = "";
        for (Path parent = folder.getParent();
                parent != null && path.length() < "../".length() * MAX_LEVELS_UP;
                parent = parent.getParent()) {
            path += "../";
            Path file = SuiteFile.in(parent);
            boolean isPackageData = folder.startsWith(parent.resolve("data")) && isPackageWithRules(parent);
            if (isPackageData || (Files.isRegularFile(file) && file.toFile().length() > 0)) {
                return List.of(Finding.error(
                        FindingCode.SETTINGS_NOT_READ,
                        null,
                        path + (isPackageData ? "problem.yaml" : FileNames.name(file)),
                        "the given folder lies inside this file's suite, and its settings are not read from there",
                        "give that suite's folder, and choose cases with --cases"));
            }
        }
        return List.of();
    }

    /** Whether a folder is a Kattis package that states limits or how outputs are judged. */
    private static boolean isPackageWithRules(Path folder) throws IOException {
        Path file = folder.resolve("problem.yaml");
        return Files.isRegularFile(file)
                && (setsJudging(new String(ByteSource.of(file).head(PEEKED_BYTES), UTF_8))
                        || PACKAGE_RULES.stream().map(folder::resolve).anyMatch(Files::exists));
    }

    private static String extension(String name) {
        return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    private static String stem(String name) {
        return FileNames.stem(name).toLowerCase(Locale.ROOT);
    }

    /**
     * Takes a file that no case has read. It counts if it is named after a case, or after a setting.
     */
    void add(String path, DataFile file, Set<String> caseStems, Place place) {
        String extension = extension(file.name);
        String kind = null;
        if (CaseSettingFiles.isRead(file.name)) {
            kind = "";
        } else if (isRunScript(file.name)) {
            kind = place == Place.CASE_FOLDER ? "run" : null;
        } else if (FIXES.containsKey(stem(file.name)) && (FORMATS.contains(extension) || file.name.indexOf('.') < 0)) {
            kind = stem(file.name);
        } else if (caseStems.contains(file.folder.prefix + FileNames.stem(file.name))) {
            kind = extension;
        }
        if (kind != null) {
            pathsByKind
                    .computeIfAbsent(kind, unused -> new TreeSet<>(NaturalOrder.INSTANCE))
                    .add(path);
            if (file.size != 0 && place != Place.ELSEWHERE && (isClear(kind, file, place) || setsJudging(file))) {
                errors.add(kind);
            }
        }
    }

    /** Whether the name alone shows that a file is a setting. */
    private static boolean isClear(String kind, DataFile file, Place place) {
        if (FORMATS.contains(kind)) {
            return false;
        }
        boolean belongsToCase =
                place == Place.CASE_FOLDER || file.name.toLowerCase(Locale.ROOT).endsWith("." + kind);
        return kind.isEmpty()
                || belongsToCase
                || CLEAR_NAMES.contains(kind)
                || (kind.startsWith("test") && file.name.endsWith("ml"));
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        for (Map.Entry<String, Set<String>> kind : pathsByKind.entrySet()) {
            Set<String> paths = kind.getValue();
            boolean lacksCase = kind.getKey().isEmpty();
            findings.add(new Finding(
                    errors.contains(kind.getKey()) ? Finding.Severity.ERROR : Finding.Severity.WARNING,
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
        return findings;
    }
}
