package dev.assay.grader.report;

import static dev.assay.grader.report.MarkdownText.code;
import static dev.assay.grader.report.MarkdownText.prose;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.ComparisonView;
import dev.assay.grader.report.view.CounterexampleText;
import dev.assay.grader.report.view.FailureText;
import dev.assay.grader.report.view.Highlights;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.report.view.Trend;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A summary for a pull-request comment or a job summary: problems are shown, and the rest is collapsed. */
final class MarkdownReport {
    /** A GitHub comment holds 65,536 characters. */
    private static final int MAX_CHARS = 58_000;

    private static final int VISIBLE_ROWS = 20;
    private static final int FOLDED_ROWS = 100;
    private static final int MAX_DETAILS = 3;
    private static final int MAX_GROUPS = 12;

    private final ReportModel model;
    private final MarkdownText out = new MarkdownText(MAX_CHARS);

    private MarkdownReport(ReportModel model) {
        this.model = model;
    }

    static String render(ReportModel model) {
        MarkdownReport report = new MarkdownReport(model);
        Highlights highlights = Highlights.of(model);
        report.opening(highlights);
        model.results().counterexamples().forEach(report::counterexample);
        MarkdownBisection.write(model, report.out);
        MarkdownMutants.write(model, report.out);
        highlights.groups().forEach(report::group);
        MarkdownTrends.write(model.trends(), report.out);
        report.suites();
        report.solutions();
        model.suites().stream()
                .filter(suite -> !suite.groups().isEmpty())
                .limit(VISIBLE_ROWS)
                .forEach(report::scoresByGroup);
        report.timings();
        report.closing();
        return report.out.toString();
    }

    private void opening(Highlights highlights) {
        String sign = switch (highlights.tone()) {
            case BAD -> "❌";
            case DOUBTFUL -> "⚠️";
            case GOOD -> "✅";
        };
        out.block("## " + sign + " " + highlights.headline());
        List<String> scope =
                new ArrayList<>(List.of("Assay " + prose(model.results().command())));
        if (model.sides() != null) {
            Comparison first = model.results().comparisons().get(0);
            scope.add(code(first.baseline()) + " → " + code(first.candidate()));
        }
        if (!highlights.scope().isEmpty()) {
            scope.add(highlights.scope());
        }
        out.block(String.join(" · ", scope));
    }

    private void counterexample(Counterexample one) {
        out.block("### Counter-example for " + code(one.solution()));
        out.block(prose(CounterexampleText.summary(one)));
        out.fenced("The input and both outputs", CounterexampleText.detail(one));
    }

    private void group(Highlights.Group group) {
        List<Highlights.Item> items = group.items();
        out.block("### " + group.topic().title() + " (" + Numbers.number(items.size()) + ")");
        switch (group.topic()) {
            case SOLUTIONS, MISSING, REVIEW, LIMITS -> {
                boolean isLimit = group.topic() == Highlights.Topic.LIMITS;
                out.table(
                        isLimit ? "Solution,Used:,Where" : "Solution,Verdict,Why",
                        items,
                        VISIBLE_ROWS,
                        item -> List.of(code(item.subject()), "**" + item.tag() + "**", prose(item.text())));
                if (group.topic() == Highlights.Topic.SOLUTIONS) {
                    details();
                }
            }
            case STEPS -> steps(sources(items, Trend.class));
            case ERRORS, WARNINGS -> findings(sources(items, Finding.class), VISIBLE_ROWS);
            case REGRESSIONS, LIKELY_REGRESSIONS -> {
                comparisons(sources(items, Comparison.class), VISIBLE_ROWS);
                // The causes of both groups follow the later one.
                if (group.topic() == Highlights.Topic.LIKELY_REGRESSIONS
                        || model.undecided(true).isEmpty()) {
                    MarkdownCauses.write(model, out);
                }
            }
            case INCONCLUSIVE, IMPROVEMENTS -> comparisons(sources(items, Comparison.class), VISIBLE_ROWS);
        }
    }

    private static <T> List<T> sources(List<Highlights.Item> items, Class<T> type) {
        return items.stream().map(item -> type.cast(item.source())).toList();
    }

    private void details() {
        model.solutions().stream()
                .filter(solution -> solution.fails() && !failureText(solution).isEmpty())
                .limit(MAX_DETAILS)
                .forEach(solution -> out.fenced(
                        "Detail of " + solution.verdict() + " in " + html(model.nameOf(solution)),
                        Text.shorten(failureText(solution), 3000)));
    }

    /** Markdown is not read inside a summary element, but HTML is. */
    private static String html(String name) {
        String shown = Text.visible(Text.shorten(name, 80));
        return "<code>" + shown.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</code>";
    }

    private static String failureText(SolutionView solution) {
        CaseResult failure = solution.firstFailure();
        String ofCase = failure == null ? "" : FailureText.of(failure);
        return ofCase.isEmpty() && solution.verdict() == Verdict.CE
                ? FailureText.quoted(requireNonNullElse(solution.message(), ""))
                : ofCase;
    }

    private void findings(List<Finding> findings, int maxRows) {
        out.table(
                "Code,Where,What",
                findings,
                maxRows,
                one -> List.of(
                        code(one.code()),
                        code(ReportModel.placeOf(one)),
                        prose(one.message()) + (one.fix() == null ? "" : "<br>Fix: " + prose(one.fix()))));
    }

    private void comparisons(List<Comparison> comparisons, int maxRows) {
        boolean sameSides = model.sides() != null;
        out.table(
                "Benchmark,Metric,Old:,New:,Change:,Interval,Threshold:,Basis",
                comparisons,
                maxRows,
                one -> comparisonCells(one, sameSides));
        Map<String, List<String>> notes = new LinkedHashMap<>();
        for (Comparison one : comparisons.subList(0, Math.min(maxRows, comparisons.size()))) {
            if (one.note() != null) {
                notes.computeIfAbsent(one.note(), unused -> new ArrayList<>()).add(code(one.name()));
            }
        }
        notes.forEach((note, names) -> out.bullet(Text.some(new LinkedHashSet<>(names), 2) + ": " + prose(note)));
    }

    private static List<String> comparisonCells(Comparison one, boolean sameSides) {
        ComparisonView view = new ComparisonView(one);
        return List.of(
                code(one.name()) + (sameSides ? "" : "<br>" + code(one.baseline()) + " → " + code(one.candidate())),
                prose(view.metric()),
                prose(view.oldValue()),
                prose(view.newValue()),
                "**" + view.changeOrStatus() + "**",
                view.interval(),
                view.threshold(),
                prose(view.basis()));
    }

    private void steps(List<Trend> trends) {
        out.table(
                "Benchmark,Metric,What happened,Change:",
                trends,
                VISIBLE_ROWS,
                trend -> List.of(
                        code(trend.name()),
                        prose(trend.metric()),
                        prose(trend.lossInWords()),
                        "**" + trend.lost().change() + "**"));
    }

    private void suites() {
        List<SuiteView> validated = model.suites().stream()
                .filter(suite -> suite.validation() != null)
                .toList();
        if (!validated.isEmpty()) {
            out.block("### Suites");
            out.table(
                    "Suite,Cases:,Time limit:,Slowest right:,Fastest too slow:,Wrong solutions caught:",
                    validated,
                    FOLDED_ROWS,
                    MarkdownReport::suiteCells);
        }
    }

    private static List<String> suiteCells(SuiteView suite) {
        Validation validation = requireNonNull(suite.validation());
        long caught = validation.catches().stream()
                .filter(one -> !one.cases().isEmpty())
                .count();
        return List.of(
                code(suite.name()),
                Integer.toString(suite.cases().size()),
                Numbers.time(suite.timeLimitSeconds()) + (validation.inferred() ? ", inferred" : ""),
                time(validation.slowestRight()),
                time(validation.fastestTooSlow()),
                caught + " of " + validation.catches().size());
    }

    private static String time(Validation.@Nullable Timed run) {
        return run == null ? Numbers.NONE : (run.stopped() ? "over " : "") + Numbers.time(run.seconds());
    }

    private void scoresByGroup(SuiteView suite) {
        List<String> groups = suite.groups().stream().limit(MAX_GROUPS).toList();
        List<String> titles = new ArrayList<>(List.of("Solution"));
        groups.forEach(name -> titles.add(code(name) + ":"));
        titles.add("Score:");
        String which = groups.size() < suite.groups().size() ? "the first " + MAX_GROUPS + " groups" : "group";
        out.folded(
                "Scores of " + html(suite.name()) + " by " + which,
                () -> out.table(titles, suite.solutions(), FOLDED_ROWS, solution -> {
                    List<String> cells = new ArrayList<>(List.of(code(solution.name())));
                    for (String name : groups) {
                        GroupResult group = solution.group(name);
                        cells.add(group == null ? Numbers.NONE : group.verdict() + " " + Numbers.group(group));
                    }
                    cells.add(solution.scoreText());
                    return cells;
                }));
    }

    private void solutions() {
        List<SolutionView> solutions = model.solutions();
        if (!solutions.isEmpty()) {
            out.folded(
                    Numbers.count(solutions.size(), "solution"),
                    () -> out.table(
                            "Solution,Verdict,Passed:,Score:,Slowest:,Memory:",
                            solutions,
                            FOLDED_ROWS,
                            solution -> List.of(
                                    code(model.nameOf(solution)),
                                    solution.verdict()
                                            + (solution.expectationStatus() == null
                                                    ? ""
                                                    : ", " + prose(solution.expectationStatus())),
                                    solution.passed() + " / " + solution.cases(),
                                    solution.scoreText(),
                                    Numbers.time(solution.maxCpuSeconds()),
                                    Numbers.size(solution.peakMemoryBytes()))));
        }
    }

    private void timings() {
        for (Status status : List.of(Status.NEW, Status.UNCHANGED)) {
            List<Comparison> comparisons = model.comparisons(status);
            if (!comparisons.isEmpty()) {
                out.folded(comparisons.size() + " " + status.label(), () -> comparisons(comparisons, FOLDED_ROWS));
            }
        }
        List<Measurement> measured = model.measurements();
        if (!measured.isEmpty() && model.results().comparisons().isEmpty()) {

            out.table(
                    "Benchmark,Program,Metric,Value:,Interval,Runs:",
                    measured,
                    3 * VISIBLE_ROWS,
                    one -> List.of(
                            code(one.name()),
                            code(one.program()),
                            prose(Metric.labelOf(one.metric())),
                            prose(Numbers.column(one.value(), one.unit())),
                            prose(Numbers.interval(one)),
                            one.samples().isEmpty()
                                    ? Numbers.NONE
                                    : Integer.toString(one.samples().size())));
        }
    }

    private void closing() {
        List<Finding> notes = model.findings(Finding.Severity.NOTE);
        if (!notes.isEmpty()) {
            out.folded(Numbers.count(notes.size(), "note"), () -> findings(notes, FOLDED_ROWS));
        }
        List<Map.Entry<String, String>> facts =
                List.copyOf(model.machineAndMethod().entrySet());
        if (!facts.isEmpty()) {
            out.folded(
                    "Machine and method",
                    () -> out.table(
                            "Fact,Value",
                            facts,
                            FOLDED_ROWS,
                            fact -> List.of(prose(fact.getKey()), prose(fact.getValue()))));
        }
    }
}
