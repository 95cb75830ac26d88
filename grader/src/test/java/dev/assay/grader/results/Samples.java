package dev.assay.grader.results;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Models for tests of the results file and the reports. Fields that a test does not name are null, empty or 0. */
public final class Samples {
    /** Text that means something in HTML, XML, CSV, Markdown, a terminal and a CI log. */
    public static final String HOSTILE =
            "=1+1 </script><img src=x onerror=alert(1)> a|b \\| `c` *d* @e \"q\" ]]> \u001b[2J\0\ud800\n::error::x 100%";

    private Samples() {}

    public static Draft<Results> run(String command) {
        return Draft.of(Results.class).set("command", command).set("complete", true);
    }

    public static CaseResult result(
            String solution, String caseName, Verdict verdict, double cpuSeconds, Object... fields) {
        return Draft.of(CaseResult.class)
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
        return Draft.of(SolutionResult.class)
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
        return Draft.of(SuiteInfo.class)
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
        return Draft.of(SuiteInfo.CaseInfo.class)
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
        return Draft.of(CaseResult.Detail.class)
                .set("difference", difference)
                .set("stderr", stderr)
                .build();
    }

    public static Finding finding(
            Finding.Severity severity, String code, String path, String message, Object... fields) {
        return Draft.of(Finding.class)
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
        return Draft.of(Comparison.class)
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

    private static Comparison oneSided(String name, Comparison.Status status, String absent) {
        return Draft.from(comparison(name, status, 1, 0, "ratio", null, "low", null, "high", null, "pairs", null))
                .set(absent + "Value", null)
                .set(absent + "Samples", List.of())
                .build();
    }

    public static Measurement measurement(String name, double value, Object... fields) {
        return Draft.of(Measurement.class)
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
        return Draft.of(Environment.class)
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

    /** Four solutions on three cases: one passes narrowly, two fail, and one does not build. */
    public static Results graded() {
        return run("grade")
                .set("environment", machine("0123456789abcdef"))
                .set(
                        "suites",
                        List.of(suite(List.of(
                                input("1", 8, "3\n3 1 2\n"),
                                input("2", 900, "300\n7 5"),
                                input("10", 90_000, "30000\n9 4")))))
                .set(
                        "results",
                        List.of(
                                result("merge.c", "1", Verdict.AC, 0.001),
                                result("merge.c", "2", Verdict.AC, 0.02),
                                result(
                                        "merge.c",
                                        "10",
                                        Verdict.AC,
                                        0.875,
                                        "marks",
                                        Set.of(CaseResult.Mark.NEAR_TIME_LIMIT)),
                                result(
                                        "off.c",
                                        "1",
                                        Verdict.WA,
                                        0.001,
                                        "message",
                                        "line 2, token 2: expected 2, got 3",
                                        "detail",
                                        detail("1 2 3", "1 3\t2 ", "swapped\n")),
                                result("off.c", "2", Verdict.AC, 0.002),
                                result("off.c", "10", Verdict.RTE, 0.003, "message", "killed by SIGSEGV"),
                                result("slow.c", "1", Verdict.AC, 0.001),
                                result("slow.c", "2", Verdict.TLE, 1.25, "message", "over 1 s of CPU time"),
                                CaseResult.notRun("sort", "slow.c", "10", Verdict.SKIPPED, null)))
                .set(
                        "solutions",
                        List.of(
                                solution("merge.c", Verdict.AC, 3, 3),
                                solution("off.c", Verdict.WA, 1, 3, "rerun", "assay grade tests/sort -s off.c"),
                                solution("slow.c", Verdict.TLE, 1, 3),
                                solution(
                                        "typo.c",
                                        Verdict.CE,
                                        0,
                                        3,
                                        "message",
                                        "typo.c: In function 'main':\ntypo.c:3: error: expected ';'")))
                .set(
                        "findings",
                        List.of(
                                finding(Finding.Severity.WARNING, "crlf", "2.in", "it has CRLF line ends"),
                                finding(
                                        Finding.Severity.ERROR,
                                        "missing-answer",
                                        "3.in",
                                        "it has no answer",
                                        "fix",
                                        "add 3.ans")))
                .build();
    }

    /** A comparison of every status. */
    public static Results gated() {
        return run("gate")
                .set("environment", machine("0123456789abcdef"))
                .set(
                        "comparisons",
                        List.of(
                                comparison("parse", Comparison.Status.UNCHANGED, 1.0, 0.015625),
                                comparison("sort", Comparison.Status.REGRESSION, 1.125, 0.03125),
                                comparison("merge", Comparison.Status.IMPROVEMENT, 0.75, 0.03125),
                                comparison(
                                        "print",
                                        Comparison.Status.INCONCLUSIVE,
                                        1.03125,
                                        0.125,
                                        "note",
                                        "about 40 more pairs would settle it"),
                                oneSided("gone", Comparison.Status.MISSING, "new"),
                                oneSided("added", Comparison.Status.NEW, "old")))
                .set("measurements", List.of(measurement("sort", 0.5, "program", "main"), measurement("sort", 0.5625)))
                .build();
    }

    /** Earlier runs of {@link #gated}, in which {@code sort} took these times. */
    public static List<Results> history(double... seconds) {
        return IntStream.range(0, seconds.length)
                .mapToObj(i -> run("bench")
                        .set("environment", machine("c" + i))
                        .set("measurements", List.of(measurement("sort", seconds[i])))
                        .build())
                .toList();
    }

    /** A run in which every text that a user controls is {@code text}. */
    public static Results named(String text) {
        return run("grade")
                .set(
                        "environment",
                        Draft.from(machine(text))
                                .set("processor", text)
                                .set("method", Map.of(text, text))
                                .build())
                .set(
                        "suites",
                        List.of(suite(List.of(input(text, 500, text)), "name", text, "path", text, "judging", text)))
                .set(
                        "results",
                        List.of(result(
                                text,
                                text,
                                Verdict.WA,
                                0.5,
                                "suite",
                                text,
                                "message",
                                text,
                                "detail",
                                detail("", text, text + "\n```\n" + text))))
                .set(
                        "solutions",
                        List.of(solution(
                                text,
                                Verdict.WA,
                                0,
                                1,
                                "suite",
                                text,
                                "message",
                                text,
                                "language",
                                text,
                                "rerun",
                                text)))
                .set("findings", List.of(finding(Finding.Severity.ERROR, text, text, text, "suite", text, "fix", text)))
                .set(
                        "comparisons",
                        List.of(comparison(
                                text,
                                Comparison.Status.REGRESSION,
                                2,
                                0.5,
                                "baseline",
                                text,
                                "candidate",
                                text,
                                "metric",
                                text,
                                "unit",
                                text,
                                "schedule",
                                text,
                                "note",
                                text)))
                .set("measurements", List.of(measurement(text, 1, "program", text, "metric", text, "unit", text)))
                .build();
    }

    /** A class's hand-ins. About {@code failing} of the results fail, each with a long message of its own. */
    public static Results course(int solutions, int cases, double failing) {
        SplittableRandom random = new SplittableRandom(1);
        List<SuiteInfo.CaseInfo> inputs = IntStream.range(0, cases)
                .mapToObj(c -> input("secret/" + c, 100L + 200L * c, (c + " 71 28 18\n").repeat(30)))
                .toList();
        List<CaseResult> results = new ArrayList<>();
        List<SolutionResult> summaries = new ArrayList<>();
        for (int s = 0; s < solutions; s++) {
            String name = "student-" + s + ".c";
            double slowest = 0.8 * random.nextDouble();
            int failed = 0;
            for (int c = 0; c < cases; c++) {
                double seconds = (0.001 + slowest * c * c / cases / cases) * (0.9 + 0.2 * random.nextDouble());
                long memory = (3L << 20) + 9000L * (c % 5000);
                CaseResult result = result(name, inputs.get(c).name(), Verdict.AC, seconds, "peakMemoryBytes", memory);
                if (random.nextDouble() < failing) {
                    String got = Long.toString(random.nextLong()).repeat(6);
                    result = Draft.from(result)
                            .set("verdict", Verdict.WA)
                            .set("message", "line 2, token 1: expected <none>, got " + got)
                            .set("detail", failed++ < 10 ? detail("", got, "<debug> ".repeat(250)) : null)
                            .build();
                }
                results.add(result);
            }
            summaries.add(solution(name, failed == 0 ? Verdict.AC : Verdict.WA, cases - failed, cases));
        }
        return run("grade")
                .set("environment", machine("0123456"))
                .set("suites", List.of(suite(inputs)))
                .set("results", results)
                .set("solutions", summaries)
                .build();
    }
}
