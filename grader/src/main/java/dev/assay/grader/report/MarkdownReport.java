package dev.assay.grader.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.document.MarkdownWriter;
import dev.assay.grader.report.sections.BisectionSection;
import dev.assay.grader.report.sections.CauseSection;
import dev.assay.grader.report.sections.ChangesChart;
import dev.assay.grader.report.sections.ComparisonTable;
import dev.assay.grader.report.sections.CounterexampleSection;
import dev.assay.grader.report.sections.FindingTable;
import dev.assay.grader.report.sections.GroupSection;
import dev.assay.grader.report.sections.GroupTable;
import dev.assay.grader.report.sections.MeasurementTable;
import dev.assay.grader.report.sections.MutantSection;
import dev.assay.grader.report.sections.SolutionTable;
import dev.assay.grader.report.sections.TimingSummary;
import dev.assay.grader.report.sections.TrendSection;
import dev.assay.grader.report.view.BenchmarkGroup;
import dev.assay.grader.report.view.CausesView;
import dev.assay.grader.report.view.FailureText;
import dev.assay.grader.report.view.FindingGroup;
import dev.assay.grader.report.view.GroupWinner;
import dev.assay.grader.report.view.Highlights;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteTrust;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.report.view.Trend;
import dev.assay.grader.support.Text;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A summary for a pull-request comment or a job summary: problems are shown, and the rest is collapsed. */
final class MarkdownReport {
    private static final Limit VISIBLE_ROWS = new Limit(20, 20, 20);
    private static final Limit FOLDED_ROWS = new Limit(100, 100, 100);
    private static final Limit FOLDED_COMPARISONS = new Limit(150, 150, 150);
    private static final Limit WINNERS = new Limit(3, 3, 3);

    /** Of each status, so that a comment on many benchmarks stays within a screen. */
    private static final int VISIBLE_CHANGES = 6;

    private static final int MAX_DETAILS = 3;
    private static final int MAX_VALUE_TABLES = 10;

    private final ReportModel model;
    private final MarkdownWriter out;

    private MarkdownReport(ReportModel model, @Nullable String chartFolder) {
        this.out = new MarkdownWriter(chartFolder);
        this.model = model;
    }

    static String render(ReportModel model) {
        return render(model, null);
    }

    /** @param chartFolder the start of a link to a chart's file; null if there are no such files */
    static String render(ReportModel model, @Nullable String chartFolder) {
        return new MarkdownReport(model, chartFolder).write();
    }

    private String write() {
        Highlights highlights = Highlights.of(model);
        opening(highlights);
        CounterexampleSection.write(model, out);
        BisectionSection.writeAnswer(model, out);
        BisectionSection.writeSteps(model, out);
        MutantSection.write(model, out);
        for (Highlights.Group group : highlights.groups()) {
            String title = group.topic().title() + " (" + Numbers.number(group.count()) + ")";
            out.section(group.topic().name(), title, "", () -> group(group));
        }
        CauseSection.write(model, CausesView.Kind.GAIN, out);
        trends();
        suites();
        solutions();
        timings();
        CauseSection.write(model, CausesView.Kind.HOTSPOTS, out);
        closing();
        return out.toString();
    }

    private void opening(Highlights highlights) {
        String sign = switch (highlights.tone()) {
            case BAD -> "❌";
            case DOUBTFUL -> "⚠️";
            case GOOD, PLAIN -> "✅";
        };
        String title = model.title();
        out.title(title == null ? sign + " " + highlights.headline() : title);
        if (title != null) {
            out.text(Line.of(sign + " ").add(Style.BOLD, highlights.headline()));
        }
        Line scope = Line.of("Assay " + model.results().command());
        if (model.sides() != null) {
            scope.add(" · ")
                    .add(ComparisonTable.sides(model.results().comparisons().get(0), Style.PLAIN));
        }
        out.text(scope.add(highlights.scope().isEmpty() ? "" : " · " + highlights.scope()));
        TimingSummary.writeAnswer(model, out);
        List<BenchmarkGroup> groups = GroupSection.shown(model, false);
        // A lone group follows at once, with its own sentence.
        if (groups.size() > 1) {
            for (BenchmarkGroup group : out.first(TimingSummary.mostTelling(groups), WINNERS)) {
                out.note(Line.of("In ")
                        .add(Line.code(group.title()))
                        .add(", ")
                        .add(GroupWinner.of(group).sentence()));
            }
        }
        TimingSummary.writeMethod(model, out);
        out.charts(() -> ChangesChart.of(model));
    }

    private void group(Highlights.Group group) {
        List<Highlights.Item> items = group.items();
        switch (group.topic()) {
            case SOLUTIONS, MISSING, REVIEW, LIMITS -> {
                table(
                        group.topic() == Highlights.Topic.LIMITS
                                ? new Table("<><", "Solution", "Used", "Where")
                                : new Table("<<<", "Solution", "Verdict", "Why"),
                        items,
                        VISIBLE_ROWS,
                        item -> List.of(
                                Line.code(item.subject()), Line.of(Style.BOLD, item.tag()), Line.of(item.text())));
                if (group.topic() == Highlights.Topic.SOLUTIONS) {
                    details();
                }
            }
            case STEPS -> steps(sources(items, Trend.class));
            case ERRORS, WARNINGS -> FindingTable.write(sources(items, FindingGroup.class), VISIBLE_ROWS, out);
            case REGRESSIONS, LIKELY_REGRESSIONS -> {
                changes(sources(items, Comparison.class));
                // The causes of both groups follow the later one.
                if (group.topic() == Highlights.Topic.LIKELY_REGRESSIONS
                        || model.undecided(true).isEmpty()) {
                    CauseSection.write(model, CausesView.Kind.REGRESSION, out);
                }
            }
            case ACCEPTED, INCONCLUSIVE, IMPROVEMENTS -> changes(sources(items, Comparison.class));
        }
    }

    private <T> void table(Table table, List<T> items, Limit limit, Function<T, List<Line>> cells) {
        out.first(items, limit).forEach(item -> table.add(cells.apply(item), List.of()));
        out.table(table, items.size() - table.rows().size());
    }

    private static <T> List<T> sources(List<Highlights.Item> items, Class<T> type) {
        return items.stream().map(item -> type.cast(item.source())).toList();
    }

    private void details() {
        model.solutions().stream()
                .filter(solution -> solution.fails() && !failureText(solution).isEmpty())
                .limit(MAX_DETAILS)
                .forEach(solution -> out.foldedCode(
                        Line.of("Detail of " + solution.verdict() + " in ").add(Line.code(model.nameOf(solution))),
                        Text.shorten(failureText(solution), 3000)));
    }

    private static String failureText(SolutionView solution) {
        CaseResult failure = solution.firstFailure();
        String ofCase = failure == null ? "" : FailureText.of(failure);
        return ofCase.isEmpty() && solution.verdict() == Verdict.CE
                ? FailureText.quoted(requireNonNullElse(solution.message(), ""))
                : ofCase;
    }

    private void comparisons(List<Comparison> comparisons, Limit limit) {
        ComparisonTable.write(comparisons, model, limit, out);
    }

    private void changes(List<Comparison> changes) {
        boolean open = changes.stream().allMatch(one -> one.status() == Status.INCONCLUSIVE && !one.likelyRegression());
        int visible = Math.min(changes.size(), open ? VISIBLE_CHANGES / 2 : VISIBLE_CHANGES);
        comparisons(changes.subList(0, visible), VISIBLE_ROWS);
        fold(changes.subList(visible, changes.size()), "more");
    }

    private void fold(List<Comparison> comparisons, String state) {
        if (!comparisons.isEmpty()) {
            out.folded(
                    Line.of(Numbers.number(comparisons.size()) + " " + state),
                    false,
                    () -> comparisons(comparisons, FOLDED_COMPARISONS));
        }
    }

    private void steps(List<Trend> trends) {
        table(
                new Table("<<<>", "Benchmark", "Metric", "What happened", "Change"),
                trends,
                VISIBLE_ROWS,
                trend -> List.of(
                        Line.code(trend.name()),
                        Line.of(trend.metric()),
                        Line.of(trend.lossInWords()),
                        Line.of(Style.BOLD, trend.change(trend.lost()))));
    }

    private void trends() {
        List<Trend> trends = model.trends();
        if (!trends.isEmpty()) {
            TrendSection.writeOverview(trends, out);
            out.folded(
                    Line.of("The values"),
                    false,
                    () -> trends.stream()
                            .limit(MAX_VALUE_TABLES)
                            .forEach(trend -> TrendSection.writeValues(trend, out)));
        }
    }

    private void suites() {
        List<SuiteTrust> validated = SuiteTrust.of(model).stream()
                .filter(trust -> trust.suite().validation() != null)
                .toList();
        if (!validated.isEmpty()) {
            Table table = new Table(
                    "<<>>>>>",
                    "Suite",
                    "Result",
                    "Cases",
                    "Time limit",
                    "Slowest right",
                    "Fastest too slow",
                    "Wrong solutions caught");
            out.section("suites", "Suites", "", () -> table(table, validated, FOLDED_ROWS, MarkdownReport::suiteCells));
        }
    }

    private static List<Line> suiteCells(SuiteTrust trust) {
        SuiteView suite = trust.suite();
        Validation validation = requireNonNull(suite.validation());
        long caught = validation.catches().stream()
                .filter(one -> !one.cases().isEmpty())
                .count();
        return List.of(
                Line.code(suite.name()),
                Line.of(trust.verdict()),
                Line.of(Integer.toString(suite.cases().size())),
                Line.of(
                        suite.cases().isEmpty()
                                ? Numbers.NONE
                                : Numbers.time(suite.timeLimitSeconds()) + (validation.inferred() ? ", inferred" : "")),
                Line.of(time(validation.slowestRight(), suite)),
                Line.of(time(validation.fastestTooSlow(), suite)),
                Line.of(
                        validation.catches().isEmpty()
                                ? Numbers.NONE
                                : caught + " of " + validation.catches().size()));
    }

    private static String time(Validation.@Nullable Timed run, SuiteView suite) {
        return run == null
                ? Numbers.NONE
                : (run.stopped() ? "over " : "") + Numbers.time(run.seconds()) + " ("
                        + Numbers.wholePercent(run.seconds() / suite.timeLimitSeconds()) + ")";
    }

    private void solutions() {
        int count = model.solutions().size();
        if (count == 0) {
            return;
        }
        out.folded(Line.of(Numbers.count(count, "solution")), false, () -> {
            int written = 0;
            for (SuiteView suite : model.suites()) {
                if (!suite.solutions().isEmpty() && written < FOLDED_ROWS.markdown()) {
                    SolutionTable.write(suite, out);
                    written += suite.solutions().size();
                }
            }
            out.leftOut(count - written, "more in other suites");
        });
        for (SuiteView suite : out.first(
                model.suites().stream().filter(one -> !one.groups().isEmpty()).toList(), VISIBLE_ROWS)) {
            out.folded(
                    Line.of("Scores of ").add(Line.code(suite.name())).add(" by group"),
                    false,
                    () -> GroupTable.write(suite, out));
        }
    }

    private void timings() {
        List<BenchmarkGroup> groups = GroupSection.shown(model, false);
        GroupSection.write(groups, out);
        List<Comparison> unchanged = model.comparisons(Status.UNCHANGED);
        fold(model.comparisons(Status.NEW), "new");
        fold(unchanged.stream().filter(one -> !one.isSameCode()).toList(), "unchanged");
        fold(unchanged.stream().filter(Comparison::isSameCode).toList(), "untouched");
        if (model.results().comparisons().isEmpty()) {
            MeasurementTable.write(model.groups().rest(), model.shortNames(), out, false);
        }
    }

    private void closing() {
        List<Finding> notes = model.findings(Finding.Severity.NOTE);
        if (!notes.isEmpty()) {
            out.folded(
                    Line.of(Numbers.count(notes.size(), "note")),
                    false,
                    () -> FindingTable.write(FindingGroup.of(notes), FOLDED_ROWS, out));
        }
        List<Map.Entry<String, String>> facts =
                List.copyOf(model.machineAndMethod().entrySet());
        if (!facts.isEmpty()) {
            out.folded(
                    Line.of("Machine and method"),
                    false,
                    () -> table(
                            new Table("<<", "Fact", "Value"),
                            facts,
                            FOLDED_ROWS,
                            fact -> List.of(Line.of(fact.getKey()), Line.of(fact.getValue()))));
        }
    }
}
