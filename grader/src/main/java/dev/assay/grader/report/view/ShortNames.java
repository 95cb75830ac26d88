package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Results;
import java.util.HashMap;
import java.util.Map;

/**
 * Benchmarks' names without what they all share, which a report says once.
 *
 * @param prefix the package that all have, with its last dot; may be empty
 * @param mode the mode of JMH that all have; may be empty
 */
public record ShortNames(String prefix, String mode) {
    static ShortNames of(Results results) {
        Map<String, Map<String, String>> params = new HashMap<>();
        results.comparisons().stream()
                .filter(one -> one.suite() == null)
                .forEach(one -> params.put(one.name(), one.params()));
        results.measurements().stream()
                .filter(one -> one.suite() == null)
                .forEach(one -> params.put(one.name(), one.params()));
        String prefix = null;
        String mode = null;
        for (Map.Entry<String, Map<String, String>> entry : params.entrySet()) {
            BenchmarkName name = BenchmarkName.of(entry.getKey(), entry.getValue());
            prefix = prefix == null ? name.prefix() : prefix;
            while (!name.prefix().startsWith(prefix)) {
                prefix = prefix.substring(0, prefix.lastIndexOf('.', prefix.length() - 2) + 1);
            }
            mode = mode == null || mode.equals(name.mode()) ? name.mode() : "";
        }
        return new ShortNames(requireNonNullElse(prefix, ""), requireNonNullElse(mode, ""));
    }

    public String of(String name) {
        String rest = name.startsWith(prefix) ? name.substring(prefix.length()) : name;
        return rest.endsWith(" " + mode) && !mode.isEmpty()
                ? rest.substring(0, rest.length() - mode.length() - 1)
                : rest;
    }

    /** The package without its last dot; may be empty. */
    public String packageName() {
        return prefix.isEmpty() ? "" : prefix.substring(0, prefix.length() - 1);
    }
}
