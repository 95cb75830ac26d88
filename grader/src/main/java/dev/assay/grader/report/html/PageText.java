package dev.assay.grader.report.html;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.ComparisonView;
import dev.assay.grader.report.view.Highlights;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.Trend;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of the page that needs no script, so that the summary shows even where scripts are blocked, as in Jenkins. */
final class PageText {
    private static final int VISIBLE_ITEMS = 5;
    private static final int MAX_ITEMS = 100;
    private static final int MAX_TEXT = 300;

    private final ReportModel model;
    private final XmlWriter html;
    private final FindingLinks findingLinks;
    private final Map<String, Map<String, String>> studentsBySuite = new HashMap<>();

    PageText(ReportModel model, XmlWriter html) {
        this.model = model;
        this.html = html;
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
        MutantCards mutants = new MutantCards(model, html);
        html.open("div", "class", "groups").line();
        BisectionCards.writeAnswer(model, html);
        group("Counter-examples", "bad", CounterexampleCards.items(model));
        group("Proven wrong", "bad", mutants.items());
        for (Highlights.Group group : highlights.groups()) {
            group(group.topic().title(), group.topic().tone().label(), group.items());
        }
        group("Suites", "plain", generated());
        html.close().close().line();
        CounterexampleCards.write(model, html);
        mutants.write();
        BisectionCards.writeSteps(model, html);
        html.open("div", "id", "drawn");
        html.leaf(
                "p",
                "The tables and charts need this page's script. If they do not appear, save the page and open the file.",
                "class",
                "quiet");
        html.close().line();
        machineAndMethod();
        html.close().line();
    }

    private void opening(Highlights highlights) throws IOException {
        String sign = switch (highlights.tone()) {
            case BAD -> "✕";
            case DOUBTFUL -> "!";
            case GOOD -> "✓";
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
        html.open("div").leaf("h1", highlights.headline()).leaf("p", scope, "class", "quiet");
        html.close().close().line();
    }

    /** What {@code generate} did in each suite. */
    private List<Highlights.Item> generated() {
        return model.results().findings().stream()
                .filter(one -> one.is(FindingCode.DATA_GENERATED))
                .map(one -> new Highlights.Item("data", ReportModel.placeOf(one), one.message(), one))
                .toList();
    }

    private void group(String title, String tone, List<Highlights.Item> items) throws IOException {
        if (items.isEmpty()) {
            return;
        }
        html.open("div", "class", "card group " + tone);
        html.open("h2").text(title + " ");
        html.leaf("span", Numbers.number(items.size()), "class", "count").close();
        int visible = items.size() == VISIBLE_ITEMS + 1 ? items.size() : Math.min(items.size(), VISIBLE_ITEMS);
        int listed = Math.min(items.size(), MAX_ITEMS);
        list(items.subList(0, visible));
        if (items.size() > visible) {
            html.open("details").leaf("summary", Numbers.number(items.size() - visible) + " more");
            list(items.subList(visible, listed));
            if (items.size() > listed) {
                html.leaf(
                        "p",
                        "The tables below have the other " + Numbers.number(items.size() - listed) + ".",
                        "class",
                        "quiet");
            }
            html.close();
        }
        html.close().line();
    }

    private void list(List<Highlights.Item> items) throws IOException {
        html.open("ul").line();
        for (Highlights.Item item : items) {
            boolean verdict =
                    Arrays.stream(Verdict.values()).anyMatch(one -> one.name().equals(item.tag()));
            html.open("li").open("a", "href", link(item.source()));
            html.leaf("span", line(item.tag()), "class", verdict ? "tag " + item.tag() : "tag")
                    .text(" ");
            html.open("span", "class", "what").leaf("b", line(subject(item))).text(" ");
            html.leaf("span", line(item.text()), "class", "quiet").close();
            html.close().close().line();
        }
        html.close();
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

    private static String line(String text) {
        return Text.visible(Text.shorten(text, MAX_TEXT));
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
        if (source instanceof Counterexample one) {
            return CounterexampleCards.address(one);
        }
        if (source instanceof Mutant one) {
            return MutantCards.address(one);
        }
        if (source instanceof Trend one) {
            return Address.of("trend", one.name(), one.metric(), one.unit());
        }
        return findingLinks.to((Finding) source);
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
