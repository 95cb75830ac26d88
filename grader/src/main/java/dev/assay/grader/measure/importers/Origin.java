package dev.assay.grader.measure.importers;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * All that a harness says about a benchmark, besides its name, that tells it apart from another.
 *
 * @param subject what was measured, such as the program, the job or the number of threads
 * @param settings how it was measured, such as the JVM and its options; these change in the course of a history
 */
record Origin(Map<String, String> subject, Map<String, String> settings) {
    static final Origin UNKNOWN = new Origin(Map.of(), Map.of());

    /** The key of a value that is shown alone, such as a program's or a job's name. */
    private static final String LABEL = "";

    private static final Pattern INCIDENTAL = Pattern.compile("(?i)(?:.*[ _-])?(?:"
            + "date|time|datetime|timestamp|seed|pid|run|round|rep|repeat|repetition|trial|sample|iteration|iter"
            + "|range|extra|note|comment|description|error|err|std|stdev|stddev|sd|variance|cv|min|max|mean|median|p\\d++"
            + ")s?(?:[ _-](?:id|index|number))?");

    /** Whether a field that the user named describes one repetition or its spread, and so tells no benchmarks apart. */
    static boolean isIncidental(String field) {
        return field.isEmpty() || INCIDENTAL.matcher(field).matches();
    }

    static Origin named(String label) {
        return UNKNOWN.withSubject(LABEL, label);
    }

    /** An empty value is left out. */
    Origin withSubject(String key, String value) {
        return new Origin(with(subject, key, value), settings);
    }

    /** An empty value is left out. */
    Origin withSetting(String key, String value) {
        return new Origin(subject, with(settings, key, value));
    }

    private static Map<String, String> with(Map<String, String> values, String key, String value) {
        Map<String, String> more = new LinkedHashMap<>(values);
        if (!value.isEmpty()) {
            more.put(key, value);
        }
        return more;
    }

    private String get(String key) {
        return subject.getOrDefault(key, settings.getOrDefault(key, ""));
    }

    /** For the distinct origins of one name, what each adds to it: as little as tells them apart, and nothing if it is alone. */
    static Map<Origin, String> suffixes(Collection<Origin> origins) {
        Set<String> keys = new LinkedHashSet<>();
        origins.forEach(origin -> keys.addAll(origin.subject.keySet()));
        origins.forEach(origin -> keys.addAll(origin.settings.keySet()));
        List<String> needed = new ArrayList<>();
        for (String key : keys) {
            long before = countDistinct(origins, needed);
            needed.add(key);
            if (countDistinct(origins, needed) == before) {
                needed.remove(key);
            }
        }
        return origins.stream().collect(Collectors.toMap(origin -> origin, origin -> origin.suffix(needed)));
    }

    private static long countDistinct(Collection<Origin> origins, List<String> keys) {
        return origins.stream().map(origin -> origin.suffix(keys)).distinct().count();
    }

    private String suffix(List<String> keys) {
        String text = keys.stream()
                .filter(key -> !get(key).isEmpty())
                .map(key -> key.equals(LABEL) ? get(key) : key + "=" + get(key))
                .collect(Collectors.joining(", "));
        return text.isEmpty() ? "" : " [" + text + "]";
    }
}
