package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.CaseFiles;
import dev.assay.grader.suite.CaseSelection;
import dev.assay.grader.suite.SourceExtensions;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.discovery.CasePairer.Pair;
import dev.assay.grader.suite.discovery.CasePairer.Single;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.LfsPointer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Collects one plain suite's cases, and reports the files that cannot form a case. */
final class PlainSuiteBuilder {
    static final String PATTERN_FIX =
            "name the files like 1.in and 1.ans, or give --input-pattern and --answer-pattern";

    final List<Finding> findings = new ArrayList<>();
    final List<Diagnostic> faults = new ArrayList<>();

    private final Folder root;
    private final NamingRule rule;
    private final SuiteLocation location;
    private final List<PerCaseEntry> perCase;
    private final List<DataFile> treeFiles;
    private final List<Named> cases = new ArrayList<>();

    /** Null while the suite has no such file. */
    private @Nullable CaseSettingFiles settingFiles;

    /** In a case without an input, the pair's input is its answer. */
    private record Named(String name, Pair pair) implements Comparable<Named> {
        @Override
        public int compareTo(Named other) {
            return NaturalOrder.INSTANCE.compare(name, other.name);
        }
    }

    /** {@code location} is that of the scanned tree. */
    PlainSuiteBuilder(
            Folder root,
            NamingRule rule,
            SuiteLocation location,
            List<PerCaseEntry> perCase,
            List<DataFile> treeFiles) {
        this.treeFiles = treeFiles;
        this.location = location;
        this.perCase = perCase;
        this.root = root;
        this.rule = rule;
    }

    boolean hasCases() {
        return !cases.isEmpty();
    }

    boolean hasError() {
        return findings.stream().anyMatch(finding -> finding.severity() == Finding.Severity.ERROR);
    }

    /** Sorts findings by path, since a directory lists its files in no fixed order. */
    static List<Finding> inOrder(List<Finding> findings) {
        if (findings.size() > 1) {
            findings.sort(
                    Comparator.comparing(finding -> requireNonNullElse(finding.path(), ""), NaturalOrder.INSTANCE));
        }
        return findings;
    }

    /** Takes a file that may hold a setting. All of them must come before the cases. */
    void addSetting(DataFile file) {
        if (settingFiles == null) {
            settingFiles = new CaseSettingFiles(location, new CommandFiles(root.path, treeFiles));
        }
        settingFiles.add(file);
    }

    /** The names of the cases whose own file gives the exit code. Call {@link #cases} first. */
    Set<String> withExitCode() {
        return settingFiles == null ? Set.of() : settingFiles.withExitCode;
    }

    /** The entries that the cases' own files amount to, and then those of {@code assay.yaml}. Call {@link #cases} first. */
    List<PerCaseEntry> perCase() {
        List<PerCaseEntry> all = new ArrayList<>(settingFiles == null ? List.of() : settingFiles.perCase);
        all.addAll(perCase);
        return all;
    }

    void add(Pair pair) {
        boolean inputIsUsable = checkUsable(pair.input());
        if (checkUsable(pair.answer()) && inputIsUsable) {
            cases.add(new Named(name(pair), pair));
        }
    }

    void add(Single single) {
        DataFile file = single.file();
        if (file.role != DataFile.Role.INPUT && SourceExtensions.includes(file.name)) {
            return; // A program, such as sol/solution.php.
        }
        if (single.isCase() && !checkUsable(file)) {
            return;
        }
        if (file.role == DataFile.Role.ANSWER && file.size >= 0) {
            Named named = alone(single);
            if (needsNoInput(named)) {
                cases.add(named);
                return;
            }
        }
        if (settingFiles != null && settingFiles.isNamedByCommand(file)) {
            return;
        }
        String path = relative(file);
        if (file.size == DataFile.DANGLING) {
            findings.add(new Finding(
                    SuiteBoundaries.namesCases(file.name) ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                    FindingCode.DANGLING_LINK,
                    null,
                    path,
                    "this symbolic link leads nowhere",
                    "restore its target, or remove it"));
        } else if (!single.isCase()) {
            findings.add(Finding.warning(
                    FindingCode.STRAY_FILE,
                    null,
                    path,
                    "this file is named like part of a case, but has no partner and is not used",
                    "remove it, or " + PATTERN_FIX));
        } else if (file.role == DataFile.Role.ANSWER) {
            findings.add(CaseFiles.orphanAnswer(path));
        } else {
            findings.add(CaseFiles.missingAnswer(path));
            if (settingFiles != null) {
                settingFiles.reserve(stems(alone(single)));
            }
        }
    }

    private Named alone(Single single) {
        Pair pair = new Pair(single.file(), single.file(), single.home(), rule.stem(single.file()));
        return new Named(name(pair), pair);
    }

    private boolean needsNoInput(Named named) {
        for (PerCaseEntry entry : perCase) {
            if (entry.args() != null && CaseSelection.canMatch(entry.match(), named.name())) {
                return true;
            }
        }
        return settingFiles != null && settingFiles.replaceInput(stems(named));
    }

    /** What may stand before {@code .args}: the case's name, or the name of one of its files. */
    private List<String> stems(Named named) {
        List<String> stems = new ArrayList<>(List.of(root.prefix + named.name()));
        for (DataFile file : List.of(named.pair().input(), named.pair().answer())) {
            stems.add(file.folder.prefix + named.pair().stem());
            stems.add(file.folder.prefix + FileNames.stem(file.name));
            stems.add(file.relative());
        }
        return stems;
    }

    /** Of several inputs, those that a command names are its files, and the one that is left is standard input. */
    void add(CasePairer.Choice choice) {
        List<DataFile> answers = new ArrayList<>();
        List<DataFile> unnamed = new ArrayList<>();
        for (DataFile file : choice.files()) {
            if (file.role != DataFile.Role.INPUT) {
                answers.add(file);
            } else if (settingFiles == null || !settingFiles.isNamedByCommand(file)) {
                unnamed.add(file);
            }
        }
        if (answers.size() == 1 && unnamed.size() <= 1) {
            DataFile input = unnamed.isEmpty() ? answers.get(0) : unnamed.get(0);
            add(new Pair(input, answers.get(0), choice.home(), rule.stem(input)));
        } else {
            addAmbiguous(choice.files());
        }
    }

    private void addAmbiguous(List<DataFile> files) {
        Set<String> inputs = new TreeSet<>(NaturalOrder.INSTANCE);
        Set<String> answers = new TreeSet<>(NaturalOrder.INSTANCE);
        for (DataFile file : files) {
            (file.role == DataFile.Role.INPUT ? inputs : answers).add(relative(file));
        }
        faults.add(
                new Diagnostic(
                        location.where(root.relative()),
                        "the pairing is ambiguous: the input could be " + String.join(" or ", inputs)
                                + ", and the answer " + String.join(" or ", answers),
                        "remove the spare files, or choose with --input-pattern and --answer-pattern, like '*.in' and '*.out'"));
    }

    private boolean checkUsable(DataFile file) {
        if (file.size == DataFile.DANGLING) {
            findings.add(CaseFiles.dangling(relative(file)));
        } else if (file.size == DataFile.SPECIAL) {
            findings.add(CaseFiles.special(relative(file)));
        } else if (LfsPointer.isOne(file.path, file.size)) {
            findings.add(CaseFiles.pointer(relative(file)));
        } else {
            return true;
        }
        return false;
    }

    String relative(DataFile file) {
        return file.relative().substring(root.prefix.length());
    }

    private String name(Pair pair) {
        String name = pair.stem();
        for (Folder folder = pair.input().folder;
                folder.parent != null && !folder.equals(pair.home());
                folder = folder.parent) {
            name = rule.isRoleFolder(folder) ? name : join(folder.name + "/", name);
        }
        name = join(pair.home().prefix.substring(root.prefix.length()), name);
        return name.isEmpty() ? relative(pair.input()) : name;
    }

    private static String join(String prefix, String name) {
        return name.isEmpty() && !prefix.isEmpty() ? prefix.substring(0, prefix.length() - 1) : prefix.concat(name);
    }

    /**
     * In natural order. Cases that would share a name are named by their inputs' paths, which are unique. Call it once:
     * it reads the cases' settings, and may add findings and faults.
     */
    List<TestCase> cases() {
        boolean renamed = true;
        while (renamed) {
            Collections.sort(cases);
            renamed = false;
            for (int from = 0, to = 1; from < cases.size(); from = to++) {
                while (to < cases.size()
                        && cases.get(to).name().equals(cases.get(from).name())) {
                    to++;
                }
                for (int i = from; to - from > 1 && i < to; i++) {
                    Pair pair = cases.get(i).pair();
                    cases.set(i, new Named(relative(pair.input()), pair));
                    renamed = true;
                }
            }
        }
        if (settingFiles != null) {
            for (Named named : cases) {
                settingFiles.addAnswers(named.name(), named.pair().answer().path, stems(named));
            }
        }
        List<TestCase> sorted = new ArrayList<>(cases.size());
        for (Named named : cases) {
            Pair pair = named.pair();
            TestCase test = new TestCase(
                    named.name(),
                    pair.input().equals(pair.answer()) ? TestCase.NO_INPUT : pair.input().path,
                    pair.answer().path);
            sorted.add(settingFiles == null ? test : settingFiles.read(test, stems(named), faults));
        }
        if (settingFiles != null && !cases.isEmpty()) {
            findings.addAll(settingFiles.unread(root));
        }
        return Collections.unmodifiableList(sorted);
    }
}
