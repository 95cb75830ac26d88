package dev.assay.grader.report;

import static dev.assay.grader.report.MarkdownText.code;
import static dev.assay.grader.report.MarkdownText.prose;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.report.digest.Answer;
import dev.assay.grader.report.digest.Evidence;
import dev.assay.grader.report.digest.Figures;
import dev.assay.grader.report.digest.Overview;
import dev.assay.grader.report.digest.Row;
import dev.assay.grader.report.digest.Sheet;
import dev.assay.grader.report.digest.Trend;
import dev.assay.grader.results.CaseResult;
import dev.assay.grader.results.Comparison;
import dev.assay.grader.results.Comparison.Status;
import dev.assay.grader.results.Finding;
import dev.assay.grader.results.GroupResult;
import dev.assay.grader.results.Measurement;
import dev.assay.grader.results.Validation;
import dev.assay.grader.results.Verdict;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A summary for a pull-request comment or a job summary: bad news in the open, and the rest folded away. */
final class MarkdownReport {
    /** A GitHub comment holds 65,536 characters. */
    private static final int MAX_CHARS = 58_000;

    private static final int OPEN_ROWS = 20;
    private static final int FOLDED_ROWS = 100;
    private static final int DETAILS = 3;
    private static final int MAX_GROUPS = 12;

    private final Overview overview;
    private final MarkdownText out = new MarkdownText(MAX_CHARS);

    private MarkdownReport(Overview overview) {
        this.overview = overview;
    }

    static String render(Overview overview) {
        MarkdownReport report = new MarkdownReport(overview);
        Answer answer = Answer.of(overview);
        report.opening(answer);
        answer.groups().forEach(report::group);
        report.suites();
        report.solutions();
        overview.sheets().stream()
                .filter(sheet -> !sheet.groups().isEmpty())
                .limit(OPEN_ROWS)
                .forEach(report::scoresByGroup);
        report.timings();
        report.closing();
        return report.out.toString();
    }

    private void opening(Answer answer) {
        String sign = switch (answer.tone()) {
            case BAD -> "❌";
            case DOUBTFUL -> "⚠️";
            case GOOD -> "✅";
        };
        out.block("## " + sign + " " + answer.headline());
        List<String> scope =
                new ArrayList<>(List.of("Assay " + prose(overview.results().command())));
        if (overview.sides() != null) {
            Comparison first = overview.results().comparisons().get(0);
            scope.add(code(first.baseline()) + " → " + code(first.candidate()));
        }
        if (!answer.scope().isEmpty()) {
            scope.add(answer.scope());
        }
        out.block(String.join(" · ", scope));
    }

    private void group(Answer.Group group) {
        List<Answer.Item> items = group.items();
        out.block("### " + group.topic().title() + " (" + Figures.number(items.size()) + ")");
        switch (group.topic()) {
            case SOLUTIONS, LIMITS -> {
                boolean failed = group.topic() == Answer.Topic.SOLUTIONS;
                out.table(
                        failed ? "Solution,Verdict,Why" : "Solution,Used:,Where",
                        items,
                        OPEN_ROWS,
                        item -> List.of(code(item.subject()), "**" + item.tag() + "**", prose(item.text())));
                if (failed) {
                    details();
                }
            }
            case STEPS -> steps(sources(items, Trend.class));
            case ERRORS, WARNINGS -> findings(sources(items, Finding.class), OPEN_ROWS);
            case REGRESSIONS, INCONCLUSIVE, IMPROVEMENTS -> comparisons(sources(items, Comparison.class), OPEN_ROWS);
        }
    }

    private static <T> List<T> sources(List<Answer.Item> items, Class<T> type) {
        return items.stream().map(item -> type.cast(item.source())).toList();
    }

    private void details() {
        overview.rows().stream()
                .filter(row -> row.fails() && !evidence(row).isEmpty())
                .limit(DETAILS)
                .forEach(row -> out.fenced(
                        "Detail of " + row.verdict() + " in " + html(overview.nameOf(row)),
                        Text.shorten(evidence(row), 3000)));
    }

    /** Markdown is not read inside a summary element, but HTML is. */
    private static String html(String name) {
        String shown = Text.visible(Text.shorten(name, 80));
        return "<code>" + shown.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</code>";
    }

    private static String evidence(Row row) {
        CaseResult failure = row.firstFailure();
        String ofCase = failure == null ? "" : Evidence.of(failure);
        return ofCase.isEmpty() && row.verdict() == Verdict.CE
                ? Evidence.quoted(requireNonNullElse(row.message(), ""))
                : ofCase;
    }

    private void findings(List<Finding> findings, int maxRows) {
        out.table(
                "Code,Where,What",
                findings,
                maxRows,
                one -> List.of(
                        code(one.code()),
                        code(Overview.placeOf(one)),
                        prose(one.message()) + (one.fix() == null ? "" : "<br>Fix: " + prose(one.fix()))));
    }

    private void comparisons(List<Comparison> comparisons, int maxRows) {
        boolean sameSides = overview.sides() != null;
        out.table(
                "Benchmark,Metric,Old:,New:,Change:,Interval,Threshold:,Basis",
                comparisons,
                maxRows,
                one -> List.of(
                        code(one.name())
                                + (sameSides ? "" : "<br>" + code(one.baseline()) + " → " + code(one.candidate())),
                        prose(Figures.metric(one.metric())),
                        prose(Figures.value(one.oldValue(), one.unit())),
                        prose(Figures.value(one.newValue(), one.unit())),
                        "**" + (one.ratio() == null ? one.status().label() : Figures.change(one.ratio())) + "**",
                        Figures.interval(one),
                        Figures.percent(one.threshold()),
                        prose(Answer.basis(one))));
        Map<String, List<String>> notes = new LinkedHashMap<>();
        for (Comparison one : comparisons.subList(0, Math.min(maxRows, comparisons.size()))) {
            if (one.note() != null) {
                notes.computeIfAbsent(one.note(), unused -> new ArrayList<>()).add(code(one.name()));
            }
        }
        notes.forEach((note, names) -> out.bullet(Text.some(new LinkedHashSet<>(names), 2) + ": " + prose(note)));
    }

    private void steps(List<Trend> trends) {
        out.table(
                "Benchmark,Metric,From,Change:",
                trends,
                OPEN_ROWS,
                trend -> List.of(
                        code(trend.name()),
                        prose(trend.metric()),
                        code(trend.points().get(trend.latestStep().at()).label()),
                        "**" + Figures.change(trend.latestStep().ratio()) + "**"));
    }

    private void suites() {
        List<Sheet> validated = overview.sheets().stream()
                .filter(sheet -> sheet.validation() != null)
                .toList();
        if (!validated.isEmpty()) {
            out.block("### Suites");
            out.table(
                    "Suite,Cases:,Time limit:,Slowest right:,Fastest too slow:,Wrong solutions caught:",
                    validated,
                    FOLDED_ROWS,
                    MarkdownReport::suite);
        }
    }

    private static List<String> suite(Sheet sheet) {
        Validation validation = requireNonNull(sheet.validation());
        long caught = validation.catches().stream()
                .filter(one -> !one.cases().isEmpty())
                .count();
        return List.of(
                code(sheet.name()),
                Integer.toString(sheet.cases().size()),
                Figures.value(sheet.timeLimitSeconds(), "s") + (validation.inferred() ? ", inferred" : ""),
                time(validation.slowestRight()),
                time(validation.fastestTooSlow()),
                caught + " of " + validation.catches().size());
    }

    private static String time(Validation.@Nullable Timed run) {
        return run == null ? Figures.NONE : (run.stopped() ? "over " : "") + Figures.value(run.seconds(), "s");
    }

    private void scoresByGroup(Sheet sheet) {
        List<String> groups = sheet.groups().stream().limit(MAX_GROUPS).toList();
        List<String> titles = new ArrayList<>(List.of("Solution"));
        groups.forEach(name -> titles.add(code(name) + ":"));
        titles.add("Score:");
        String which = groups.size() < sheet.groups().size() ? "the first " + MAX_GROUPS + " groups" : "group";
        out.folded(
                "Scores of " + html(sheet.name()) + " by " + which,
                () -> out.table(titles, sheet.rows(), FOLDED_ROWS, row -> {
                    List<String> cells = new ArrayList<>(List.of(code(row.solution())));
                    for (String name : groups) {
                        GroupResult group = row.group(name);
                        cells.add(group == null ? Figures.NONE : group.verdict() + " " + Figures.group(group));
                    }
                    cells.add(row.scoreText());
                    return cells;
                }));
    }

    private void solutions() {
        List<Row> rows = overview.rows();
        if (!rows.isEmpty()) {
            out.folded(
                    Figures.count(rows.size(), "solution"),
                    () -> out.table(
                            "Solution,Verdict,Passed:,Score:,Slowest:,Memory:",
                            rows,
                            FOLDED_ROWS,
                            row -> List.of(
                                    code(overview.nameOf(row)),
                                    row.verdict() + (row.standing() == null ? "" : ", " + prose(row.standing())),
                                    row.passed() + " / " + row.cases(),
                                    row.scoreText(),
                                    Figures.value(row.slowest(), "s"),
                                    Figures.value(row.peakMemory(), "B"))));
        }
    }

    private void timings() {
        for (Status status : List.of(Status.NEW, Status.UNCHANGED)) {
            List<Comparison> quiet = overview.comparisons(status);
            if (!quiet.isEmpty()) {
                out.folded(quiet.size() + " " + status.label(), () -> comparisons(quiet, FOLDED_ROWS));
            }
        }
        List<Measurement> measured = overview.measurements();
        if (!measured.isEmpty() && overview.results().comparisons().isEmpty()) {

            out.table(
                    "Benchmark,Program,Metric,Value:,Interval,Runs:",
                    measured,
                    3 * OPEN_ROWS,
                    one -> List.of(
                            code(one.name()),
                            code(one.program()),
                            prose(Figures.metric(one.metric())),
                            prose(Figures.value(one.value(), one.unit())),
                            prose(Figures.interval(one)),
                            one.samples().isEmpty()
                                    ? Figures.NONE
                                    : Integer.toString(one.samples().size())));
        }
    }

    private void closing() {
        List<Finding> notes = overview.findings(Finding.Severity.NOTE);
        if (!notes.isEmpty()) {
            out.folded(Figures.count(notes.size(), "note"), () -> findings(notes, FOLDED_ROWS));
        }
        List<Map.Entry<String, String>> facts = List.copyOf(overview.facts().entrySet());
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
