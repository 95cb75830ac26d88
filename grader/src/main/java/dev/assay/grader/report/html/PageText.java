package dev.assay.grader.report.html;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.report.chart.Chart;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.document.Address;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.HtmlWriter;
import dev.assay.grader.report.sections.BisectionSection;
import dev.assay.grader.report.sections.ChangesChart;
import dev.assay.grader.report.sections.CounterexampleSection;
import dev.assay.grader.report.sections.GroupSection;
import dev.assay.grader.report.sections.MutantSection;
import dev.assay.grader.report.sections.TimingSummary;
import dev.assay.grader.report.view.BenchmarkGroup;
import dev.assay.grader.report.view.ChangeWords;
import dev.assay.grader.report.view.ComparisonView;
import dev.assay.grader.report.view.FindingGroup;
import dev.assay.grader.report.view.GroupWinner;
import dev.assay.grader.report.view.Highlights;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.Tone;
import dev.assay.grader.report.view.Trend;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of the page that needs no script, so that the summary shows even where scripts are blocked, as in Jenkins. */
final class PageText {
    private static final int MAX_ENTRIES = 100;

    private final ReportModel model;
    private final XmlWriter html;
    private final Document out;
    private final FindingLinks findingLinks;
    private final Map<String, Map<String, String>> studentsBySuite = new HashMap<>();

    PageText(ReportModel model, XmlWriter html) {
        this.model = model;
        this.html = html;
        this.out = new HtmlWriter(html);
        this.findingLinks = new FindingLinks(model.results().findings());
        model.suites().forEach(suite -> studentsBySuite.put(suite.name(), SuiteData.studentNames(suite)));
    }

    void write(Highlights highlights) throws IOException {
        html.open("header", "class", "bar").open("div");
        html.open("a", "class", "brand", "href", "#summary").leaf("b", "Assay");
        html.text(" " + model.results().command()).close();
        html.leaf("nav", "", "id", "contents", "aria-label", "Sections");
        html.close().close().line();

        html.open("main").open("section", "id", "summary").line();
        opening(highlights);
        if (model.results().kind() == RunKind.VALIDATE) {
            new SuiteLines(html, findingLinks).write(model);
        }
        html.open("div", "class", "groups").line();
        BisectionSection.writeAnswer(model, out);
        summary("Counter-examples", Tone.BAD, CounterexampleSection.entries(model), Function.identity());
        summary("Proven wrong", Tone.BAD, MutantSection.entries(model), Function.identity());
        for (Highlights.Group group : highlights.groups()) {
            summary(group.topic().title(), group.topic().tone(), group.items(), group.count(), this::entry);
        }
        List<BenchmarkGroup> groups = GroupSection.shown(model, true);
        if (groups.size() > 1 && model.results().comparisons().isEmpty()) {
            summary("What won", Tone.PLAIN, TimingSummary.mostTelling(groups), PageText::winner);
        }
        summary("Suites", Tone.PLAIN, generated(), this::entry);
        html.close().close().line();
        CounterexampleSection.write(model, out);
        MutantSection.write(model, out);
        BisectionSection.writeSteps(model, out);
        boolean compared = !model.results().comparisons().isEmpty();
        List<Chart> changes = ChangesChart.of(model);
        if (!changes.isEmpty()) {
            out.section(
                    "changes",
                    "Changes",
                    "",
                    () -> out.part("#all-changes", Line.of(changes.get(0).title()), () -> out.charts(() -> changes)));
        }
        if (!compared) {
            groups(groups);
        }
        html.open("div", "id", "drawn");
        html.leaf(
                "p",
                "The tables and charts need this page's script. If they do not appear, save the page and open the file.",
                "class",
                "quiet");
        html.close().line();
        if (compared) {
            groups(groups);
        }
        machineAndMethod();
        html.close().line();
    }

    private void groups(List<BenchmarkGroup> groups) {
        if (!groups.isEmpty()) {
            out.section("benchmarks", "Benchmarks", "", () -> GroupSection.write(groups, out));
        }
    }

    private static Document.Entry winner(BenchmarkGroup group) {
        GroupWinner winner = GroupWinner.of(group);
        return new Document.Entry(
                winner.spread() > 1 ? ChangeWords.factor(winner.spread()) : Numbers.NONE,
                "the largest factor between two methods",
                group.title(),
                winner.sentence().text(),
                GroupSection.address(group));
    }

    private void opening(Highlights highlights) throws IOException {
        String sign = switch (highlights.tone()) {
            case BAD -> "✕";
            case DOUBTFUL -> "!";
            case GOOD, PLAIN -> "✓";
        };
        Environment environment = model.results().environment();
        String commit = environment.commit();
        String started = environment.startedAt();
        String scope = Stream.of(
                        model.sides(),
                        highlights.scope(),
                        commit == null ? null : "commit " + Numbers.commit(commit),
                        started == null ? null : Numbers.minute(started))
                .filter(part -> part != null && !part.isEmpty())
                .collect(Collectors.joining(" · "));
        html.open("div", "class", "opening " + highlights.tone().label());
        html.leaf("span", sign, "class", "sign", "aria-hidden", "true");
        String title = model.title();
        html.open("div").leaf("h1", title == null ? highlights.headline() : Text.visible(title));
        if (title != null) {
            html.leaf("p", highlights.headline(), "class", "headline");
        }
        html.leaf("p", scope, "class", "quiet");
        html.close().close().line();
        TimingSummary.writeAnswer(model, out);
        TimingSummary.writeMethod(model, out);
    }

    /** What {@code generate} did in each suite. */
    private List<Highlights.Item> generated() {
        return model.results().findings().stream()
                .filter(one -> one.is(FindingCode.DATA_GENERATED))
                .map(one -> new Highlights.Item(
                        "data", ReportModel.placeOf(one), one.message(), new FindingGroup(List.of(one))))
                .toList();
    }

    private <T> void summary(String title, Tone tone, List<T> items, Function<T, Document.Entry> entry) {
        summary(title, tone, items, items.size(), entry);
    }

    /** @param count how many things the items stand for */
    private <T> void summary(String title, Tone tone, List<T> items, int count, Function<T, Document.Entry> entry) {
        if (!items.isEmpty()) {
            List<Document.Entry> entries =
                    items.stream().limit(MAX_ENTRIES).map(entry).toList();
            Line counted = Line.of(title + " ").add(Style.DIM, Numbers.number(count));
            out.summary(counted, tone, entries, items.size() - entries.size(), List.of());
        }
    }

    private Document.Entry entry(Highlights.Item item) {
        return new Document.Entry(item.tag(), null, subject(item), item.text(), link(item.source()));
    }

    /** A solution goes by its student's name where the tables do. */
    private String subject(Highlights.Item item) {
        if (item.source() instanceof CaseResult result) {
            return nameOf(result.suite(), result.solution());
        }
        return item.source() instanceof SolutionView solution
                ? nameOf(solution.suite(), solution.name())
                : item.subject();
    }

    private String nameOf(String suite, String solution) {
        return model.nameOf(suite, studentsBySuite.getOrDefault(suite, Map.of()).getOrDefault(solution, solution));
    }

    /** The link to the item's details. */
    private String link(Record source) {
        if (source instanceof CaseResult result) {
            return Address.of("result", result.suite(), result.solution(), result.caseName());
        }
        if (source instanceof SolutionView solution) {
            return Address.of("result", solution.suite(), solution.name());
        }
        if (source instanceof Comparison one) {
            return Address.of("comparison", one.name(), new ComparisonView(one).metric(), one.candidate());
        }
        if (source instanceof Trend one) {
            return Address.of("trend", one.name(), one.metric(), one.unit());
        }
        return findingLinks.to(((FindingGroup) source).first());
    }

    private void machineAndMethod() throws IOException {
        Map<String, String> facts = model.machineAndMethod();
        html.open("section", "id", "method", "data-label", "Method").leaf("h2", "Machine and method");
        if (facts.isEmpty()) {
            html.leaf("p", "The results do not say how they were measured.", "class", "quiet");
        } else {
            html.open("dl", "class", "card facts").line();
            for (Map.Entry<String, String> fact : facts.entrySet()) {
                html.open("div")
                        .leaf("dt", fact.getKey())
                        .leaf("dd", fact.getValue())
                        .close()
                        .line();
            }
            html.close();
        }
        html.close().line();
    }
}
