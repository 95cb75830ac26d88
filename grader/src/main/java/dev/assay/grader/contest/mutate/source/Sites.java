package dev.assay.grader.contest.mutate.source;

import org.jspecify.annotations.Nullable;

/** Decides where a choice at run time may stand in C, C++ and Java. Where it is wrong, the compiler says so. */
final class Sites {
    private Sites() {}

    /** Null if the node must be a constant, or is not inside a function. */
    static Mutation.@Nullable Site at(Node node, String text) {
        if (node.hasError
                || node.closest(one -> one.is("compound_statement", "block", "constructor_body")) == null
                || node.closest(one -> needsConstant(one, text)) != null) {
            return null;
        }
        Node top = node;
        while (top.parent != null && top.parent.parent != null) {
            top = top.parent;
        }
        return new Mutation.Site(node.start, node.end, node.type.endsWith("_statement"), top.start);
    }

    private static boolean needsConstant(Node node, String text) {
        if (node.is("declaration", "function_definition")) {
            return node.children.stream()
                    .filter(child -> child.is("type_qualifier", "storage_class_specifier"))
                    .map(child -> text.substring(child.start, child.end))
                    .anyMatch(word -> word.startsWith("conste") || (word.equals("static") && node.is("declaration")));
        }
        return node.is("array_declarator", "template_argument_list", "enumerator", "switch_label", "bitfield_clause")
                || (node.field.equals("value") && node.isIn("case_statement"));
    }
}
