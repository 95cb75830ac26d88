package dev.assay.grader.report;

import static dev.assay.grader.model.SampleRows.detail;
import static dev.assay.grader.model.SampleRows.input;
import static dev.assay.grader.model.SampleRows.result;
import static dev.assay.grader.model.SampleRows.solution;
import static dev.assay.grader.model.SampleRows.suite;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Builds the results of a class, from a letter for each case's verdict. */
final class SampleClass {
    static final String ANNA = "Andersson, Anna_1234567_assignsubmission_file";
    static final String ERIK = "Andersson, Erik_1234598_assignsubmission_file";

    private final List<SuiteInfo> suites = new ArrayList<>();
    private final List<CaseResult> results = new ArrayList<>();
    private final List<SolutionResult> solutions = new ArrayList<>();

    /** Sixteen students on two suites. Cy is absent from sum, and the checker failed on Di's sort. */
    static SampleClass ofSixteen() {
        SampleClass sample = new SampleClass().withSuite("sort", 3);
        sample.with(ANNA, "AAA").with(ERIK, "AWW").with("cy", "AAW").with("di", "AJA");
        IntStream.rangeClosed(5, 16).forEach(number -> sample.with("s" + number, "AAA"));
        sample.withSuite("sum", 2)
                .with(ANNA, "AW")
                .with(ERIK, "AA")
                .with("cy", "SS")
                .with("di", "AA");
        IntStream.rangeClosed(5, 16).forEach(number -> sample.with("s" + number, number == 16 ? "AW" : "AA"));
        return sample;
    }

    /** Starts a suite, whose cases are named {@code secret/1} and so on. */
    SampleClass withSuite(String name, int cases) {
        return withSuite(
                name,
                IntStream.rangeClosed(1, cases)
                        .mapToObj(number -> input("secret/" + number, 4, "1 2\n"))
                        .toList());
    }

    SampleClass withSuite(String name, List<SuiteInfo.CaseInfo> cases) {
        suites.add(suite(cases, "name", name));
        return this;
    }

    /** Adds a solution to the latest suite. Further arguments are names and values of its fields. */
    SampleClass with(String name, String letters, Object... fields) {
        SuiteInfo suite = suites.get(suites.size() - 1);
        Verdict overall = Verdict.AC;
        int passed = 0;
        for (int i = 0; i < letters.length(); i++) {
            Verdict verdict =
                    List.of(Verdict.AC, Verdict.WA, Verdict.JE, Verdict.SKIPPED).get("AWJS".indexOf(letters.charAt(i)));
            String caseName = suite.cases().get(i).name();
            boolean detailed = verdict == Verdict.WA && i - passed < CaseResult.Detail.PER_SOLUTION;
            results.add(
                    verdict == Verdict.SKIPPED
                            ? CaseResult.notRun(suite.name(), name, caseName, verdict, "nothing was submitted")
                            : result(
                                    name,
                                    caseName,
                                    verdict,
                                    0.1 * (1 + i % 3),
                                    "suite",
                                    suite.name(),
                                    "detail",
                                    detailed ? detail("1 2", "1 3", "noise\n".repeat(40) + "last words") : null));
            passed += verdict == Verdict.AC ? 1 : 0;
            overall = overall == Verdict.AC ? verdict : overall;
        }
        boolean absent = overall == Verdict.SKIPPED;
        List<Object> all = new ArrayList<>(List.of("suite", suite.name(), "rerun", "assay grade hw --student x"));
        if (absent) {
            all.addAll(Arrays.asList("score", null, "language", null, "message", "nothing was submitted"));
        }
        all.addAll(List.of(fields));
        solutions.add(solution(name, overall, passed, letters.length(), all.toArray()));
        return this;
    }

    Results build() {
        return SampleResults.run("grade")
                .set("suites", suites)
                .set("results", results)
                .set("solutions", solutions)
                .build();
    }
}
