package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.scoring.AcceptedFindings;
import dev.assay.grader.suite.CaseSelection;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.UnitTestLister;
import dev.assay.grader.suite.UnlikelySettings;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Turns the paths on a command line into suites: in the order of the paths, and in natural order below each.
 *
 * <p>Findings that concern no single suite have a null suite, and are attached to the first suite.
 */
public final class SuiteFinder {
    private static final int MAX_FAULTS_SHOWN = 20;

    private final Path directory;
    private final Settings flags;
    private final UnitTestLister lister;
    private final List<Suite> suites = new ArrayList<>();
    private final List<Finding> looseFindings = new ArrayList<>();
    private final List<Diagnostic> faults = new ArrayList<>();

    private SuiteFinder(Path directory, Settings flags, UnitTestLister lister) {
        this.lister = lister;
        this.directory = directory;
        this.flags = flags;
    }

    /**
     * Finds suites to run. Each path has a case, but one suite among several may have only error findings.
     *
     * @param directory where relative paths start; messages and each suite's origin keep the paths as they were given
     * @param notSuites files and folders to skip, such as the solutions
     * @param newTempDirectory gives an empty directory for each zip; the caller deletes them
     * @throws InputException for a wrong path, a path with no cases, a bad settings file, an ambiguous folder, or
     *     {@link MisreadSettings}
     */
    public static List<Suite> find(
            Path directory,
            List<Path> paths,
            Settings flags,
            Collection<Path> notSuites,
            Supplier<Path> newTempDirectory) {
        return findWithRest(directory, paths, flags, notSuites, newTempDirectory, UnitTestLister.REFUSING)
                .chosen();
    }

    /** The suites to run, and all of them as they were before {@code --cases} was applied. */
    public record Found(List<Suite> chosen, List<Suite> all) {
        /** Whether {@code --cases} left any out. */
        public boolean lacksCases() {
            return caseCount(chosen) < caseCount(all);
        }

        private static int caseCount(List<Suite> suites) {
            int count = 0;
            for (Suite suite : suites) {
                count += suite.cases().size();
            }
            return count;
        }
    }

    /** Like {@link #find}, for a caller whose verdicts must not depend on which cases are chosen. */
    public static Found findWithRest(
            Path directory,
            List<Path> paths,
            Settings flags,
            Collection<Path> notSuites,
            Supplier<Path> newTempDirectory,
            UnitTestLister lister) {
        return new SuiteFinder(directory, flags, lister).findUsable(paths, notSuites, newTempDirectory, true);
    }

    /** Like {@link #find}, for a caller that makes inputs of its own, so that cases which are not generated yet do no harm. */
    public static List<Suite> findForNewInputs(
            Path directory,
            List<Path> paths,
            Settings flags,
            Collection<Path> notSuites,
            Supplier<Path> newTempDirectory) {
        return new SuiteFinder(directory, flags, UnitTestLister.REFUSING)
                .findUsable(paths, notSuites, newTempDirectory, false)
                .chosen();
    }

    private Found findUsable(
            List<Path> paths, Collection<Path> notSuites, Supplier<Path> newTempDirectory, boolean needsData) {
        search(paths, notSuites, newTempDirectory);
        if (!faults.isEmpty()) {
            throw failure();
        }
        Found found = finish();
        for (Suite suite : found.chosen()) {
            faults.addAll(MisreadSettings.of(suite, needsData));
        }
        if (!faults.isEmpty()) {
            throw failure();
        }
        return found;
    }

    /**
     * Like {@link #find}, but a suite that cannot be read comes back with no cases and an error finding.
     *
     * @throws InputException for a path that does not exist, or if nothing at all looks like a suite
     */
    public static List<Suite> findAll(
            Path directory,
            List<Path> paths,
            Settings flags,
            Collection<Path> notSuites,
            Supplier<Path> newTempDirectory) {
        return findAll(directory, paths, flags, notSuites, newTempDirectory, UnitTestLister.REFUSING);
    }

    /** The same, with suites of unit tests. */
    public static List<Suite> findAll(
            Path directory,
            List<Path> paths,
            Settings flags,
            Collection<Path> notSuites,
            Supplier<Path> newTempDirectory,
            UnitTestLister lister) {
        SuiteFinder finder = new SuiteFinder(directory, flags, lister);
        if (!finder.search(paths, notSuites, newTempDirectory)) {
            throw finder.failure();
        }
        return finder.finish().chosen();
    }

    /** Returns whether every path exists and some path holds a suite, however broken. */
    private boolean search(List<Path> paths, Collection<Path> notSuites, Supplier<Path> newTempDirectory) {

        List<Path> skipped = new ArrayList<>();
        for (Path path : notSuites) {
            skipped.add(directory.resolve(path));
        }
        Set<Path> earlier = new HashSet<>();
        boolean allExist = true;
        boolean anySuite = paths.isEmpty();
        for (Path path : paths) {
            allExist &= Files.exists(directory.resolve(path));
            int faultsBefore = faults.size();
            SuiteScanner scanner = new SuiteScanner(flags, skipped, newTempDirectory, lister, faults);
            scanner.run(directory, path);

            anySuite |= !scanner.suites.isEmpty();
            if (faults.size() == faultsBefore && !hasCases(scanner.suites)) {
                addEmpty(path, scanner);
            }
            if (scanner.suites.size() > 1) {
                scanner.suites.sort(
                        Comparator.comparing(Suite::name, NaturalOrder.INSTANCE).thenComparing(Suite::origin));
            }
            Set<Path> origins = new HashSet<>();
            for (Suite suite : scanner.suites) {
                Path origin = paths.size() == 1 ? suite.origin() : FileTrees.real(directory.resolve(suite.origin()));
                origins.add(origin);
                if (!earlier.contains(origin)) {
                    suites.add(suite);
                }
            }
            earlier.addAll(origins);
            looseFindings.addAll(PlainSuiteBuilder.inOrder(scanner.looseFindings));
        }
        return allExist && anySuite;
    }

    private void addEmpty(Path path, SuiteScanner scanner) {
        List<String> reasons = new ArrayList<>();
        String fix = PlainSuiteBuilder.PATTERN_FIX;
        for (Suite suite : scanner.suites) {
            for (Finding finding : suite.findings()) {
                if (finding.severity() == Finding.Severity.ERROR && finding.path() != null) {
                    reasons.add(finding.path() + " (" + finding.code() + ": " + finding.message() + ")");
                    fix = finding.is(FindingCode.MISSING_ANSWER) || finding.is(FindingCode.ORPHAN_ANSWER)
                            ? fix
                            : requireNonNullElse(finding.fix(), fix);
                }
            }
        }
        fix = scanner.suites.stream()
                .flatMap(suite -> MissingData.fixFor(suite).stream())
                .findFirst()
                .orElse(fix);
        for (Finding finding : PlainSuiteBuilder.inOrder(scanner.looseFindings)) {
            if (!finding.is(FindingCode.STRAY_FILE)) {
                reasons.add(finding.path() + " (" + finding.code() + ": " + finding.message() + ")");
            }
        }
        String detail = !reasons.isEmpty()
                ? ": " + Text.some(reasons, 4)
                : scanner.seen.isEmpty() ? "" : " among " + Text.some(scanner.seen, 8);
        faults.add(new Diagnostic(path.toString(), "no test cases were found" + Text.visible(detail), fix));
        if (scanner.suites.isEmpty()) {
            Path root = FileTrees.real(directory.resolve(path));
            Finding finding = Finding.error(FindingCode.NO_CASES, null, null, "no test cases were found" + detail, fix);
            scanner.suites.add(new SuiteLocation(FileNames.name(root), path, root, path.toString(), false)
                    .without(List.of(finding), flags));
        }
    }

    private InputException failure() {
        faults.sort(Comparator.comparing(Diagnostic::where, NaturalOrder.INSTANCE)
                .thenComparing(Diagnostic::problem, NaturalOrder.INSTANCE));
        List<Diagnostic> shown = new ArrayList<>(faults.subList(0, Math.min(faults.size(), MAX_FAULTS_SHOWN)));
        if (faults.size() > shown.size()) {
            shown.add(new Diagnostic(
                    faults.get(shown.size()).where(),
                    Text.count(faults.size() - shown.size(), "more error") + " here and in later paths",
                    "correct the errors above, and run the command again to see the rest"));
        }
        return new InputException(shown);
    }

    private Found finish() {
        List<Suite> found = SuiteNames.makeUnique(suites, directory);
        List<Suite> all = List.copyOf(found);
        Optional<List<String>> patterns = flags.get(Setting.CASES);
        if (patterns.isPresent() && hasCases(found)) {
            found = CaseSelection.apply(found, patterns.get(), "--cases");
        }
        List<Finding> ofFlags = UnlikelySettings.in(flags, null);
        if (!ofFlags.isEmpty()) {
            looseFindings.addAll(
                    0,
                    AcceptedFindings.lift(
                            ofFlags,
                            all.stream()
                                    .flatMap(suite -> AcceptList.of(suite).stream())
                                    .toList()));
        }
        if (!looseFindings.isEmpty() && !found.isEmpty()) {
            Suite first = found.get(0);
            looseFindings.addAll(first.findings());
            found.set(0, first.with(first.cases(), first.referenceSolutions(), looseFindings));
        }
        return new Found(List.copyOf(found), all);
    }

    private static boolean hasCases(List<Suite> suites) {
        for (Suite suite : suites) {
            if (!suite.cases().isEmpty()) {
                return true;
            }
        }
        return false;
    }
}
