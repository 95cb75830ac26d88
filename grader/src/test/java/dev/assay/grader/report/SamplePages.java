package dev.assay.grader.report;

import static dev.assay.grader.model.SampleRows.comparison;
import static dev.assay.grader.model.SampleRows.finding;
import static dev.assay.grader.model.SampleRows.input;
import static dev.assay.grader.model.SampleRows.measurement;
import static dev.assay.grader.model.SampleRows.suite;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Finding.Severity;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs that fill the sections of the page. */
final class SamplePages {
    static final String RERUN = "assay stress --seed=7 'my tests' -s max.py";
    static final String LONG_NAME = "org.example.benchmarks.ParserBenchmark.parseDocument(size=1000) avgt";

    private SamplePages() {}

    /** One suite with an error, one with unchecked inputs, one without solutions, and one with nothing to report. */
    static Results contest() {
        Results sort = SampleResults.validated();
        List<SuiteInfo> suites = new ArrayList<>(sort.suites());
        Stream.of("plain", "draft", "sound")
                .forEach(name -> suites.add(suite(List.of(input("1", 2, "1\n")), "name", name)));
        List<Finding> findings = new ArrayList<>(sort.findings());
        findings.add(finding(Severity.NOTE, "no-input-validator", null, "no validator", "suite", "plain"));
        findings.add(finding(Severity.WARNING, "no-input-validator", null, "no validator", "suite", "draft"));
        findings.add(finding(Severity.WARNING, "no-accepted-solution", null, "none", "suite", "draft"));
        findings.add(finding(
                Severity.WARNING,
                "not-checked",
                "check.hs",
                "it was not run",
                "suite",
                "draft",
                "fix",
                "run assay generate 'my tests' to make the data"));
        return RecordBuilder.from(sort)
                .set("suites", suites)
                .set("findings", findings)
                .build();
    }

    /** Thirty findings, thirty comparisons, and the proofs of a search: more than a table shows at first. */
    static Results crowded() {
        List<Finding> findings = IntStream.range(0, 30)
                .mapToObj(i -> finding(
                        i < 29 ? Severity.WARNING : Severity.ERROR,
                        i < 20 ? "code-" + i : "crlf",
                        i < 28 ? i + ".in" : "a b.in",
                        "line\t" + i + ":\n50%"))
                .toList();
        List<Comparison> comparisons = IntStream.range(0, 30)
                .mapToObj(i -> comparison(LONG_NAME + i, Comparison.Status.REGRESSION, 2 - i / 50.0, 0.03))
                .toList();
        List<Measurement> scan = Stream.of(10, 100, 1000)
                .map(n -> measurement(
                        LONG_NAME.replace("1000", "" + n),
                        1e3 * n,
                        "metric",
                        "score",
                        "unit",
                        "ns/op",
                        "params",
                        Map.of("size", "" + n)))
                .toList();
        return SampleResults.run("mutate")
                .set("findings", findings)
                .set("comparisons", comparisons)
                .set("measurements", scan)
                .set("counterexamples", List.of(counterexample("max.py"), counterexample(SampleResults.HOSTILE)))
                .set(
                        "mutants",
                        List.of(
                                mutant("<=", Mutant.Status.PROVEN_WRONG),
                                mutant(">", Mutant.Status.PROVEN_WRONG),
                                mutant("!=", Mutant.Status.SURVIVED)))
                .build();
    }

    /** 116 pairs, of which 24 rounds ran alone. */
    static Results duet() {
        return SampleResults.run("bench")
                .set(
                        "comparisons",
                        List.of(comparison(
                                "sort",
                                Comparison.Status.REGRESSION,
                                1.172,
                                0.01,
                                "oldValue",
                                0.025,
                                "newValue",
                                0.0293,
                                "pairs",
                                116,
                                "oldSamples",
                                Collections.nCopies(116, 0.025),
                                "newSamples",
                                Collections.nCopies(116, 0.0293))))
                .set("measurements", List.of(measurement("sort", 0.0302, "samples", Collections.nCopies(24, 0.0302))))
                .build();
    }

    /** A search that found the commit c3, and confirmed it against c2. */
    static Results bisected() {
        List<Bisection.Step> steps = List.of(
                step("c3", "c0", Bisection.Result.BAD, 1.2),
                step("c1", "c0", Bisection.Result.INCONCLUSIVE, 1.05),
                step("c2", "c0", Bisection.Result.GOOD, 1),
                step("c3", "c2", Bisection.Result.CONFIRMED, 1.25));
        Map<String, String> subjects = Map.of("c1", "long".repeat(40), "c2", "Tidy", "c3", "<b>Parse</b> twice");
        return SampleResults.run("bisect")
                .set(
                        "bisection",
                        new Bisection(
                                "c3", List.of(), Bisection.Outcome.FOUND, "c0", "c3", 3, subjects, List.of(), steps))
                .build();
    }

    private static Bisection.Step step(String commit, String against, Bisection.Result result, double ratio) {
        return new Bisection.Step(commit, against, result, "parse", "cpu", ratio, ratio - 0.01, ratio + 0.01, 6, null);
    }

    private static Counterexample counterexample(String solution) {
        return RecordBuilder.of(Counterexample.class)
                .setAll("suite", "max", "solution", solution, "reference", "ref.py", "verdict", Verdict.WA)
                .setAll("input", "\n" + "13 3 ".repeat(50), "answer", "13\n", "origin", "gen.py 7", "rerun", RERUN)
                .build();
    }

    private static Mutant mutant(String after, Mutant.Status status) {
        return RecordBuilder.of(Mutant.class)
                .setAll("suite", "max", "solution", "ref.py", "file", "ref.py", "line", 5, "status", status)
                .setAll("before", "<", "after", after, "originalLine", "a < b", "mutatedLine", "a " + after + " b")
                .setAll("verdict", Verdict.WA, "input", "1 1\n")
                .build();
    }
}
