package dev.assay.grader.contest.mutate.source;

import dev.assay.grader.contest.mutate.source.Mutation.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists the small faults that can be made in a syntax tree. Strings, comments, assertions and logging are left alone. */
final class MutationFinder {
    private static final Map<String, List<String>> COMPARISONS = Map.of(
            "<", List.of("<=", ">"),
            "<=", List.of("<", "=="),
            ">", List.of(">=", "<"),
            ">=", List.of(">", "=="),
            "==", List.of("!="),
            "!=", List.of("=="));
    private static final Map<String, String> LOGIC = Map.of("&&", "||", "||", "&&", "and", "or", "or", "and");
    private static final Map<String, String> SIGNS = Map.of("+", "-", "-", "+", "+=", "-=", "-=", "+=");
    private static final Map<String, String> EXTREMES = Map.of(
            "min",
            "max",
            "max",
            "min",
            "fmin",
            "fmax",
            "fmax",
            "fmin",
            "min_element",
            "max_element",
            "max_element",
            "min_element");
    private static final Map<String, String> NARROWER = Map.of(
            "long",
            "int",
            "ll",
            "int",
            "int64_t",
            "int32_t",
            "uint64_t",
            "uint32_t",
            "__int128",
            "long long",
            "double",
            "float");

    /** Statements that do not change the answer of a right program. */
    private static final Pattern NO_EFFECT = Pattern.compile(
            "(std::)?(assert|cerr)\\b|System\\.err\\.|[\\w:.]*\\b(sync_with_stdio|c(in|out)\\.(tie|exceptions)|reserve|setrecursionlimit)\\b|.*\\bstderr\\b");

    private final String text;
    private final Syntax syntax;
    private final Map<String, Long> wordCounts;
    private final List<Mutation> found = new ArrayList<>();
    private final Set<String> edits = new HashSet<>();

    /** Java refuses a program that may read one of these before it is assigned. */
    private final Set<String> unassigned = new HashSet<>();

    MutationFinder(String text, Syntax syntax) {
        this.text = text;
        this.syntax = syntax;
        this.wordCounts = Pattern.compile("\\w+")
                .matcher(text)
                .results()
                .collect(Collectors.groupingBy(word -> word.group(), Collectors.counting()));
    }

    /** In the order of the text. */
    List<Mutation> find(Node root) {
        visit(root);
        found.sort(Comparator.comparingInt(Mutation::start));
        return found;
    }

    private void visit(Node node) {
        if (isLeftAlone(node)) {
            return;
        }
        if (!node.hasError) {
            mutate(node);
        }
        node.children.forEach(this::visit);
    }

    private boolean isLeftAlone(Node node) {
        return node.type.contains("string")
                || node.is(
                        "assert_statement",
                        "static_assert_declaration",
                        "annotation",
                        "decorator",
                        "type",
                        "preproc_call")
                || isUnusedDefinition(node)
                || (node.field.equals("condition") && node.isIn("preproc_if", "preproc_elif"))
                || (node.is("expression_statement")
                        && NO_EFFECT.matcher(textOf(node)).lookingAt());
    }

    /** Templates define many constants that a solution never uses. No input can tell their mutants apart. */
    private boolean isUnusedDefinition(Node node) {
        Node name = switch (node.type) {
            case "preproc_def", "variable_declarator" -> node.child("name");
            case "init_declarator" -> node.child("declarator");
            case "expression_statement" ->
                syntax == Syntax.PYTHON && node.children.get(0).is("assignment")
                        ? node.children.get(0).child("left")
                        : null;
            default -> null;
        };
        if (node.is("declaration", "field_declaration", "local_variable_declaration")) {
            List<Node> declared = node.children.stream()
                    .filter(child -> child.field.equals("declarator"))
                    .toList();
            return !declared.isEmpty() && declared.stream().allMatch(this::isUnusedDefinition);
        }
        return name != null
                && name.is("identifier")
                && isConstant(node, name)
                && wordCounts.getOrDefault(textOf(name), 0L) == 1
                && !node.contains(one -> one.type.matches(
                        "call.*|method_invocation|(object_creation|new|update|assignment)_expression"));
    }

    private boolean isConstant(Node definition, Node name) {
        return definition.is("preproc_def")
                || textOf(name).matches("[A-Z][A-Z0-9_]*")
                || (definition.isIn("declaration", "field_declaration", "local_variable_declaration")
                        && Objects.requireNonNull(definition.parent)
                                .contains(one -> one.is("const", "constexpr", "final")));
    }

    private void mutate(Node node) {
        switch (node.type) {
            case "binary_expression", "binary_operator", "boolean_operator", "comparison_operator" -> binary(node);
            case "unary_expression", "unary_operator" -> unary(node);
            case "call_expression", "method_invocation", "call" -> call(node);
            case "expression_statement" -> statement(node);
            case "break_statement", "continue_statement" -> drop(node);
            case "number_literal",
                    "decimal_integer_literal",
                    "hex_integer_literal",
                    "decimal_floating_point_literal",
                    "integer",
                    "float" -> number(node);
            case "sized_type_specifier", "primitive_type", "type_identifier", "integral_type" -> type(node);
            case "array_declarator", "new_declarator", "dimensions_expr" -> array(node);
            case "preproc_arg" -> macro(node);
            case "variable_declarator" -> declarator(node);
            default -> {}
        }
    }

    private void binary(Node node) {
        for (int i = 1; i + 1 < node.children.size(); i += 2) {
            Node operator = node.children.get(i);
            Node left = node.children.get(i - 1);
            Node right = node.children.get(i + 1);
            for (String other : COMPARISONS.getOrDefault(operator.type, List.of())) {
                replace(Kind.COMPARISON, operator, other, node);
            }
            if (operator.is("<", "<=")
                    && node.field.equals("condition")
                    && node.isIn("for_statement")
                    && !isNumber(right)) {
                replace(Kind.OFF_BY_ONE, right, operand(right) + " - 1", node);
            }
            if (LOGIC.containsKey(operator.type)) {
                // The new operator binds differently, so the choice must hold the whole condition.
                replace(
                        Kind.LOGIC,
                        operator,
                        LOGIC.get(operator.type),
                        node.closest(one -> !one.isIn("binary_expression")));
            }
            if (!isText(left) && !isText(right)) {
                arithmetic(node, left, operator, right);
            }
        }
    }

    private void arithmetic(Node node, Node left, Node operator, Node right) {
        if (SIGNS.containsKey(operator.type)) {
            replace(Kind.SIGN, operator, SIGNS.get(operator.type), node);
        } else if (operator.is("%")) {
            add(Kind.DROPPED_MODULUS, left.end, node.end, "", node);
        } else if (operator.is("*") && left.is("list") && !isNumber(right)) {
            replace(Kind.SMALLER_ARRAY, right, "(" + operand(right) + " - 1)", null);
        }
    }

    private static boolean isText(Node node) {
        return node.type.contains("string")
                || (node.is("binary_expression", "binary_operator")
                        && node.children.stream().anyMatch(MutationFinder::isText));
    }

    private void unary(Node node) {
        Node operator = node.children.get(0);
        if (operator.is("-")) {
            replace(Kind.SIGN, operator, "+", node);
        }
    }

    private void call(Node node) {
        Node name = node.child(syntax == Syntax.JAVA ? "name" : "function");
        while (name != null && name.is("qualified_identifier", "template_function")) {
            name = name.child("name");
        }
        Node list = node.child("arguments");
        if (name == null || list == null) {
            return;
        }
        String other = EXTREMES.get(textOf(name));
        if (other != null) {
            replace(Kind.MIN_MAX, name, other, node);
        }
        List<Node> arguments =
                list.children.stream().filter(child -> !child.is("(", ")", ",")).toList();
        if (syntax == Syntax.PYTHON && textOf(name).matches("x?range") && !arguments.isEmpty()) {
            Node bound = arguments.get(Math.min(1, arguments.size() - 1));
            if (!isNumber(bound) && !bound.is("list_splat", "unary_operator")) {
                replace(Kind.OFF_BY_ONE, bound, operand(bound) + " - 1", null);
                replace(Kind.OFF_BY_ONE, bound, operand(bound) + " + 1", null);
            }
        }
    }

    private void statement(Node node) {
        Node expression = node.children.get(0);
        if (node.isIn("switch_rule", "init_statement", "translation_unit")) {
            return;
        }
        Node operator = expression.child("operator");
        Node target = expression.child("left");
        if (operator != null && operator.is("+=", "-=") && !expression.contains(MutationFinder::isText)) {
            replace(Kind.SIGN, operator, operator.is("+=") ? "-=" : "+=", node);
        }
        boolean isNeeded = target != null
                && operator != null
                && operator.is("=")
                && unassigned.contains(textOf(target).replace("this.", ""));
        if (operator != null && operator.is("%=")) {
            replace(Kind.DROPPED_MODULUS, node, emptyStatement(), node);
        } else if (!isNeeded
                && expression.type.matches("call.*|method_invocation|.*assignment.*|(update|comma)_expression")) {
            drop(node);
        }
    }

    private void declarator(Node node) {
        Node declaration = node.parent;
        if (declaration != null
                && node.child("value") == null
                && (declaration.is("local_variable_declaration") || declaration.contains(one -> one.is("final")))) {
            unassigned.add(textOf(node.children.get(0)));
        }
    }

    private void drop(Node statement) {
        replace(Kind.DROPPED_STATEMENT, statement, emptyStatement(), statement);
    }

    private String emptyStatement() {
        return syntax == Syntax.PYTHON ? "pass" : ";";
    }

    private void number(Node node) {
        String literal = textOf(node);
        boolean isSize = node.closest(one -> one.is("array_declarator", "new_declarator", "dimensions_expr")) != null;
        for (String other : NumberChanges.of(literal)) {
            if (!isSize) {
                replace(
                        node.isIn("binary_expression", "binary_operator") && literal.equals("1")
                                ? Kind.OFF_BY_ONE
                                : Kind.CONSTANT,
                        node,
                        other,
                        node);
            }
        }
        if (literal.startsWith("-")) {
            replace(Kind.SIGN, node, "+" + literal.substring(1), node);
        }
        if (syntax != Syntax.PYTHON && literal.matches("[0-9]{1,9}[lL]+") && node.isIn("binary_expression")) {
            replace(Kind.NARROWER_TYPE, node, literal.replaceAll("[lL]", ""), null);
        }
    }

    private void type(Node node) {
        String name = textOf(node).replaceAll("\\s+", " ");
        String narrower = name.matches("(unsigned )?long( long)?( int)?")
                ? name.replaceFirst("long.*", "int")
                : name.equals("long double") ? "float" : NARROWER.get(name);
        // Only where a value is kept or computed. Elsewhere the types would mostly no longer match.
        boolean holdsValue = node.field.equals("type") || node.isIn("array_type");
        if (narrower != null && holdsValue && !node.isIn("sized_type_specifier")) {
            replace(Kind.NARROWER_TYPE, node, narrower, null);
        }
    }

    private void array(Node node) {
        Node size = node.is("dimensions_expr")
                ? node.children.get(1)
                : node.child(node.is("new_declarator") ? "length" : "size");
        if (size != null && !size.is("*")) {
            replace(Kind.SMALLER_ARRAY, size, operand(size) + " - 1", size);
            replace(
                    Kind.SMALLER_ARRAY,
                    size,
                    (size.is("binary_expression") ? "(" + textOf(size) + ")" : operand(size)) + " / 2",
                    size);
        }
    }

    /** The parser does not look into a macro, so only one that is a number or a type is mutated. */
    private void macro(Node node) {
        String body = textOf(node).split("//", 2)[0].stripTrailing();
        if (body.matches("long +long( +int)?")) {
            add(Kind.NARROWER_TYPE, node.start, node.start + body.length(), "int", null);
        }
        for (String other : NumberChanges.of(body)) {
            add(Kind.CONSTANT, node.start, node.start + body.length(), other, null);
        }
    }

    private boolean isNumber(Node node) {
        return !NumberChanges.of(textOf(node)).isEmpty();
    }

    /** The node's text, in parentheses if something could not simply be subtracted from it. */
    private String operand(Node node) {
        Node operator = node.child("operator");
        boolean bindsLoosely = node.type.matches("(conditional|ternary|named)_expression")
                || (node.type.matches("(binary|boolean)_.*")
                        && operator != null
                        && !operator.is("+", "-", "*", "/", "//", "%", "**"));
        return bindsLoosely ? "(" + textOf(node) + ")" : textOf(node);
    }

    private void replace(Kind kind, Node node, String replacement, @Nullable Node site) {
        add(kind, node.start, node.end, replacement, site);
    }

    private void add(Kind kind, int start, int end, String replacement, @Nullable Node site) {
        if (replacement.equals(text.substring(start, end)) || !edits.add(start + " " + end + " " + replacement)) {
            return;
        }
        // Two signs in a row would be read as ++ or --.
        boolean isSign = kind == Kind.SIGN || replacement.startsWith("-");
        String before = isSign && start > 0 && "+-".indexOf(text.charAt(start - 1)) >= 0 ? " " : "";
        String after = isSign && end < text.length() && "+-".indexOf(text.charAt(end)) >= 0 ? " " : "";
        found.add(new Mutation(
                kind,
                start,
                end,
                before + replacement + after,
                site == null || syntax == Syntax.PYTHON ? null : Sites.at(site, text)));
    }

    private String textOf(Node node) {
        return text.substring(node.start, node.end);
    }
}
