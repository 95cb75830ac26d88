package dev.assay.grader.timing.importers;

import dev.assay.grader.support.Text;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Collects how JMH benchmarks were run, for the report. Each setting lists the values that it had. */
public final class JmhMethod {
    private static final int MAX_VALUES = 3;

    /** What JMH and Assay give every fork. */
    private static final Pattern OWN_FLAG = Pattern.compile(
            "-XX:CompileCommandFile=.*|-XX:\\+Unlock\\w+VMOptions|-DcompilerBlackholesEnabled.*|-Djava.io.tmpdir=.*|-D(assay|jmh)\\..*");

    private final Map<String, Set<String>> values = new LinkedHashMap<>();

    /** An empty text stands for what is not known. */
    public void add(String forks, String warmups, String warmupTime, String iterations, String time) {
        put("forks", forks);
        put("warm-up", warmups.equals("0") ? "none" : times(warmups, warmupTime));
        put("iterations", times(iterations, time));
    }

    /** Reports get published, so the value of a property or an agent's options, which may be a secret, is left out. */
    public void addFlags(List<String> flags) {
        String text = flags.stream()
                .filter(flag -> flag.startsWith("-") && !OWN_FLAG.matcher(flag).matches())
                .map(flag -> flag.replaceFirst("(?s)^(-D[^=]*|-(?:java)?agent[^=]*)=.*", "$1=…"))
                .collect(Collectors.joining(" "));
        put("JVM flags", text.isEmpty() ? "none" : text);
    }

    private static String times(String count, String length) {
        return count.isEmpty() || length.isEmpty() ? count : count + " × " + length;
    }

    private void put(String label, String value) {
        if (!value.isEmpty()) {
            values.computeIfAbsent(label, key -> new LinkedHashSet<>()).add(value);
        }
    }

    /** By label, as in {@link dev.assay.grader.model.Environment#method}. */
    public Map<String, String> lines() {
        Map<String, String> lines = new LinkedHashMap<>();
        values.forEach((label, own) -> lines.put(label, Text.some(own, MAX_VALUES)));
        return lines;
    }
}
