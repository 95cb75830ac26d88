package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.discovery.CasePairer.Pair;
import dev.assay.grader.suite.discovery.CasePairer.Single;
import dev.assay.grader.support.Diagnostic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Pairs the files of a tree, and assigns them to the plain suites that they belong to. */
final class SuitePartition {
    final Map<Folder, PlainSuiteBuilder> byRoot = new LinkedHashMap<>();
    /** Collects the warnings about files that belong to no suite. */
    final PlainSuiteBuilder outside;

    private final NamingRule rule;
    private final SuiteLocation location;
    private final List<PerCaseEntry> perCase;
    private final List<DataFile> treeFiles;

    SuitePartition(SuiteLocation location, DirectoryScan tree, NamingRule rule, List<PerCaseEntry> perCase) {
        this.location = location;
        this.perCase = perCase;
        this.rule = rule;
        this.treeFiles = tree.files;
        this.outside = new PlainSuiteBuilder(tree.top, rule, location, List.of(), List.of());
        CasePairer pairer = new CasePairer(tree.files, rule);
        SuiteBoundaries.assignSuites(tree.top);
        for (DataFile file : tree.files) {
            if (!file.isPaired && CaseSettingFiles.isSetting(file.name)) {
                of(file.folder).addSetting(file);
            }
        }
        for (DataFile folder : tree.caseFolders) {
            of(folder.folder).addSetting(folder);
        }
        for (Pair pair : pairer.pairs) {
            of(pair.home()).add(pair);
        }
        for (Single single : pairer.singles) {
            of(single.home()).add(single);
        }
        for (CasePairer.Choice choice : pairer.ambiguous) {
            of(choice.home()).add(choice);
        }
        for (Map.Entry<Folder, Diagnostic> fault : tree.faults.entrySet()) {
            of(fault.getKey()).faults.add(fault.getValue());
        }
    }

    PlainSuiteBuilder of(Folder folder) {
        Folder root = folder.suite;
        if (root == null) {
            return outside;
        }
        PlainSuiteBuilder builder = byRoot.get(root);
        if (builder == null) {
            builder = new PlainSuiteBuilder(root, rule, location, perCase, treeFiles);
            byRoot.put(root, builder);
        }
        return builder;
    }
}
