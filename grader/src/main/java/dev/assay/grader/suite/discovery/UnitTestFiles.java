package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.suite.UnitTests.Framework;
import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts a folder's files into unit tests, what supports them, and the code that students are to write. */
final class UnitTestFiles {
    /** The folder of a reference solution, as Gradescope's autograders have it. */
    static final String SOLUTION = "solution";

    private static final Pattern JUNIT_TEST = Pattern.compile(
            "@(org\\.junit[\\w.]*\\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory)\\b|extends\\s+TestCase\\b");
    private static final Pattern NEEDS_PYTEST =
            Pattern.compile("(?m)\\bpytest\\b|^(async )?def test|^class Test\\w*(\\((object)?\\))?:");
    private static final Pattern SUPPORT = Pattern.compile(
            "(?s)(.*/)?(conftest\\.py|pytest\\.ini|test[^/]*\\.py|[^/]*Test[^/]*\\.java)|libs?/.*\\.jar");
    private static final Pattern NEVER_GIVEN =
            Pattern.compile("(?is)(solution|target|build|out|bin|gradle|venv)/.*|assay\\.yaml|.*\\.(jar|class|pyc)");
    private static final Pattern ARCHIVE_OR_DOCUMENT = Pattern.compile("(?is).*\\.(zip|gz|tar|md|pdf|ipynb)");
    private static final Pattern FOUND_BY_UNITTEST = Pattern.compile("(?s)(.*/)?test[^/]*\\.py");
    private static final Pattern UNITTEST_TEST = Pattern.compile("(?s)TestCase\\b.*\\bdef test");
    private static final Pattern TESTS_A_TOOL = Pattern.compile("(?is).*(generator|checker|validator|interactor)[^/]*");
    private static final Pattern FIXTURE = Pattern.compile("(?s)(.*/)?(src/test|resources|fixtures)/.*");
    private static final Set<String> STARTS_PROGRAM =
            Set.of("subprocess", "pexpect", "popen", "system", "ProcessBuilder");

    /** Tests that import no other module may only check the suite's own files, and then pass with any submission. */
    private static final Pattern NO_SUBMISSION = Pattern.compile(
            "__future__|unittest|pytest|os|sys|io|re|glob|fnmatch|filecmp|pathlib|shutil|tempfile|json|csv|yaml|math"
                    + "|random|string|time|typing|collections|itertools|functools|hashlib");

    /** The sources of the reference solutions and the starter code, once the files are sorted. */
    final Map<String, Path> solutionSources = new TreeMap<>();

    /** The places of what {@code include} names, likewise. */
    final Set<String> included = new HashSet<>();

    /** The sources that no submission gets, since they may be the solution. */
    final SortedMap<String, Path> starter = new TreeMap<>();

    final List<String> testFiles = new ArrayList<>();
    private final SortedMap<String, Path> all = new TreeMap<>();

    /** Null if the tree has no unit tests. */
    static @Nullable UnitTestFiles in(DirectoryScan tree) throws IOException {
        for (DataFile file : tree.files) {
            if (file.name.endsWith(".py") || file.name.endsWith(".java")) {
                UnitTestFiles files = new UnitTestFiles(tree);
                return files.testFiles.isEmpty() ? null : files;
            }
        }
        return null;
    }

    private UnitTestFiles(DirectoryScan tree) throws IOException {
        for (DataFile file : tree.files) {
            String place = file.relative();
            if (file.size >= 0 && mayBeGiven(place)) {
                all.put(place, file.path);
            }
        }
        for (Map.Entry<String, Path> file : all.entrySet()) {
            if (holdsTests(file.getKey(), file.getValue())) {
                testFiles.add(file.getKey());
            }
        }
    }

    /** An archive or a document may hold the tests or the solution, but in a folder of tests it is their data. */
    private static boolean mayBeGiven(String place) {
        return place.matches("libs?/.*\\.jar")
                || (!NEVER_GIVEN.matcher(place).matches()
                        && (UnitTests.isInTestFolder(place)
                                || !ARCHIVE_OR_DOCUMENT.matcher(place).matches()));
    }

    private static boolean holdsTests(String place, Path file) throws IOException {
        Pattern test = place.endsWith(".java")
                ? JUNIT_TEST
                : FOUND_BY_UNITTEST.matcher(place).matches() ? UNITTEST_TEST : null;
        return UnitTests.isPythonTest(place)
                || (test != null
                        && Files.isReadable(file)
                        && test.matcher(code(file)).find());
    }

    /** The files that hold tests for submissions: not empty ones, nor those of a suite's own tools. */
    List<String> realTests() throws IOException {
        List<String> real = new ArrayList<>();
        for (String place : testFiles) {
            if (!TESTS_A_TOOL.matcher(place).matches()
                    && (place.endsWith(".java")
                            || code(requireNonNull(all.get(place))).contains("def test"))) {
                real.add(place);
            }
        }
        return real;
    }

    /**
     * Whether files that look like inputs and answers are all the tests' own data. In each folder, one must be named by
     * the tests, unless the folder is one for fixtures. Tests that start programs may be only a driver for such cases,
     * and those that load no submission only a check of them.
     */
    boolean owns(List<DataFile> inputs) throws IOException {
        Mentions mentions = new Mentions();
        for (Map.Entry<String, Path> file : all.entrySet()) {
            String place = file.getKey();
            boolean isSource = place.endsWith(".py") || place.endsWith(".java");
            if (isSource
                    && (testFiles.contains(place)
                            || UnitTests.isInTestFolder(place)
                            || place.endsWith("conftest.py"))) {
                mentions.add(place, Mentions.text(file.getValue()));
            }
        }
        boolean isDriver = !Collections.disjoint(mentions.words, STARTS_PROGRAM);
        boolean loadsSubmission = testFiles.stream().anyMatch(Framework.JUNIT::isSource)
                || !mentions.modules.stream().allMatch(NO_SUBMISSION.asMatchPredicate())
                || !Collections.disjoint(mentions.words, Set.of("exec", "__import__"));
        Set<Folder> folders = new HashSet<>();
        inputs.forEach(input -> folders.add(input.folder));
        for (DataFile input : inputs) {
            if (FIXTURE.matcher(input.relative()).matches()
                    || (loadsSubmission && !isDriver && mentions.reads(input.relative()))) {
                folders.remove(input.folder);
            }
        }
        return folders.isEmpty() && (inputs.isEmpty() || !realTests().isEmpty());
    }

    /** Adds the jars that the build file declares. */
    DeclaredLibraries addLibraries(Path root, Map<String, String> environment) throws IOException {
        DeclaredLibraries libraries = new DeclaredLibraries(root, all.keySet(), environment);
        all.putAll(libraries.jars);
        return libraries;
    }

    /**
     * A source outside the tests' folders is given to submissions only if a reference solution shows that it is not
     * theirs to write. Otherwise a submission that lacks a file could pass on the teacher's copy.
     */
    UnitTests sort(String where, List<Path> references, @Nullable Path include) throws IOException {
        Framework framework = framework(where);
        SortedMap<String, Path> solved = new TreeMap<>();
        for (Path reference : references) {
            solved.putAll(filesOf(reference));
        }
        SortedMap<String, Path> files = new TreeMap<>();
        SortedMap<String, Path> data = new TreeMap<>();
        SortedMap<String, Path> spare = new TreeMap<>();
        Set<String> solvedNames = new HashSet<>();
        solved.values().forEach(file -> solvedNames.add(FileNames.name(file)));
        // A reference that is one file may have any name, so it does not say what students write.
        boolean knowsTask = all.values().stream().anyMatch(file -> solvedNames.contains(FileNames.name(file)))
                || references.stream().anyMatch(Files::isDirectory);
        all.forEach((place, file) -> {
            boolean isSolved = solvedNames.contains(FileNames.name(file));
            if (testFiles.contains(place)
                    || (UnitTests.isInTestFolder(place) && !(isSolved && framework.isSource(place)))
                    || (SUPPORT.matcher(place).matches() && !isSolved && !place.startsWith("src/main/"))) {
                files.put(place, file);
            } else if (framework.isSource(place)) {
                (knowsTask && !isSolved ? spare : starter).put(place, file);
            } else if (!isSolved) {
                (knowsTask ? files : data).put(place, file);
            }
        });
        files.putAll(filesOf(include));
        included.addAll(filesOf(include).keySet());
        solutionSources.putAll(starter);
        solutionSources.putAll(solved);
        solutionSources.keySet().removeIf(Predicate.not(framework::isSource).or(testFiles::contains));
        addUsed(spare, files, wordsOf(solved, framework), framework);
        Set<String> words = wordsOf(files, framework);
        Digest digest = new Digest().add(framework.name());
        for (Map<String, Path> part : List.of(files, data)) {
            for (Map.Entry<String, Path> file : part.entrySet()) {
                digest.add(file.getKey()).addContent(file.getValue());
            }
        }
        return new UnitTests(
                framework,
                files,
                data,
                List.copyOf(testFiles),
                words,
                knowsTask ? List.of() : List.copyOf(starter.keySet()),
                module(solved, words),
                Map.of(),
                digest.hex(),
                false);
    }

    /** Moves the spare sources that are named, directly or through others. The rest may be further solutions. */
    private static void addUsed(
            Map<String, Path> spare, Map<String, Path> files, Set<String> words, Framework framework)
            throws IOException {
        words.add("__init__");
        for (Map<String, Path> added = files; !added.isEmpty(); ) {
            words.addAll(wordsOf(added, framework));
            added = new TreeMap<>(spare);
            added.keySet().removeIf(place -> !words.contains(UnitTests.stem(place)));
            files.putAll(added);
            spare.keySet().removeAll(added.keySet());
        }
    }

    private static Set<String> wordsOf(Map<String, Path> files, Framework framework) throws IOException {
        Set<String> words = new HashSet<>();
        for (Map.Entry<String, Path> file : files.entrySet()) {
            if (framework.isSource(file.getKey())) {
                Set<String> own = new HashSet<>(CodeScanner.tokens(code(file.getValue())));
                own.remove(UnitTests.stem(file.getKey()));
                words.addAll(own);
            }
        }
        return words;
    }

    /** The one module that the tests use, and that a solution, the starter code or a test's name stands for. */
    private @Nullable String module(Map<String, Path> solved, Set<String> words) {
        List<String> modules = Stream.of(solved.keySet(), starter.keySet(), testFiles)
                .flatMap(places -> places.stream())
                .filter(place -> place.endsWith(".py"))
                .map(place -> UnitTests.stem(place).replaceAll("^test_|_test$", ""))
                .filter(words::contains)
                .distinct()
                .toList();
        return modules.size() == 1 ? modules.get(0) + ".py" : null;
    }

    private Framework framework(String where) throws IOException {
        if (testFiles.stream().allMatch(Framework.JUNIT::isSource)) {
            return Framework.JUNIT;
        }
        if (testFiles.stream().anyMatch(Framework.JUNIT::isSource)) {
            throw new InputException(
                    where, "it holds unit tests in both Java and Python", "give each language a folder of its own");
        }
        for (Map.Entry<String, Path> file : all.entrySet()) {
            if (file.getValue().endsWith("conftest.py")
                    || (testFiles.contains(file.getKey()) && needsPytest(code(file.getValue())))) {
                return Framework.PYTEST;
            }
        }
        return Framework.UNITTEST;
    }

    private static boolean needsPytest(String code) {
        return NEEDS_PYTEST.matcher(code).find() || (code.contains("def test") && !code.contains("TestCase"));
    }

    private static Map<String, Path> filesOf(@Nullable Path path) throws IOException {
        if (path == null) {
            return Map.of();
        }
        if (!Files.isDirectory(path)) {
            return Files.exists(path) ? Map.of(FileNames.name(path), path) : Map.of();
        }
        Path real = path.toRealPath();
        Map<String, Path> files = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(real, DirectoryScan.MAX_DEPTH)) {
            tree.filter(Files::isRegularFile)
                    .forEach(file -> files.put(real.relativize(file).toString(), file));
        }
        return files;
    }

    private static String code(Path file) throws IOException {
        return Mentions.scan(file.toString(), Mentions.text(file)).code();
    }
}
