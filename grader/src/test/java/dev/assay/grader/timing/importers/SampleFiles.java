package dev.assay.grader.timing.importers;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Result files as JMH and hyperfine write them. */
public final class SampleFiles {
    private SampleFiles() {}

    /** One entry of a JMH file, with one iteration in each fork. {@code more} holds further fields, each with its comma. */
    public static String entry(String benchmark, String mode, String unit, String more, double... forks) {
        return """
                {"jmhVersion": "1.37", "benchmark": "%s", "mode": "%s", %s
                 "primaryMetric": {"score": %s, "scoreError": "NaN", "scoreConfidence": ["NaN", "NaN"],
                                   "scoreUnit": "%s", "rawData": [%s]}}""".formatted(
                benchmark,
                mode,
                more,
                Arrays.stream(forks).average().orElseThrow(),
                unit,
                Arrays.stream(forks).mapToObj(score -> "[" + score + "]").collect(Collectors.joining(", ")));
    }

    public static String time(String benchmark, double... forks) {
        return entry(benchmark, "avgt", "ns/op", "", forks);
    }

    public static String jmh(String... entries) {
        return "[" + String.join(",\n", entries) + "]\n";
    }

    public static String hyperfine(String command, double seconds, String exitCode) {
        return """
                {"results": [{"command": "%1$s", "mean": %2$s, "stddev": null, "user": %2$s, "system": 0.0,
                              "times": [%2$s], "exit_codes": [%3$s], "parameters": {"n": "3"}}]}""".formatted(command, seconds, exitCode);
    }
}
