package dev.assay.grader.timing.profile;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;

/** Adds the samples of one Flight Recorder file to a profile. An inlined method has a frame like any other. */
final class Recording {
    private static final Pattern LIBRARY =
            Pattern.compile("(java|javax|jdk|sun|com\\.sun|kotlin|scala|org\\.openjdk\\.jmh\\.infra)\\..*");

    /** The generated loop that calls a benchmark's method. */
    private static final Pattern JMH_LOOP = Pattern.compile(".*(\\.[^.]+)_(thrpt|avgt|sample|ss)_jmhStub");

    private static final Pattern JMH_OWN = Pattern.compile("org\\.openjdk\\.jmh\\.runner\\..*|.*_jmhTest\\..*");

    private static final Map<String, String> PRIMITIVES = Map.of(
            "Z", "boolean", "B", "byte", "C", "char", "S", "short", "I", "int", "J", "long", "F", "float", "D",
            "double");

    private final Profile profile;
    private final boolean jmh;

    /** The reader gives one object for all samples with the same stack. The inner key is the allocated type, or empty. */
    private final IdentityHashMap<RecordedStackTrace, Map<String, Double>> samples = new IdentityHashMap<>();

    Recording(Profile profile, boolean jmh) {
        this.profile = profile;
        this.jmh = jmh;
    }

    void read(Path file, Instant from, Instant to) throws IOException {
        try (RecordingFile events = new RecordingFile(file)) {
            while (events.hasMoreEvents()) {
                RecordedEvent event = events.readEvent();
                Instant time = event.getStartTime();
                if (event.getStackTrace() != null && !time.isBefore(from) && !time.isAfter(to)) {
                    count(event);
                }
            }
        }
        samples.forEach((trace, costs) -> {
            List<String> methods = jmh ? inBenchmark(methods(trace)) : inProgram(methods(trace));
            if (!methods.isEmpty()) {
                costs.forEach((type, cost) -> profile.add(stack(methods, type), cost));
            }
        });
    }

    private void count(RecordedEvent event) {
        long cost = switch (event.getEventType().getName()) {
            case "jdk.ExecutionSample" -> 1;
            case "jdk.ObjectAllocationInNewTLAB" -> event.getLong("tlabSize");
            case "jdk.ObjectAllocationOutsideTLAB" -> event.getLong("allocationSize");
            default -> 0;
        };
        if (cost > 0) {
            String type = event.hasField("objectClass")
                    ? event.getClass("objectClass").getName()
                    : "";
            samples.computeIfAbsent(event.getStackTrace(), key -> new HashMap<>())
                    .merge(type, (double) cost, Double::sum);
        }
    }

    /** Outermost first. The JVM's hidden methods, such as those behind a lambda, have other names in every run. */
    private static List<String> methods(RecordedStackTrace trace) {
        List<String> methods = new ArrayList<>();
        for (RecordedFrame frame : trace.getFrames()) {
            RecordedMethod method = frame.getMethod();
            if (method != null && !method.isHidden()) {
                methods.add(0, method.getType().getName() + "." + method.getName());
            }
        }
        return methods;
    }

    /** Empty for the recorder's own work. */
    private List<String> inProgram(List<String> methods) {
        if (methods.stream().anyMatch(method -> method.startsWith("jdk.jfr."))) {
            return List.of();
        }
        String first = methods.isEmpty() ? "" : methods.get(0);
        if (first.endsWith(".main") && !LIBRARY.matcher(first).matches()) {
            profile.mainClass = first.substring(0, first.lastIndexOf('.'));
        }
        return methods;
    }

    /** The frames from the benchmark's method on, or all those of a thread that it started. Empty for the rest. */
    static List<String> inBenchmark(List<String> methods) {
        for (int i = 0; i + 1 < methods.size(); i++) {
            Matcher loop = JMH_LOOP.matcher(methods.get(i));
            if (loop.matches()) {
                return methods.get(i + 1).endsWith(loop.group(1)) ? methods.subList(i + 1, methods.size()) : List.of();
            }
        }
        boolean own = methods.stream()
                .anyMatch(method ->
                        method.startsWith("jdk.jfr.") || JMH_OWN.matcher(method).matches());
        return own ? List.of() : methods;
    }

    private static List<Profile.Frame> stack(List<String> methods, String allocatedType) {
        List<Profile.Frame> stack = new ArrayList<>();
        for (String method : methods) {
            stack.add(new Profile.Frame(method, LIBRARY.matcher(method).matches()));
        }
        if (!allocatedType.isEmpty()) {
            stack.add(new Profile.Frame("new " + sourceName(allocatedType), true));
        }
        return stack;
    }

    /** {@code int[][]} for {@code [[I}. */
    private static String sourceName(String type) {
        int dimensions = type.lastIndexOf('[') + 1;
        String element = type.substring(dimensions);
        if (dimensions > 0) {
            element = PRIMITIVES.getOrDefault(element, element.replaceAll("^L|;$", ""));
        }
        return element.replaceFirst("\\$\\$Lambda.*", "\\$Lambda") + "[]".repeat(dimensions);
    }
}
