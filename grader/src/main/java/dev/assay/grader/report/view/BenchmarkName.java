package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The parts of a benchmark's name, by the customs of the harnesses. A name that follows none is a method with no group.
 *
 * @param prefix the package with its last dot, or empty
 * @param group the class, or what the harness has in its place; may be empty
 * @param mode such as JMH's {@code avgt}; may be empty
 */
record BenchmarkName(String prefix, String group, String method, Map<String, String> params, String mode) {
    /** What tells two benchmarks of one name apart, such as {@code [threads=4]}. */
    private static final Pattern ORIGIN = Pattern.compile("(?s)(.+)( \\[[^\\[\\]]*])");

    /** JMH and BenchmarkDotNet: {@code a.b.Class.method(n=10) avgt}. Without a mode, a class starts with a capital. */
    private static final Pattern DOTTED =
            Pattern.compile("(?sU)([\\w$.]*\\.)?((?:\\p{Lu}|\\w(?=.* (?:thrpt|avgt|sample|ss)$))[\\w$]*)"
                    + "\\.([\\w$]+(?::[^( ]+)?)(?:\\((.*)\\))?(?: (thrpt|avgt|sample|ss))?");

    private static final Pattern PYTEST = Pattern.compile("(?s)(.+)::([^\\[]+)(?:\\[(.*)])?");
    private static final Pattern GO_PACKAGE = Pattern.compile("(?s)(\\S+\\.)(Benchmark[^.]*(?:/.*)?)");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)(\\w+)(?:=|: ?(?!:))(.+)");
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}(\\.\\d{1,18})?");
    private static final Set<String> CLOCKS = Set.of("real_time", "manual_time", "process_time");

    static boolean isNumber(String value) {
        return NUMBER.matcher(value).matches();
    }

    /** @param known the parameters that the results list, which need not be read from the name */
    static BenchmarkName of(String name, Map<String, String> known) {
        Matcher origin = ORIGIN.matcher(name);
        String suffix = origin.matches() ? origin.group(2) : "";
        String bare = withoutValues(name.substring(0, name.length() - suffix.length()), known);
        Map<String, String> params = new TreeMap<>(known);
        Matcher dotted = DOTTED.matcher(bare);
        if (dotted.matches()) {
            String listed = requireNonNullElse(dotted.group(4), "");
            if (known.isEmpty() && !listed.isEmpty()) {
                for (String part : listed.split("&|, (?=\\w+[=:])", -1)) {
                    addParameter(part, params);
                }
            }
            return new BenchmarkName(
                    requireNonNullElse(dotted.group(1), ""),
                    dotted.group(2),
                    dotted.group(3) + suffix,
                    params,
                    requireNonNullElse(dotted.group(5), ""));
        }
        Matcher pytest = PYTEST.matcher(bare);
        if (bare.contains(".py::") && pytest.matches()) {
            if (pytest.group(3) != null) {
                params.put("case", pytest.group(3));
            }
            return new BenchmarkName("", pytest.group(1), pytest.group(2) + suffix, params, "");
        }
        return ofPath(bare, suffix, params);
    }

    /** Go, criterion and Google Benchmark: {@code group/method/n=10}, or with a bare number for a parameter. */
    private static BenchmarkName ofPath(String name, String suffix, Map<String, String> params) {
        Matcher go = GO_PACKAGE.matcher(name);
        boolean packaged = go.matches();
        List<String> words = new ArrayList<>();
        String clock = "";
        for (String part : (packaged ? go.group(2) : name).split("/", -1)) {
            if (!words.isEmpty() && CLOCKS.contains(part)) {
                clock = part;
            } else if (!words.isEmpty()
                    && (isNumber(part) || ASSIGNMENT.matcher(part).matches())) {
                addParameter(part, params);
            } else {
                words.add(part);
            }
        }
        String method = words.remove(words.size() - 1);
        return new BenchmarkName(packaged ? go.group(1) : "", String.join("/", words), method + suffix, params, clock);
    }

    private static void addParameter(String text, Map<String, String> params) {
        Matcher named = ASSIGNMENT.matcher(text);
        if (named.matches()) {
            params.put(named.group(1), named.group(2));
        } else {
            params.put(params.containsKey("input") ? "input" + (params.size() + 1) : "input", text);
        }
    }

    /** A command's name is the same for all values: it has placeholders. Where the results lack that form, it is rebuilt. */
    static BenchmarkName ofCommand(Measurement one) {
        String program = withoutValues(one.program(), one.params());
        boolean named = one.suite() != null || one.name().startsWith(program);
        String method = named || program.contains("{") ? program : withoutValues(one.name(), one.params());
        if (one.params().keySet().stream().noneMatch(key -> program.contains("{" + key + "}"))
                && !one.name().equals(method + values(one.params()))) {
            for (Map.Entry<String, String> param : new TreeMap<>(one.params()).entrySet()) {
                method = method.replaceAll(
                        "(?<!\\d|\\d\\.|\\{)" + Pattern.quote(param.getValue()) + "(?!\\.?\\d)",
                        Matcher.quoteReplacement(param.getValue().isEmpty() ? "" : "{" + param.getKey() + "}"));
            }
        }
        return new BenchmarkName("", requireNonNullElse(one.suite(), ""), method, new TreeMap<>(one.params()), "");
    }

    private static String withoutValues(String name, Map<String, String> params) {
        String values = values(params);
        return name.endsWith(values) ? name.substring(0, name.length() - values.length()) : name;
    }

    /** What follows the name of a command that does not use its parameters' placeholders. */
    private static String values(Map<String, String> params) {
        return params.isEmpty()
                ? ""
                : new TreeMap<>(params)
                        .entrySet().stream()
                                .map(param -> param.getKey() + " = " + param.getValue())
                                .collect(Collectors.joining(", ", " (", ")"));
    }

    /** Whether it names a further figure of a benchmark, such as {@code method:p0.99}. */
    boolean isSubScore() {
        return method.replace("::", "").contains(":");
    }
}
