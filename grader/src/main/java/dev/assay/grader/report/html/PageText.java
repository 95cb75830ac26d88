package dev.assay.grader.report.html;

import dev.assay.grader.report.digest.Answer;
import dev.assay.grader.report.digest.Figures;
import dev.assay.grader.report.digest.Markup;
import dev.assay.grader.report.digest.Overview;
import dev.assay.grader.report.digest.Row;
import dev.assay.grader.report.digest.Sheet;
import dev.assay.grader.report.digest.Trend;
import dev.assay.grader.results.CaseResult;
import dev.assay.grader.results.Comparison;
import dev.assay.grader.results.Environment;
import dev.assay.grader.results.Verdict;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of the page that needs no script, so that the answer shows where scripts are blocked, as in Jenkins. */
final class PageText {
    private static final int OPEN_ITEMS = 5;
    private static final int MAX_ITEMS = 100;
    private static final int MAX_TEXT = 300;

    private final Overview overview;
    private final Markup html;

    PageText(Overview overview, Markup html) {
        this.overview = overview;
        this.html = html;
    }

    void write(Answer answer) throws IOException {
        html.open("header", "class", "bar").open("div");
        html.open("a", "class", "brand", "href", "#answer").leaf("b", "Assay");
        html.text(" " + overview.results().command()).close();
        html.leaf("nav", "", "id", "contents", "aria-label", "Sections");
        html.close().close().line();

        html.open("main").open("section", "id", "answer").line();
        opening(answer);
        html.open("div", "class", "groups").line();
        for (Answer.Group group : answer.groups()) {
            group(group);
        }
        html.close().close().line();
        html.open("div", "id", "drawn");
        html.leaf(
                "p",
                "The tables and charts need this page's script. If they do not appear, save the page and open the file.",
                "class",
                "quiet");
        html.close().line();
        facts();
        html.close().line();
    }

    private void opening(Answer answer) throws IOException {
        String sign = switch (answer.tone()) {
            case BAD -> "✕";
            case DOUBTFUL -> "!";
            case GOOD -> "✓";
        };
        Environment environment = overview.results().environment();
        String commit = environment.commit();
        String started = environment.startedAt();
        String scope = Stream.of(
                        overview.sides(),
                        answer.scope(),
                        commit == null ? null : "commit " + Figures.commit(commit),
                        started == null ? null : Figures.minute(started))
                .filter(part -> part != null && !part.isEmpty())
                .collect(Collectors.joining(" · "));
        html.open("div", "class", "opening " + answer.tone().label());
        html.leaf("span", sign, "class", "sign", "aria-hidden", "true");
        html.open("div").leaf("h1", answer.headline()).leaf("p", scope, "class", "quiet");
        html.close().close().line();
    }

    private void group(Answer.Group group) throws IOException {
        List<Answer.Item> items = group.items();
        html.open("div", "class", "card group " + group.topic().tone().label());
        html.open("h2").text(group.topic().title() + " ");
        html.leaf("span", Figures.number(items.size()), "class", "count").close();
        int open = items.size() == OPEN_ITEMS + 1 ? items.size() : Math.min(items.size(), OPEN_ITEMS);
        int listed = Math.min(items.size(), MAX_ITEMS);
        list(items.subList(0, open));
        if (items.size() > open) {
            html.open("details").leaf("summary", Figures.number(items.size() - open) + " more");
            list(items.subList(open, listed));
            if (items.size() > listed) {
                html.leaf(
                        "p",
                        "The tables below have the other " + Figures.number(items.size() - listed) + ".",
                        "class",
                        "quiet");
            }
            html.close();
        }
        html.close().line();
    }

    private void list(List<Answer.Item> items) throws IOException {
        html.open("ul").line();
        for (Answer.Item item : items) {
            boolean verdict =
                    Arrays.stream(Verdict.values()).anyMatch(one -> one.name().equals(item.tag()));
            html.open("li").open("a", "href", link(item.source()));
            html.leaf("span", line(item.tag()), "class", verdict ? "tag " + item.tag() : "tag")
                    .text(" ");
            html.open("span", "class", "what").leaf("b", line(item.subject())).text(" ");
            html.leaf("span", line(item.text()), "class", "quiet").close();
            html.close().close().line();
        }
        html.close();
    }

    private static String line(String text) {
        return Text.visible(Text.shorten(text, MAX_TEXT));
    }

    /** The address that main.js follows to the thing itself. */
    private String link(Record source) {
        if (source instanceof CaseResult result) {
            return link(result.suite(), result.solution(), result.caseName());
        }
        if (source instanceof Row row) {
            return link(row.suite(), row.solution(), null);
        }
        if (source instanceof Trend) {
            return "#trends";
        }
        return source instanceof Comparison
                ? "#comparison/" + overview.comparisons().indexOf(source)
                : "#findings";
    }

    private String link(String suite, String solution, @Nullable String caseName) {
        int sheetIndex = overview.sheets().stream().map(Sheet::name).toList().indexOf(suite);
        Sheet sheet = overview.sheets().get(sheetIndex);
        int rowIndex = sheet.rows().stream().map(Row::solution).toList().indexOf(solution);
        return "#result/" + sheetIndex + "/" + rowIndex + "/"
                + (caseName == null ? 0 : sheet.cases().indexOf(caseName));
    }

    private void facts() throws IOException {
        Map<String, String> facts = overview.facts();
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
