package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.discovery.CasePairer.Pair;
import dev.assay.grader.suite.discovery.CasePairer.Single;
import dev.assay.grader.support.Diagnostic;
import java.util.LinkedHashMap;
import java.util.Map;

/** Pairs the files of a tree, and deals them out to the suites that they belong to. */
final class SuitePartition {
    final Map<Folder, PlainSuiteBuilder> byRoot = new LinkedHashMap<>();
    /** Takes the warnings about files that lie in no suite. */
    final PlainSuiteBuilder outside;

    private final NamingRule rule;

    SuitePartition(SuiteLocation location, DirectoryScan tree, NamingRule rule) {
        this.rule = rule;
        this.outside = new PlainSuiteBuilder(tree.top, rule);
        CasePairer pairing = new CasePairer(tree.files, rule);
        SuiteBoundaries.draw(tree.top);
        for (Pair pair : pairing.pairs) {
            of(pair.home()).add(pair);
        }
        for (Single single : pairing.singles) {
            of(single.home()).add(single);
        }
        for (CasePairer.Choice choice : pairing.ambiguous) {
            of(choice.home()).addAmbiguous(choice.files(), location);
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
        PlainSuiteBuilder draft = byRoot.get(root);
        if (draft == null) {
            draft = new PlainSuiteBuilder(root, rule);
            byRoot.put(root, draft);
        }
        return draft;
    }
}
