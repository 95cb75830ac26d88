package dev.assay.grader.model;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Single rows of the model, with usual values. Further arguments are names and values in turn. */
public final class SampleRows {
    private SampleRows() {}

    public static CaseResult result(
            String solution, String caseName, Verdict verdict, double cpuSeconds, Object... fields) {
        return RecordBuilder.of(CaseResult.class)
                .set("suite", "sort")
                .set("solution", solution)
                .set("caseName", caseName)
                .set("verdict", verdict)
                .set("cpuSeconds", cpuSeconds)
                .set("wallSeconds", cpuSeconds * 2)
                .set("peakMemoryBytes", 3L << 20)
                .setAll(fields)
                .build();
    }

    public static SolutionResult solution(String name, Verdict verdict, int passed, int cases, Object... fields) {
        return RecordBuilder.of(SolutionResult.class)
                .set("suite", "sort")
                .set("solution", name)
                .set("verdict", verdict)
                .set("score", 100.0 * passed / cases)
                .set("maxScore", 100.0)
                .set("passed", passed)
                .set("cases", cases)
                .set("language", "C")
                .set("timeLimitSeconds", 1.0)
                .setAll(fields)
                .build();
    }

    public static SuiteInfo suite(List<SuiteInfo.CaseInfo> cases, Object... fields) {
        return RecordBuilder.of(SuiteInfo.class)
                .set("name", "sort")
                .set("path", "tests/sort")
                .set("timeLimitSeconds", 1.0)
                .set("memoryLimitBytes", 256L << 20)
                .set("outputLimitBytes", 64L << 20)
                .set("judging", "tokens")
                .set("cases", cases)
                .setAll(fields)
                .build();
    }

    public static SuiteInfo.CaseInfo input(String name, long bytes, String start) {
        return RecordBuilder.of(SuiteInfo.CaseInfo.class)
                .set("name", name)
                .set("inputBytes", bytes)
                .set("inputStart", start)
                .build();
    }

    public static CaseResult.Detail detail(String expected, String actual, String stderr) {
        int from = Arrays.mismatch(expected.toCharArray(), actual.toCharArray());
        Difference difference = new Difference(
                new Difference.Excerpt(1, List.of("3", expected), 1, from, expected.length()),
                new Difference.Excerpt(1, List.of("3", actual), 1, from, actual.length()));
        return RecordBuilder.of(CaseResult.Detail.class)
                .set("difference", difference)
                .set("stderr", stderr)
                .build();
    }

    public static Finding finding(
            Finding.Severity severity, String code, String path, String message, Object... fields) {
        return RecordBuilder.of(Finding.class)
                .set("severity", severity)
                .set("code", code)
                .set("suite", "sort")
                .set("path", path)
                .set("message", message)
                .setAll(fields)
                .build();
    }

    public static Comparison comparison(
            String name, Comparison.Status status, double ratio, double margin, Object... fields) {
        return RecordBuilder.of(Comparison.class)
                .set("name", name)
                .set("baseline", "main")
                .set("candidate", "patch")
                .set("metric", "cpu")
                .set("unit", "s")
                .set("oldValue", 0.5)
                .set("newValue", 0.5 * ratio)
                .set("ratio", ratio)
                .set("low", ratio - margin)
                .set("high", ratio + margin)
                .set("pairs", 3)
                .set("schedule", "duet")
                .set("threshold", 0.05)
                .set("status", status)
                .set("oldSamples", List.of(0.49, 0.5, 0.51))
                .set("newSamples", List.of(0.495 * ratio, 0.5 * ratio, 0.505 * ratio))
                .setAll(fields)
                .build();
    }

    static Comparison oneSided(String name, Comparison.Status status, String absent) {
        return RecordBuilder.from(
                        comparison(name, status, 1, 0, "ratio", null, "low", null, "high", null, "pairs", null))
                .set(absent + "Value", null)
                .set(absent + "Samples", List.of())
                .build();
    }

    public static Measurement measurement(String name, double value, Object... fields) {
        return RecordBuilder.of(Measurement.class)
                .set("name", name)
                .set("program", "patch")
                .set("metric", "cpu")
                .set("unit", "s")
                .set("value", value)
                .set("low", value * 0.99)
                .set("high", value * 1.01)
                .set("samples", List.of(value * 0.995, value, value * 1.005))
                .setAll(fields)
                .build();
    }

    public static Environment machine(String commit) {
        return RecordBuilder.of(Environment.class)
                .set("assay", "0.1.0")
                .set("startedAt", "2026-03-01T09:30:00Z")
                .set("elapsedSeconds", 12.5)
                .set("os", "Linux 6.1")
                .set("processor", "Example CPU")
                .set("cores", 4)
                .set("memoryBytes", 16L << 30)
                .set("java", "17.0.9")
                .set("runner", "supervisor")
                .set("sandbox", Map.of("landlock", "on"))
                .set("toolchains", Map.of("C", "gcc 12.2"))
                .set("commit", commit)
                .set("method", Map.of("jobs", "4"))
                .build();
    }
}
