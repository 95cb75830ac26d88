package dev.assay.grader.report;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.report.document.TerminalWriter;
import dev.assay.grader.report.sections.BisectionSection;
import dev.assay.grader.report.sections.CounterexampleSection;
import dev.assay.grader.report.sections.MutantSection;
import dev.assay.grader.report.view.BisectionView;
import dev.assay.grader.report.view.ComparisonView;
import dev.assay.grader.report.view.FailureText;
import dev.assay.grader.report.view.MutantText;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides which tests a run's JUnit report has. At least one test fails exactly when the run fails. */
final class JunitTests {
    /** How a test ended, as the name of its child element. */
    enum Outcome {
        PASSED,
        SKIPPED,
        FAILURE,
        ERROR
    }

    /** In how much detail a solution's cases are listed. A large run gives up detail to stay within what GitLab reads. */
    enum Granularity {
        EVERY_CASE,
        FAILED_CASES,
        SOLUTIONS
    }

    /**
     * One test.
     *
     * @param owner a solution or a metric, which becomes the last part of the class name
     * @param type a verdict, a status or a finding's code
     * @param detail more lines for below the message
     */
    record Entry(
            String owner,
            String name,
            @Nullable Double seconds,
            Outcome outcome,
            String type,
            String message,
            String detail,
            @Nullable String file) {}

    private final ReportModel model;
    private final Granularity granularity;
    private final boolean strict;
    private final Map<String, List<Entry>> suites = new LinkedHashMap<>();

    private JunitTests(ReportModel model, Granularity granularity) {
        this.model = model;
        this.granularity = granularity;
        this.strict = ExitCode.isStrict(model.results());
    }

    /** The tests of each suite. There is always one, as Jenkins fails a job whose report has none. */
    static Map<String, List<Entry>> of(ReportModel model, Granularity granularity) {
        JunitTests tests = new JunitTests(model, granularity);
        model.solutions().forEach(tests::addSolution);
        model.results().counterexamples().forEach(tests::addCounterexample);
        MutantText.bySolution(model).values().forEach(tests::addMutants);
        if (model.results().bisection() != null) {
            tests.addBisection(model.results().bisection());
        }
        model.results().findings().forEach(tests::addFinding);
        model.results().comparisons().forEach(tests::addComparison);
        if (model.results().comparisons().isEmpty()) {
            model.results().measurements().forEach(tests::addMeasurement);
        }
        boolean complete = model.results().complete();
        if (!complete || tests.suites.isEmpty()) {
            String message = complete ? "" : "the run was interrupted, or a part of its results is missing";
            Outcome outcome = complete ? Outcome.PASSED : Outcome.ERROR;
            tests.add(null, new Entry("run", "complete", null, outcome, "incomplete", message, "", null));
        }
        return tests.suites;
    }

    private void addSolution(SolutionView solution) {
        // The failed cases of a solution that is expected or allowed to fail are not reported as failed tests.
        boolean byCase = granularity != Granularity.SOLUTIONS && !solution.mayFail();
        byCase &= solution.verdict() != Verdict.CE && (solution.isProblem() || solution.firstFailure() == null);
        int unlisted = 0;
        for (CaseResult result : byCase ? solution.results() : List.<CaseResult>of()) {
            if (granularity == Granularity.EVERY_CASE || result.verdict().isFailure()) {
                addCase(solution, result);
            } else if (result.verdict() == Verdict.AC) {
                unlisted++;
            }
        }
        if (unlisted > 0) {
            add(
                    solution.suite(),
                    new Entry(
                            solution.name(),
                            "passed cases",
                            null,
                            Outcome.PASSED,
                            "",
                            Numbers.count(unlisted, "case") + " passed",
                            "",
                            null));
        }
        if (!byCase || solution.results().isEmpty() || (solution.isProblem() && solution.firstFailure() == null)) {
            addWholeSolution(solution);
        }
    }

    private void addWholeSolution(SolutionView solution) {
        Outcome outcome = solution.verdict() == Verdict.SKIPPED ? Outcome.SKIPPED : Outcome.PASSED;
        if (solution.isProblem()) {
            outcome = solution.verdict() == Verdict.JE ? Outcome.ERROR : Outcome.FAILURE;
        }
        String message = solution.verdict() == Verdict.AC && !solution.isProblem()
                ? ""
                : solution.verdict() + ": " + solution.failureSummary();
        message += message.isEmpty() || solution.expectationStatus() == null ? "" : "; " + solution.expectationStatus();
        String detail = FailureText.quoted(requireNonNullElse(solution.message(), ""));
        String name = solution.mayFail() ? "does as expected" : "all cases";
        add(
                solution.suite(),
                new Entry(
                        solution.name(),
                        name,
                        solution.totalCpuSeconds(),
                        outcome,
                        solution.verdict().name(),
                        message,
                        detail,
                        null));
    }

    private void addCase(SolutionView solution, CaseResult result) {
        Outcome outcome = switch (result.verdict()) {
            case AC -> Outcome.PASSED;
            case SKIPPED -> Outcome.SKIPPED;
            case JE -> Outcome.ERROR;
            default -> Outcome.FAILURE;
        };
        String message = outcome == Outcome.PASSED ? "" : FailureText.title(result);
        String detail = FailureText.of(result);
        String start = solution.startNote();
        if (start != null && result.verdict().isFailure()) {
            detail += Text.visible(start) + "\n";
        }
        String rerun = result.detail() == null ? null : solution.rerun(result.caseName());
        if (rerun != null) {
            detail += "run it again: " + rerun + "\n";
        }
        add(
                solution.suite(),
                new Entry(
                        solution.name(),
                        result.caseName(),
                        result.cpuSeconds(),
                        outcome,
                        result.verdict().name(),
                        message,
                        detail,
                        null));
    }

    private void addCounterexample(Counterexample one) {
        add(
                one.suite(),
                new Entry(
                        one.solution(),
                        "counter-example",
                        null,
                        Outcome.FAILURE,
                        one.verdict().name(),
                        one.verdict() + ": " + CounterexampleSection.reason(one),
                        TerminalWriter.plainText(out -> CounterexampleSection.writeDetail(one, model, out)),
                        null));
    }

    /** One test for each proven mutant, and one for the others of the solution. */
    private void addMutants(List<Mutant> mutants) {
        for (Mutant one : MutantText.with(Mutant.Status.PROVEN_WRONG, mutants)) {
            add(
                    one.suite(),
                    new Entry(
                            one.solution(),
                            "mutant " + one.file() + ":" + one.line() + ":" + one.column() + " "
                                    + MutantText.change(one),
                            null,
                            Outcome.FAILURE,
                            one.status().label(),
                            "proven wrong: " + MutantText.change(one),
                            TerminalWriter.plainText(out -> MutantSection.writeProof(one, model, out)),
                            null));
        }
        StringBuilder survivors = new StringBuilder();
        for (Mutant one : MutantText.with(Mutant.Status.SURVIVED, mutants)) {
            survivors
                    .append(Text.visible("survived: " + MutantText.place(one, model) + "  " + MutantText.brief(one)))
                    .append('\n');
        }
        Mutant first = mutants.get(0);
        add(
                first.suite(),
                new Entry(
                        first.solution(),
                        "mutants",
                        null,
                        Outcome.PASSED,
                        "",
                        MutantText.counts(mutants),
                        survivors.toString(),
                        null));
    }

    private void addBisection(Bisection bisection) {
        Outcome outcome = switch (bisection.outcome()) {
            case FOUND, SEVERAL_STEPS, NOT_PINNED, INCONCLUSIVE -> Outcome.FAILURE;
            case INTERRUPTED -> Outcome.SKIPPED;
            case NOT_SLOWER -> Outcome.PASSED;
        };
        BisectionView view = new BisectionView(bisection);
        String detail = TerminalWriter.plainText(out -> {
            BisectionSection.writeAnswer(model, out);
            BisectionSection.writeSteps(model, out);
        });
        String type = bisection.outcome().label();
        add("bisect", new Entry("commits", "first slow commit", null, outcome, type, view.headline(), detail, null));
    }

    private void addFinding(Finding finding) {
        boolean error = ExitCode.fails(finding, strict);
        add(
                finding.suite(),
                new Entry(
                        "findings",
                        finding.code() + (finding.path() == null ? "" : " " + finding.path()),
                        null,
                        error ? Outcome.FAILURE : Outcome.PASSED,
                        finding.code(),
                        finding.severity().label() + ": " + Text.oneLine(finding.message()),
                        finding.fix() == null ? "" : "fix: " + finding.fix() + "\n",
                        model.fileOf(finding)));
    }

    private void addComparison(Comparison one) {
        Outcome outcome = switch (one.status()) {
            case REGRESSION, MISSING -> Outcome.FAILURE;
            case INCONCLUSIVE -> one.likelyRegression() ? Outcome.FAILURE : Outcome.SKIPPED;
            case ACCEPTED, IMPROVEMENT, UNCHANGED, NEW -> Outcome.PASSED;
        };
        ComparisonView view = new ComparisonView(one);
        String change = one.ratio() == null ? "" : " " + view.change();
        add(
                "benchmarks",
                new Entry(
                        one.metric(),
                        one.name(),
                        one.unit().equals("s") ? one.newValue() : null,
                        outcome,
                        one.status().label(),
                        view.status() + change + ": " + view.describe() + (one.note() == null ? "" : "; " + one.note()),
                        "sides: " + view.sides() + "\nthreshold: " + view.threshold() + "\n",
                        null));
    }

    private void addMeasurement(Measurement one) {
        String name = one.name().equals(one.program()) ? one.name() : one.name() + " [" + one.program() + "]";
        String message = Metric.labelOf(one.metric()) + " " + Numbers.column(one.value(), one.unit());
        Double seconds = one.unit().equals("s") ? one.value() : null;
        add("benchmarks", new Entry(one.metric(), name, seconds, Outcome.PASSED, "", message, "", null));
    }

    private void add(@Nullable String suite, Entry entry) {
        suites.computeIfAbsent(requireNonNullElse(suite, "assay"), unused -> new ArrayList<>())
                .add(entry);
    }
}
