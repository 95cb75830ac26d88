package dev.assay.grader.timing;

import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The values of a command's parameters, in texts. The forms are hyperfine's, so that names match those in its files. */
public final class Parameters {
    private Parameters() {}

    public static String placeholder(String name) {
        return "{" + name + "}";
    }

    /** Replaces each placeholder by its value. A value is not searched for further placeholders. */
    public static String expand(String template, Map<String, String> values) {
        if (values.isEmpty()) {
            return template;
        }
        String any = values.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|", "\\{(", ")}"));
        return Pattern.compile(any)
                .matcher(template)
                .replaceAll(match -> Matcher.quoteReplacement(values.getOrDefault(match.group(1), "")));
    }

    /** Like {@code sort (n = 10)}. With no values, it is just the name. */
    public static String append(String name, Map<String, String> values) {
        StringJoiner text = new StringJoiner(", ", " (", ")").setEmptyValue("");
        new TreeMap<>(values).forEach((parameter, value) -> text.add(parameter + " = " + value));
        return name + text;
    }
}
