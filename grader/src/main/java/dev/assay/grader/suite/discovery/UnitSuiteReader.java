package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.UnitTestLister;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.UniqueNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes a suite of a folder of unit tests, with a case for each test. */
final class UnitSuiteReader {
    /** The folders that one project keeps its tests in. */
    private static final Pattern PART_OF_PROJECT =
            Pattern.compile("src|app|com|org|edu|.*tests?|hidden|secret|visible|public|samples?");

    private static final List<String> BUILD_FILES =
            List.of("pom.xml", "build.gradle", "build.gradle.kts", "pyproject.toml", "pytest.ini", "conftest.py");

    private static final Pattern PACKAGING = Pattern.compile("(MANIFEST|.*requirements.*)\\.in");
    private static final Pattern IN_SECRET_FOLDER = Pattern.compile("(?is)(.*/)?(hidden|secret)/.*");

    private UnitSuiteReader() {}

    /** The folders at the top that each hold an assignment of their own. Empty if the top is one assignment. */
    static List<Folder> assignments(DirectoryScan tree, UnitTestFiles files) {
        boolean isProject = tree.top.isRoot || Files.isDirectory(tree.top.path.resolve(UnitTestFiles.SOLUTION));
        boolean hasBuildFile = BUILD_FILES.stream().map(tree.top.path::resolve).anyMatch(Files::exists);
        Set<String> tops = new HashSet<>();
        for (String place : files.testFiles) {
            String top = place.split("/", 2)[0];
            if (top.equals(place)
                    || PART_OF_PROJECT.matcher(top).matches()
                    || isProject
                    || (hasBuildFile && !place.contains("/src/test/"))) {
                return List.of();
            }
            tops.add(top);
        }
        // One folder beside the jars is a package.
        boolean isPackage = tops.size() == 1 && Files.isDirectory(tree.top.path.resolve("lib"));
        return tree.top.children.stream()
                .filter(folder -> tops.contains(folder.name) && !isPackage)
                .toList();
    }

    /** The files that would make an ordinary suite of the tree, once it has been read as one. */
    static List<DataFile> inputs(DirectoryScan tree) {
        return tree.files.stream()
                .filter(file -> file.isPaired
                        || (file.name.endsWith(".in")
                                && !PACKAGING.matcher(file.name).matches()))
                .toList();
    }

    /** Whether no input lies outside the folders of several assignments. */
    static boolean liesIn(List<Folder> assignments, List<DataFile> inputs) {
        return assignments.isEmpty()
                || inputs.stream()
                        .allMatch(input -> assignments.stream()
                                .anyMatch(folder -> input.relative().startsWith(folder.prefix)));
    }

    /** Says that a tree was read as ordinary suites. */
    static List<Finding> notRun(UnitTestFiles files) throws IOException {
        List<String> tests = files.realTests();
        return tests.isEmpty()
                ? List.of()
                : List.of(
                        Finding.warning(
                                FindingCode.TESTS_NOT_RUN,
                                null,
                                null,
                                "only its inputs and answers are graded, and not the unit tests in "
                                        + Text.some(tests, 3),
                                "give the tests a folder of their own, and name that; if the inputs are the tests' data, move them into a folder named fixtures"));
    }

    static Suite read(
            SuiteLocation location, UnitTestFiles files, SuiteFile file, Settings settings, UnitTestLister lister)
            throws IOException {
        Path solution = location.root().resolve(UnitTestFiles.SOLUTION);
        List<ReferenceSolution> own = Files.isDirectory(solution)
                        && file.referenceSolutions().stream()
                                .noneMatch(listed -> listed.path().equals(solution))
                ? List.of(new ReferenceSolution(UnitTestFiles.SOLUTION, solution, List.of(), "accepted"))
                : List.of();
        List<ReferenceSolution> accepted = new ArrayList<>(own);
        accepted.addAll(ReferenceSolutionFinder.of(location, file.referenceSolutions(), new ArrayList<>()));
        accepted.removeIf(reference -> !reference.isAccepted());
        DeclaredLibraries libraries = UnitTests.Framework.JUNIT.isSource(files.testFiles.get(0))
                ? files.addLibraries(location.root(), lister.environment())
                : null;
        UnitTests tests = files.sort(
                location.shown(),
                accepted.stream().map(ReferenceSolution::path).toList(),
                settings.get(Setting.INCLUDE).orElse(null));
        List<Finding> findings =
                new ArrayList<>(libraries == null ? List.of() : libraries.check(location.shown(), tests.words()));
        Suite empty = location.without(List.of(), settings);
        List<UnitTestLister.Listed> listed = lister.list(empty.withReferenceSolutions(accepted), tests, files.starter);
        List<TestCase> cases = cases(listed);
        if (cases.isEmpty()) {
            throw new InputException(
                    location.shown(),
                    "no test is switched on in " + Text.some(tests.testFiles(), 4),
                    "add tests, or switch them on");
        }
        findings.addAll(disabled(listed, tests));
        Suite suite = empty.with(cases, own, findings);
        return cases.get(0).caseConfig().points() == null
                ? suite
                : suite.withConfig(suite.config().withScoring(Scoring.sumOfCases()));
    }

    /** As on Gradescope, a test without a weight among tests with one is worth nothing. */
    private static List<TestCase> cases(List<UnitTestLister.Listed> listed) {
        boolean scored = listed.stream().anyMatch(test -> test.weight() != null);
        Set<String> taken = new HashSet<>();
        List<TestCase> cases = new ArrayList<>();
        for (UnitTestLister.Listed test : listed) {
            if (!test.isDisabled()) {
                TestCase.CaseConfig config = TestCase.CaseConfig.NONE
                        .withUnitTest(test.test())
                        .withPoints(scored ? requireNonNullElse(test.weight(), 0.0) : null)
                        .withHidden(test.isHidden()
                                || IN_SECRET_FOLDER.matcher(test.test().file()).matches());
                cases.add(new TestCase(
                        UniqueNames.claim(test.name(), taken), TestCase.NO_INPUT, TestCase.NO_INPUT, config));
            }
        }
        return cases;
    }

    /** If most tests are off, a mark from the rest would say little. */
    private static List<Finding> disabled(List<UnitTestLister.Listed> listed, UnitTests tests) {
        List<String> names = listed.stream()
                .filter(UnitTestLister.Listed::isDisabled)
                .map(UnitTestLister.Listed::name)
                .toList();
        return names.isEmpty()
                ? List.of()
                : List.of(new Finding(
                        2 * names.size() > listed.size() ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                        FindingCode.TESTS_DISABLED,
                        null,
                        null,
                        "left out, since the suite switches them off: " + names.size() + " of "
                                + Text.count(listed.size(), "test") + " (" + Text.some(names, 3) + ")",
                        tests.framework() == UnitTests.Framework.JUNIT
                                ? "remove their @Disabled or @Ignore"
                                : "remove their marks for skipping or for an expected failure"));
    }
}
