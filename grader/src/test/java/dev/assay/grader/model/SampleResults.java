package dev.assay.grader.model;

import static dev.assay.grader.model.SampleRows.comparison;
import static dev.assay.grader.model.SampleRows.detail;
import static dev.assay.grader.model.SampleRows.finding;
import static dev.assay.grader.model.SampleRows.input;
import static dev.assay.grader.model.SampleRows.machine;
import static dev.assay.grader.model.SampleRows.measurement;
import static dev.assay.grader.model.SampleRows.oneSided;
import static dev.assay.grader.model.SampleRows.result;
import static dev.assay.grader.model.SampleRows.solution;
import static dev.assay.grader.model.SampleRows.suite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole runs, for tests of the results file and the reports. */
public final class SampleResults {
    /** Text that means something in HTML, XML, CSV, Markdown, a terminal and a CI log. */
    public static final String HOSTILE =
            "=1+1 </script><img src=x onerror=alert(1)> a|b \\| `c` *d* @e \"q\" ]]> \u001b[2J\0\ud800\n::error::x 100%";

    private SampleResults() {}

    public static RecordBuilder<Results> run(String command) {
        return RecordBuilder.of(Results.class).set("command", command).set("complete", true);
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

    /** A scored suite with three examples: a right one, one that is too slow as expected, and a wrong one that passes. */
    public static Results validated() {
        List<CaseResult> results = new ArrayList<>();
        List<SolutionResult> solutions = new ArrayList<>();
        for (Verdict meant : List.of(Verdict.AC, Verdict.TLE, Verdict.WA)) {
            String name = meant.name().toLowerCase(Locale.ROOT) + ".c";
            boolean slow = meant == Verdict.TLE;
            Verdict large = slow ? Verdict.TLE : Verdict.AC;
            results.add(result(name, "small/1", Verdict.AC, 0.01, "score", 40.0));
            results.add(result(name, "large/1", large, slow ? 1.5 : 0.25));
            List<GroupResult> groups = List.of(
                    new GroupResult("small", Verdict.AC, 40.0, 40.0, 1, 1),
                    new GroupResult("large", large, slow ? 0 : 60.0, 60.0, slow ? 0 : 1, 1));
            solutions.add(RecordBuilder.from(solution(name, large, slow ? 1 : 2, 2, "groups", groups))
                    .set("score", slow ? 40.0 : 100.0)
                    .set("expectation", expectation(meant))
                    .set("asExpected", meant == large)
                    .build());
        }
        List<SuiteInfo.CaseInfo> cases = Stream.of("small", "large")
                .map(group -> RecordBuilder.from(input(group + "/1", 2, "1\n"))
                        .set("group", group)
                        .set("points", 40.0)
                        .build())
                .toList();
        Scoring.Group root = Scoring.Group.of(Scoring.ROOT, null, Scoring.Aggregation.SUM, 100.0, List.of());
        Scoring.Group small = Scoring.Group.of("small", Scoring.ROOT, Scoring.Aggregation.MIN, 40.0, List.of());
        Scoring.Group large =
                Scoring.Group.of("large", Scoring.ROOT, Scoring.Aggregation.PASS_FAIL, 60.0, List.of("small"));
        Validation validation = RecordBuilder.of(Validation.class)
                .set("timeRule", Validation.TimeRule.USUAL)
                .set("inferred", true)
                .set("slowestRight", new Validation.Timed("ac.c", "large/1", 0.25, false))
                .set("fastestTooSlow", new Validation.Timed("tle.c", "large/1", 1.5, true))
                .set(
                        "catches",
                        List.of(
                                new Validation.Catch("tle.c", List.of("large/1"), true),
                                new Validation.Catch("wa.c", List.of(), true)))
                .set("cover", List.of("large/1"))
                .build();
        Scoring scoring = RecordBuilder.of(Scoring.class)
                .set("scored", true)
                .set("groups", List.of(root, small, large))
                .build();
        return run("validate")
                .set("suites", List.of(suite(cases, "scoring", scoring, "validation", validation)))
                .set("results", results)
                .set("solutions", solutions)
                .set("findings", List.of(finding(Finding.Severity.ERROR, "wrong-passes", "wa.c", "it passes")))
                .build();
    }

    private static Expectation expectation(Verdict meant) {
        Expectation.Rule rule = RecordBuilder.of(Expectation.Rule.class)
                .set("permitted", Stream.of(Verdict.AC, meant).distinct().toList())
                .set("required", List.of(meant))
                .set("score", new Expectation.Score(0.0, 100.0, false, false))
                .build();
        return new Expectation(meant.description(), List.of(rule), null);
    }

    /** A file among the tests' resources. */
    public static Path fixture(String name) {
        return Path.of("src/test/resources/reports", name);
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
                        RecordBuilder.from(machine(text))
                                .set("processor", text)
                                .set("method", Map.of(text.replace("\ud800", ""), text))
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
                    result = RecordBuilder.from(result)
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
