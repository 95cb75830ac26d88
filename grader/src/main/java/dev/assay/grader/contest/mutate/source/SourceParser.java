package dev.assay.grader.contest.mutate.source;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.support.InputException;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TreeSitterC;
import org.treesitter.TreeSitterCpp;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterPython;

/** Parses with tree-sitter, which needs no headers and goes on after a macro that it cannot read. */
public final class SourceParser {
    /** The largest file that is mutated. */
    public static final int MAX_BYTES = 256 * 1024;

    private static final int MAX_DEPTH = 400;
    private static final long TIMEOUT_MICROS = 10_000_000;

    private SourceParser() {}

    /**
     * The mutations of a text that has one character for each byte.
     *
     * @param name the file's, for messages
     * @throws InputException if the text is nested too deeply, or the parser does not run on this machine
     */
    public static synchronized List<Mutation> mutations(String name, String text, Syntax syntax) {
        try {
            TSParser parser = new TSParser();
            parser.setLanguage(
                    switch (syntax) {
                        case C -> new TreeSitterC();
                        case CPP -> new TreeSitterCpp();
                        case JAVA -> new TreeSitterJava();
                        case PYTHON -> new TreeSitterPython();
                    });
            parser.setTimeoutMicros(TIMEOUT_MICROS);
            // In ASCII, the parser's byte offsets are also offsets in the text.
            TSTree tree = parser.parseString(null, text.replaceAll("[^\\x01-\\x7f]", "_"));
            if (tree == null) {
                throw new InputException(name, "it could not be parsed within 10 s", "mutate another solution");
            }
            try {
                return new MutationFinder(text, syntax).find(copy(name, tree.getRootNode(), "", null, 0));
            } finally {
                // The native memory of the nodes is freed when these are collected.
                Reference.reachabilityFence(tree);
                Reference.reachabilityFence(parser);
            }
        } catch (LinkageError e) {
            throw new InputException(
                    name,
                    "the parser cannot be loaded: "
                            + requireNonNullElse(e.getCause(), e).getMessage(),
                    "use Linux with glibc, or macOS, on x86-64 or ARM64, and a TMPDIR from which programs may run");
        }
    }

    private static Node copy(String name, TSNode from, String field, @Nullable Node parent, int depth) {
        if (depth > MAX_DEPTH) {
            throw new InputException(
                    name, "its syntax is nested more than " + MAX_DEPTH + " deep", "mutate another solution");
        }
        Node node = new Node(from.getType(), field, from.getStartByte(), from.getEndByte(), from.hasError(), parent);
        int count = from.getChildCount();
        // Finding a child takes time in proportion to its index, and a table of constants has little to mutate.
        for (int i = 0; i < count && (count < 200 || !node.is("initializer_list", "array_initializer", "list")); i++) {
            TSNode child = from.getChild(i);
            if (!child.getType().endsWith("comment")) {
                node.children.add(
                        copy(name, child, requireNonNullElse(from.getFieldNameForChild(i), ""), node, depth + 1));
            }
        }
        return node;
    }
}
