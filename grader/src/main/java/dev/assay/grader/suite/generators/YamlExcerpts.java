package dev.assay.grader.suite.generators;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Turns a map inside a YAML file into a file of its own. */
public final class YamlExcerpts {
    private final List<String> lines;

    YamlExcerpts(String text) {
        lines = text.lines().toList();
    }

    /** The lines below the map's key as they are written, or the same values in a plain layout if those do not stand alone. */
    String of(YamlNode map) {
        StringBuilder block = new StringBuilder();
        int margin = -1;
        for (String line : lines.subList(Math.min(map.line(), lines.size()), lines.size())) {
            int indent = line.length() - line.stripLeading().length();
            if (!line.isBlank()) {
                margin = margin < 0 ? indent : margin;
                if (indent < margin) {
                    break;
                }
                block.append(line.substring(margin)).append('\n');
            }
        }
        String plain = canonical(map);
        if (haveSameValues(block.toString(), plain)) {
            return block.toString();
        }
        return map.map().entrySet().stream()
                .map(entry -> scalar(entry.getKey()) + ": " + canonical(entry.getValue()) + "\n")
                .collect(Collectors.joining());
    }

    /** Whether two texts are YAML with the same values, whatever their layout and comments. */
    public static boolean haveSameValues(String one, String other) {
        try {
            return canonical(Yaml.parse(one, "")).equals(canonical(Yaml.parse(other, "")));
        } catch (InputException e) {
            return false;
        }
    }

    private static String canonical(YamlNode node) {
        if (node.isMap()) {
            return new TreeMap<>(node.map())
                    .entrySet().stream()
                            .map(entry -> scalar(entry.getKey()) + ": " + canonical(entry.getValue()))
                            .collect(Collectors.joining(", ", "{", "}"));
        }
        if (node.isList()) {
            return node.list().stream().map(YamlExcerpts::canonical).collect(Collectors.joining(", ", "[", "]"));
        }
        return node.isNull() ? "null" : scalar(node.text());
    }

    private static String scalar(String text) {
        return text.matches("-{0,2}\\w[\\w./+-]*") && !text.equalsIgnoreCase("null")
                ? text
                : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
