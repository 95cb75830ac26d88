package dev.assay.grader.suite;

import dev.assay.grader.suite.Pairing.Pair;
import dev.assay.grader.suite.Pairing.Single;
import dev.assay.grader.support.Diagnostic;
import java.util.LinkedHashMap;
import java.util.Map;

/** Pairs the files of a tree, and deals them out to the suites that they belong to. */
final class Drafts {
    final Map<Folder, Draft> byRoot = new LinkedHashMap<>();
    /** Takes the warnings about files that lie in no suite. */
    final Draft outside;

    private final NamingRule rule;

    Drafts(Site site, Tree tree, NamingRule rule) {
        this.rule = rule;
        this.outside = new Draft(tree.top, rule);
        Pairing pairing = new Pairing(tree.files, rule);
        Boundaries.draw(tree.top);
        for (Pair pair : pairing.pairs) {
            of(pair.home()).add(pair);
        }
        for (Single single : pairing.singles) {
            of(single.home()).add(single);
        }
        for (Pairing.Choice choice : pairing.ambiguous) {
            of(choice.home()).addAmbiguous(choice.files(), site);
        }
        for (Map.Entry<Folder, Diagnostic> fault : tree.faults.entrySet()) {
            of(fault.getKey()).faults.add(fault.getValue());
        }
    }

    Draft of(Folder folder) {
        Folder root = folder.suite;
        if (root == null) {
            return outside;
        }
        Draft draft = byRoot.get(root);
        if (draft == null) {
            draft = new Draft(root, rule);
            byRoot.put(root, draft);
        }
        return draft;
    }
}
