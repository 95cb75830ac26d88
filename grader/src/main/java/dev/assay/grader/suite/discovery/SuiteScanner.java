package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.scoring.AcceptedFindings;
import dev.assay.grader.suite.CaseSelection;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.CompareMode;
import dev.assay.grader.suite.PackageBoundary;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.UnitTestLister;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.files.Archives;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the suites below one given path. Their names may still clash with those from other paths. */
final class SuiteScanner {
    final List<Suite> suites = new ArrayList<>();
    /** Warnings about files that lie in no suite. */
    final List<Finding> looseFindings = new ArrayList<>();
    /** Some of the files that were looked at, for the message that no case was found. */
    final Set<String> seen = new TreeSet<>(NaturalOrder.INSTANCE);

    private final Settings flags;
    private final DirectoryScan.Walked walked;
    private final Supplier<Path> newTempDirectory;
    private final List<Diagnostic> faults;
    private final UnitTestLister lister;

    /** The given folder, and those into which zips were unpacked. */
    private final List<Path> tops = new ArrayList<>();

    /** An archive beside unit tests is often a copy of them, so it counts only for its inputs and answers. */
    private boolean skipsUnitTests;

    /** A suite that cannot be read adds to {@code faults}, and appears in the result with error findings and no cases. */
    SuiteScanner(
            Settings flags,
            Collection<Path> notSuites,
            Supplier<Path> newTempDirectory,
            UnitTestLister lister,
            List<Diagnostic> faults) {
        this.lister = lister;
        this.flags = flags;
        this.walked = new DirectoryScan.Walked(notSuites);
        this.newTempDirectory = newTempDirectory;
        this.faults = faults;
    }

    void run(Path start, Path given) {
        Path absolute = start.resolve(given).toAbsolutePath().normalize();
        Path real = FileTrees.real(start.resolve(given));
        // Dropping ".." after a link would name another directory.
        Path root = absolute.equals(real) || FileTrees.real(absolute).equals(real) ? absolute : real;
        String name = FileNames.name(root);
        SuiteLocation location =
                new SuiteLocation(name.isEmpty() ? "root" : name, given, root, given.toString(), false);
        if (Files.isDirectory(root)) {
            tops.add(root);
            directory(location, "", SuiteFile.NONE);
        } else if (!Files.exists(root)) {
            broken(
                    location,
                    List.of(new Diagnostic(location.shown(), "there is no such folder or zip", "check the path")));
        } else if (Files.isRegularFile(root) && DirectoryScan.isZip(name)) {
            zip(location, "", SuiteFile.NONE);
        } else {
            broken(
                    location,
                    List.of(
                            new Diagnostic(
                                    location.shown(),
                                    "this is not a folder or a zip of cases",
                                    "give the folder that holds the cases; a program goes after --solution, and one case after --cases")));
        }
    }

    /** If a zip holds one suite, the suite is named after the zip. */
    private void zip(SuiteLocation file, String prefix, SuiteFile inherited) {
        String name = file.name().substring(0, file.name().length() - ".zip".length());
        SuiteLocation location = new SuiteLocation(
                name.isEmpty() ? "zip" : name,
                file.origin(),
                newTempDirectory.get().toAbsolutePath(),
                file.shown(),
                true);
        try {
            Archives.unzip(file.root(), location.root(), location.shown());
        } catch (InputException e) {
            broken(location, e.diagnostics());
            return;
        }
        tops.add(location.root());
        int first = suites.size();
        directory(location, prefix.isEmpty() ? "" : name + "/", inherited);
        if (suites.size() == first + 1) {
            suites.set(first, SuiteNames.renamed(suites.get(first), location.name()));
        }
    }

    /** Adds the suites at and below a location. Those below it are named by their paths, after the prefix. */
    private void directory(SuiteLocation place, String prefix, SuiteFile inherited) {
        try {
            Map<String, Path> entries = DirectoryScan.list(place.root());
            boolean isPackage = PackageFormats.isPackage(place.root(), entries.keySet());
            SuiteLocation location = isPackage ? bounded(place) : place;
            SuiteFile file = SuiteFile.read(location, entries.keySet(), inherited);
            Settings settings = flags.over(file.settings());
            Optional<Suite> packaged =
                    isPackage ? PackageFormats.read(location, settings, newTempDirectory) : Optional.empty();
            if (packaged.isPresent()) {
                add(location, packaged.get(), file, Set.of(), null);
            } else if (Autograding.fileIn(location.root()) != null) {
                add(location, Autograding.read(location, settings, newTempDirectory.get()), file, Set.of(), null);
            } else {
                DirectoryScan tree = new DirectoryScan(location, walked);
                settings.get(Setting.INCLUDE).ifPresent(tree::skip);
                tree.scan(entries);
                List<Finding> unread = file.hasSettings() ? List.of() : UnreadSettings.ofPackage(tree);
                boolean mayBePart = !tree.top.isRoot && !location.inZip();
                plainOrUnitTests(
                        location,
                        prefix,
                        tree,
                        file.with(unread).with(mayBePart ? UnreadSettings.above(location.root()) : List.of()),
                        settings);
            }
        } catch (IOException e) {
            broken(
                    place,
                    List.of(new Diagnostic(
                            place.shown(), "cannot read it: " + FileTrees.reason(e), "check its permissions")));
        } catch (InputException e) {
            broken(place, e.diagnostics());
        }
    }

    /** A package's location, with its links checked. */
    private SuiteLocation bounded(SuiteLocation location) throws IOException {
        List<Path> allowed = new ArrayList<>(flags.get(Setting.FOLLOW_LINKS).orElse(List.of()));
        allowed.addAll(tops);
        PackageBoundary boundary = new PackageBoundary(location.root(), allowed, PackageFormats::isPackage);
        boundary.checkLinks(location);
        return location.within(boundary);
    }

    /** Completes a suite with what its settings file and its {@code solutions} folder say. */
    private void add(
            SuiteLocation location,
            Suite found,
            SuiteFile file,
            Set<String> ownExitCodes,
            @Nullable UnitTestFiles unitTests)
            throws IOException {
        try {
            Suite marked = SecretCases.hide(found);
            Suite suite = file.perCase().isEmpty() || found.cases().isEmpty()
                    ? marked
                    : PerCaseSettings.apply(marked, file.perCase(), flags, ownExitCodes);
            suite = unitTests == null ? suite : HiddenTests.keepAway(suite, unitTests);
            List<Finding> findings = new ArrayList<>(file.findings());
            List<ReferenceSolution> listed = new ArrayList<>(file.referenceSolutions());
            listed.addAll(suite.referenceSolutions());
            List<ReferenceSolution> referenceSolutions = ReferenceSolutionFinder.of(location, listed, findings);
            findings.addAll(suite.findings());
            Suite explained = MissingData.explain(suite.with(suite.cases(), referenceSolutions, findings));
            List<Suite> whole = List.of(explained.with(
                    explained.cases(),
                    referenceSolutions,
                    AcceptedFindings.lift(explained.findings(), file.accepted())));
            Optional<List<String>> patterns = file.settings().get(Setting.CASES);
            boolean selects = patterns.isPresent()
                    && flags.get(Setting.CASES).isEmpty()
                    && !suite.cases().isEmpty();
            suites.addAll(selects ? CaseSelection.apply(whole, patterns.get(), location.where(SuiteFile.NAME)) : whole);
        } catch (InputException e) {
            broken(location, e.diagnostics());
        }
    }

    /** Unit tests make a suite of a folder that has no other cases, or only such as are their own data. */
    private void plainOrUnitTests(
            SuiteLocation location, String prefix, DirectoryScan tree, SuiteFile file, Settings settings)
            throws IOException {
        int first = suites.size();
        int firstFault = faults.size();
        int firstFinding = looseFindings.size();
        UnitTestFiles files = skipsUnitTests ? null : UnitTestFiles.in(tree);
        boolean skipped = skipsUnitTests;
        skipsUnitTests |= files != null && tree.roots.isEmpty();
        try {
            plain(location, prefix, tree, file, settings);
        } finally {
            skipsUnitTests = skipped;
        }
        if (files == null) {
            return;
        }
        List<Suite> found = suites.subList(first, suites.size());
        List<DataFile> inputs = UnitSuiteReader.inputs(tree);
        List<Folder> assignments = UnitSuiteReader.assignments(tree, files);
        boolean hasOthers = inputs.isEmpty()
                ? faults.size() > firstFault
                        || found.stream().anyMatch(suite -> !suite.cases().isEmpty())
                : lister == UnitTestLister.REFUSING
                        || settings.get(Setting.INPUT_PATTERN).isPresent()
                        || !tree.faults.isEmpty()
                        || !files.owns(inputs)
                        || !UnitSuiteReader.liesIn(assignments, inputs);
        if (hasOthers || !tree.roots.isEmpty()) {
            addLooseFindings(
                    location, lister == UnitTestLister.REFUSING ? List.of() : UnitSuiteReader.notRun(files), file);
            return;
        }
        found.clear();
        faults.subList(firstFault, faults.size()).clear();
        looseFindings.subList(firstFinding, looseFindings.size()).clear();
        for (Folder folder : assignments) {
            directory(below(location, prefix, folder), prefix + folder.prefix, SuiteFile.NONE);
        }
        if (assignments.isEmpty()) {
            add(location, UnitSuiteReader.read(location, files, file, settings, lister), file, Set.of(), files);
        }
    }

    private void plain(SuiteLocation location, String prefix, DirectoryScan tree, SuiteFile file, Settings settings)
            throws IOException {
        NamingRule rule = NamingRule.of(settings, location.shown());
        SuitePartition partition = new SuitePartition(location, tree, rule, file.perCase());
        int first = suites.size();
        for (Folder root : tree.roots) {
            directory(below(location, prefix, root), prefix + root.prefix, SuiteFile.NONE);
        }
        int nested = suites.size() - first;
        for (DataFile zip : tree.zips) {
            PlainSuiteBuilder owner = partition.of(zip.folder);
            if (location.inZip() || owner.hasCases()) {
                owner.findings.add(UnopenedZip.finding(zip, owner.relative(zip), tree.files, rule));
            } else {
                zip(location.below(prefix + zip.relative(), zip.path, zip.relative()), zip.relative(), file);
            }
        }
        for (Map.Entry<Folder, PlainSuiteBuilder> entry : partition.byRoot.entrySet()) {
            PlainSuiteBuilder builder = entry.getValue();
            SuiteLocation place = below(location, prefix, entry.getKey());
            List<TestCase> cases = builder.cases();
            if (!builder.faults.isEmpty()) {
                broken(place, builder.faults);
            } else if (builder.hasCases() || builder.hasError()) {
                add(
                        place,
                        new Suite(
                                place.name(),
                                place.origin(),
                                place.root(),
                                cases,
                                forCases(cases, settings),
                                List.of(),
                                PlainSuiteBuilder.inOrder(builder.findings),
                                ProblemConfig.PLAIN),
                        file.withPerCase(builder.perCase()),
                        builder.withExitCode(),
                        null);
            } else {
                addLooseFindings(place, builder.findings, file);
            }
        }
        addLooseFindings(location, partition.outside.findings, file);
        if (suites.size() == first) {
            noteNothing(location, tree, settings);
        } else if (tree.top.isRoot && suites.size() == first + nested) {
            addLooseFindings(
                    location,
                    List.of(new Finding(
                            file.hasSettings() ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                            FindingCode.SETTINGS_NOT_READ,
                            null,
                            "",
                            "every case below belongs to a suite with a root of its own, so this folder's settings and solutions are not used",
                            "move them into each suite")),
                    file);
        }
    }

    /** The graders that commands are written for compare bytes, and a command's output need not be text. */
    private static Settings forCases(List<TestCase> cases, Settings settings) {
        for (TestCase test : cases) {
            if (test.caseConfig().command() != null && !CheckerConfig.isReplacedBy(settings)) {
                return settings.with(Setting.COMPARE, CompareMode.EXACT);
            }
        }
        return settings;
    }

    private void noteNothing(SuiteLocation location, DirectoryScan tree, Settings settings) {
        for (DataFile file : tree.files.subList(0, Math.min(tree.files.size(), 10_000))) {
            seen.add(file.relative());
        }
        if (tree.top.isRoot) {
            suites.add(MissingData.explain(location.without(
                    List.of(Finding.error(
                            FindingCode.NO_CASES,
                            null,
                            null,
                            "no test cases were found",
                            PlainSuiteBuilder.PATTERN_FIX)),
                    settings)));
        }
    }

    private static SuiteLocation below(SuiteLocation location, String prefix, Folder folder) {
        return folder.parent == null
                ? location
                : location.below(prefix + folder.relative(), folder.path, folder.relative());
    }

    private void addLooseFindings(SuiteLocation location, List<Finding> findings, SuiteFile file) {
        for (Finding finding : AcceptedFindings.lift(findings, file.accepted())) {
            looseFindings.add(finding.withSuite(null).withPath(location.where(requireNonNullElse(finding.path(), ""))));
        }
    }

    private void broken(SuiteLocation location, List<Diagnostic> diagnostics) {
        faults.addAll(diagnostics);
        suites.add(location.without(asFindings(diagnostics), flags));
    }

    private static List<Finding> asFindings(List<Diagnostic> diagnostics) {
        List<Finding> findings = new ArrayList<>();
        for (Diagnostic fault : diagnostics) {
            findings.add(Finding.error(
                    FindingCode.UNREADABLE_SUITE, null, null, fault.where() + ": " + fault.problem(), fault.fix()));
        }
        return findings;
    }
}
