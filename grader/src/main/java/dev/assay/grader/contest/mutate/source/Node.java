package dev.assay.grader.contest.mutate.source;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A node of a syntax tree, without comments. The types and fields have the names that tree-sitter's grammars give them. */
final class Node {
    final String type;
    final int start;
    final int end;
    final boolean hasError;
    final @Nullable Node parent;
    final List<Node> children = new ArrayList<>();

    /** Its role in its parent, or empty. */
    final String field;

    Node(String type, String field, int start, int end, boolean hasError, @Nullable Node parent) {
        this.type = type;
        this.field = field;
        this.start = start;
        this.end = end;
        this.hasError = hasError;
        this.parent = parent;
    }

    boolean is(String... types) {
        return List.of(types).contains(type);
    }

    boolean isIn(String... parentTypes) {
        return parent != null && parent.is(parentTypes);
    }

    @Nullable
    Node child(String role) {
        return children.stream()
                .filter(child -> child.field.equals(role))
                .findFirst()
                .orElse(null);
    }

    /** The nearest of itself and its ancestors that passes the test. */
    @Nullable
    Node closest(Predicate<Node> test) {
        Node node = this;
        while (node != null && !test.test(node)) {
            node = node.parent;
        }
        return node;
    }

    boolean contains(Predicate<Node> test) {
        return test.test(this) || children.stream().anyMatch(child -> child.contains(test));
    }
}
