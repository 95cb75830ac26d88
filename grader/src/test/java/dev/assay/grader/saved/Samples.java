package dev.assay.grader.saved;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Result files as JMH and hyperfine write them. */
final class Samples {
    private Samples() {}

    /** One entry of a JMH file, with one iteration in each fork. {@code more} holds further fields, each with its comma. */
    static String entry(String benchmark, String mode, String unit, String more, double... forks) {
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

    static String time(String benchmark, double... forks) {
        return entry(benchmark, "avgt", "ns/op", "", forks);
    }

    static String jmh(String... entries) {
        return "[" + String.join(",\n", entries) + "]\n";
    }

    static String hyperfine(String command, double seconds, String exitCode) {
        return """
                {"results": [{"command": "%1$s", "mean": %2$s, "stddev": null, "user": %2$s, "system": 0.0,
                              "times": [%2$s], "exit_codes": [%3$s], "parameters": {"n": "3"}}]}""".formatted(command, seconds, exitCode);
    }
}
