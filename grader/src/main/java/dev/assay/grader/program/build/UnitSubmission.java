package dev.assay.grader.program.build;

import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the files of a submission that unit tests run against. Nothing of it may configure or replace the tests. */
final class UnitSubmission {
    private static final int MAX_SCANNED = 1 << 20;
    private static final Pattern LEFT_OUT = Pattern.compile("(?s)(.*/)?(conftest\\.py|pytest\\.ini|module-info\\.java"
            + "|junit-platform\\.properties|META-INF/.*|[^/]*\\.(class|jar|pyc|so))|(target|build|out)/.*");
    private static final Pattern USES_TEST_LIBRARY =
            Pattern.compile("\\b(org\\s*\\.\\s*(junit|assertj|hamcrest|opentest4j)|junit\\s*\\.\\s*framework)\\b");

    private static final Pattern DECLARES_TYPE =
            Pattern.compile("\\b(?:(?:class|interface|enum|record)\\s+|import\\s+javax?\\.[\\w.]*\\.)(\\w+)");

    private UnitSubmission() {}

    /** By their places beside the tests. */
    static SortedMap<String, Path> filesOf(SourceFiles submitted, UnitTests tests) throws IOException {
        SortedMap<String, Path> files = new TreeMap<>();
        for (String place : submitted.places()) {
            boolean isTest = UnitTests.isPythonTest(place)
                    || (place.endsWith(".java") && isTeachers(place, submitted.file(place), tests));
            if (!isTest && !LEFT_OUT.matcher(place).matches()) {
                files.put(place, submitted.file(place));
            }
        }
        files = unwrapped(files, tests);
        files.keySet()
                .removeIf(place ->
                        place.matches("(?s)(src/)?tests?/.*") || tests.files().containsKey(place));
        String module = tests.module();
        if (module != null
                && files.size() == 1
                && files.firstKey().endsWith(".py")
                && !tests.words().contains(UnitTests.stem(files.firstKey()))) {
            return new TreeMap<>(Map.of(module, files.get(files.firstKey())));
        }
        return files;
    }

    /**
     * The place of a submitted file that would replace different data which the tests name; null if there is none. It may
     * be the student's work, or an altered copy of the expected results, so neither file can be trusted to give the mark.
     */
    static @Nullable String disputed(SortedMap<String, Path> own, UnitTests tests) throws IOException {
        for (Map.Entry<String, Path> data : tests.data().entrySet()) {
            Path copy = own.get(data.getKey());
            if (copy != null && isNamed(data.getKey(), tests) && Files.mismatch(copy, data.getValue()) >= 0) {
                return data.getKey();
            }
        }
        return null;
    }

    /**
     * The place of a source of the suite that a submission uses and lacks; null if there is none. It may be code that
     * students are given, or the solution, so no mark can rest on it or on its absence.
     */
    static @Nullable String borrowed(SortedMap<String, Path> own, UnitTests tests) throws IOException {
        Set<String> stems = own.keySet().stream().map(UnitTests::stem).collect(Collectors.toSet());
        List<String> lacking = tests.starter().stream()
                .filter(place -> !stems.contains(UnitTests.stem(place)))
                .toList();
        Set<String> used = new HashSet<>();
        Set<String> declared = new HashSet<>();
        for (Map.Entry<String, Path> file : own.entrySet()) {
            if (!lacking.isEmpty() && tests.framework().isSource(file.getKey())) {
                String code = CodeScanner.scan(
                                CleanText.head(file.getValue(), MAX_SCANNED),
                                CodeScanner.Style.of(tests.framework().language()))
                        .code();
                if (tests.framework() == UnitTests.Framework.JUNIT) {
                    used.addAll(CodeScanner.tokens(code));
                    DECLARES_TYPE.matcher(code).results().forEach(type -> declared.add(type.group(1)));
                } else {
                    CodeScanner.pythonImports(code).forEach(line -> used.addAll(CodeScanner.tokens(line.module())));
                    lacking.stream()
                            .filter(place -> isImportedFromPackage(place, code))
                            .forEach(place -> used.add(UnitTests.stem(place)));
                }
            }
        }
        used.removeAll(declared);
        // A submission of which the tests use nothing has not done the task, whatever it borrows of the code under
        // test.
        boolean isUsed = Stream.concat(stems.stream(), declared.stream())
                .filter(name -> !name.equals("main")) // Tests have this word from unittest.main().
                .anyMatch(tests.words()::contains);
        return lacking.stream()
                .filter(place -> isUsed || !isUnderTest(place, tests))
                .filter(place -> used.contains(UnitTests.stem(place)))
                .findFirst()
                .orElse(null);
    }

    /** Whether a file of tests is named after this source. */
    private static boolean isUnderTest(String place, UnitTests tests) {
        String name = Pattern.quote(UnitTests.stem(place));
        return tests.testFiles().stream()
                .map(UnitTests::stem)
                .anyMatch(test -> test.matches("[Tt]est_?" + name + "|" + name + "(_test|Tests?)"));
    }

    /** Whether Python code has {@code from shapes import point} for {@code shapes/point.py}. */
    private static boolean isImportedFromPackage(String place, String code) {
        String[] path = place.split("/", -1);
        return path.length > 1
                && Pattern.compile("\\bfrom +(\\.+|[\\w.]*\\b" + Pattern.quote(path[path.length - 2])
                                + ") +import *(\\([^)]*|.*)\\b" + Pattern.quote(UnitTests.stem(place)) + "\\b")
                        .matcher(code)
                        .find();
    }

    /** Whether a string in the teacher's sources has the name of this file, or of a folder above it. */
    private static boolean isNamed(String place, UnitTests tests) throws IOException {
        Pattern name = Pattern.compile(
                Stream.of(place.split("/")).map(Pattern::quote).collect(Collectors.joining("|", "[\"'/](", ")[\"'/]")));
        for (Map.Entry<String, Path> file : tests.files().entrySet()) {
            if (tests.framework().isSource(file.getKey())
                    && name.matcher(CleanText.head(file.getValue(), MAX_SCANNED))
                            .find()) {
                return true;
            }
        }
        return false;
    }

    /** Whether a Java source is a test, or has the name of one of the teacher's. A class that the tests use is no test. */
    private static boolean isTeachers(String place, Path file, UnitTests tests) throws IOException {
        String name = place.substring(place.lastIndexOf('/') + 1);
        boolean isUnderTest = tests.words().contains(UnitTests.stem(place)) && !name.equals("Test.java");
        return tests.files().keySet().stream().anyMatch(other -> ("/" + other).endsWith("/" + name))
                || (!isUnderTest
                        && USES_TEST_LIBRARY
                                .matcher(CodeScanner.scan(CleanText.head(file, MAX_SCANNED), CodeScanner.Style.SLASHES)
                                        .code())
                                .find());
    }

    /** Takes off the folders that hold all sources, as a zip has, unless the tests name them. */
    private static SortedMap<String, Path> unwrapped(SortedMap<String, Path> files, UnitTests tests) {
        var tops = files.keySet().stream()
                .filter(tests.framework()::isSource)
                .map(place -> place.substring(0, place.indexOf('/') + 1))
                .distinct()
                .toList();
        String top = tops.size() == 1 ? tops.get(0) : "";
        if (top.isEmpty() || top.equals("src/") || tests.words().contains(top.replace("/", ""))) {
            return files;
        }
        SortedMap<String, Path> inner = new TreeMap<>();
        files.forEach((place, file) -> inner.put(place.startsWith(top) ? place.substring(top.length()) : place, file));
        return unwrapped(inner, tests);
    }
}
