package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

    /** The keys whose values are names. These are shown alone, and may differ between the two sides of a comparison. */
    private static final Set<String> NAMES = Set.of("program", "job", "id");

    private static final Pattern INCIDENTAL = Pattern.compile("(?i)(?:.*[ _-])?(?:"
            + "date|time|datetime|timestamp|seed|pid|run|round|rep|repeat|repetition|trial|sample|iteration|iter"
            + "|range|extra|note|comment|description|error|err|std|stdev|stddev|sd|variance|cv|min|max|mean|median|p\\d++"
            + ")s?(?:[ _-](?:id|index|number))?");

    /** Whether a field that the user named describes one repetition or its spread, and so tells no benchmarks apart. */
    static boolean isIncidental(String field) {
        return field.isEmpty() || INCIDENTAL.matcher(field).matches();
    }

    static Origin ofProgram(String name) {
        return UNKNOWN.withSubject("program", name);
    }

    /** What makes two measurements of one name different work, such as {@code threads=1 and threads=4}; empty if nothing does. */
    static Optional<String> difference(Measurement old, Measurement now) {
        return now.origin().keySet().stream()
                .filter(key -> !NAMES.contains(key) && old.origin().containsKey(key))
                .filter(key ->
                        !Objects.equals(old.origin().get(key), now.origin().get(key)))
                .findFirst()
                .map(key -> key + "=" + old.origin().get(key) + " and " + key + "="
                        + now.origin().get(key));
    }

    /**
     * A name is plain while it is alone, and gets a suffix when another benchmark takes it too. This gives a benchmark of the
     * new run the form that an earlier run has for the same origin.
     */
    static Results withNamesOf(List<Results> earlier, Results now) {
        Map<List<Object>, Set<String>> olds = namesByIdentity(earlier);
        Map<List<Object>, Set<String>> news = namesByIdentity(List.of(now));
        Set<String> own = now.measurements().stream().map(Measurement::name).collect(Collectors.toSet());
        return now.withMeasurements(now.measurements().stream()
                .map(one -> {
                    Set<String> names = olds.getOrDefault(identity(one), Set.of());
                    boolean certain = !one.origin().isEmpty()
                            && names.size() == 1
                            && news.getOrDefault(identity(one), Set.of()).size() == 1
                            && names.stream().noneMatch(own::contains);
                    return certain ? one.identifiedBy(names.iterator().next(), one.origin()) : one;
                })
                .toList());
    }

    private static Map<List<Object>, Set<String>> namesByIdentity(List<Results> runs) {
        return runs.stream()
                .flatMap(run -> run.measurements().stream())
                .collect(Collectors.groupingBy(
                        Origin::identity, Collectors.mapping(Measurement::name, Collectors.toSet())));
    }

    /** The name without the suffix that its own subject explains, and that subject. */
    private static List<Object> identity(Measurement one) {
        Origin origin = new Origin(one.origin(), Map.of());
        String plain = one.origin().keySet().stream()
                .map(key -> origin.suffix(List.of(key)))
                .filter(one.name()::endsWith)
                .findFirst()
                .map(suffix -> one.name().substring(0, one.name().length() - suffix.length()))
                .orElse(one.name());
        return List.of(plain, one.origin());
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
                .map(key -> NAMES.contains(key) ? get(key) : key + "=" + get(key))
                .collect(Collectors.joining(", "));
        return text.isEmpty() ? "" : " [" + text + "]";
    }
}
