package dev.assay.grader.program.language;

import dev.assay.grader.process.SystemLimits;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Fills the placeholders in a language's commands. A value is one word, or several whole words, and is never re-read. */
public final class CommandTemplate {
    private static final List<String> ALWAYS = List.of("tool", "bin", "java", "main", "sources");
    private static final List<String> IN_RUNS = List.of("dir", "class", "jvm", "heapMiB", "stackKiB");

    /** What a JVM or Node.js needs besides its heap. */
    private static final long RUNTIME_MIB = 48;

    private static final long LARGEST_STACK_MIB = 1024;
    private static final long USUAL_STACK_KIB = 7 * 1024;
    private static final long UNLIMITED_HEAP_MIB = 2048;

    private CommandTemplate() {}

    /** Refuses a placeholder that the command cannot have. */
    static void check(List<String> words, boolean isBuild) {
        Map<String, List<String>> known = new LinkedHashMap<>();
        for (List<String> names : isBuild ? List.of(ALWAYS) : List.of(ALWAYS, IN_RUNS)) {
            for (String name : names) {
                known.put(name, List.of(""));
            }
        }
        fill(words, known);
    }

    public static List<String> fill(List<String> words, Map<String, List<String>> values) {
        List<String> filled = new ArrayList<>();
        for (String word : words) {
            List<String> whole = word.startsWith("{") && word.endsWith("}")
                    ? values.get(word.substring(1, word.length() - 1))
                    : null;
            filled.addAll(whole != null ? whole : List.of(fillWithin(word, values)));
        }
        return filled;
    }

    /** A shell's {@code ${NAME}} is left alone. */
    private static String fillWithin(String word, Map<String, List<String>> values) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < word.length(); i++) {
            int close = word.charAt(i) == '{' && !word.startsWith("$", i - 1) ? word.indexOf('}', i) : -1;
            if (close < 0) {
                out.append(word.charAt(i));
                continue;
            }
            List<String> value = values.get(word.substring(i + 1, close));
            if (value == null) {
                throw new BadValueException(
                        Text.quote(word.substring(i, close + 1)) + " is not a placeholder of this command",
                        "use one of {" + String.join("}, {", values.keySet()) + "}");
            }
            out.append(String.join(" ", value));
            i = close;
        }
        return out.toString();
    }

    /** The placeholders that depend on the memory limit. */
    public static Map<String, List<String>> forMemory(long limitBytes) {
        long limit = Math.min(limitBytes, SystemLimits.largestReservation()) / Units.MIB;
        // Garbage must be collected before the process reaches the limit, so the heap is smaller than that.
        long heap = limitBytes == 0 ? UNLIMITED_HEAP_MIB : Math.max(8, Math.max(limit - RUNTIME_MIB, limit / 4));
        long stackKiB = limitBytes == 0 ? USUAL_STACK_KIB : Math.max(1, Math.min(limit, LARGEST_STACK_MIB)) * 1024;
        // The collector and the processor count are fixed, so that pinning a run to one core changes neither.
        // There is no larger class-data archive: it changes default hash codes, and so could change a verdict.
        List<String> jvm = new ArrayList<>(List.of(
                "-XX:+UseSerialGC",
                "-XX:ActiveProcessorCount=" + Runtime.getRuntime().availableProcessors(),
                "-XX:-UsePerfData",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Dfile.encoding=UTF-8",
                "-Djava.io.tmpdir=.",
                "-Xss" + stackKiB + "k"));
        if (limitBytes != 0) {
            // A small young generation leaves room for one large array.
            jvm.addAll(List.of(
                    "-Xms" + heap + "m", "-Xmx" + heap + "m", "-Xmn" + Math.max(2, Math.min(heap / 10, 64)) + "m"));
        }
        return Map.of(
                "heapMiB", List.of(Long.toString(heap)), "stackKiB", List.of(Long.toString(stackKiB)), "jvm", jvm);
    }
}
