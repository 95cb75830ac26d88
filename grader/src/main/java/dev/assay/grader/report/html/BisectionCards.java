package dev.assay.grader.report.html;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.report.view.BisectionView;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.List;

/** A bisection on the page: a card for the answer, and a section for the steps. They need no script. */
final class BisectionCards {
    private static final int MAX_CANDIDATES = 200;

    private BisectionCards() {}

    static void writeAnswer(ReportModel model, XmlWriter html) throws IOException {
        Bisection bisection = model.results().bisection();
        if (bisection == null) {
            return;
        }
        BisectionView view = new BisectionView(bisection);
        List<String> named = view.named();
        if (named.isEmpty()) {
            return;
        }
        html.open("div", "class", "card group bad").leaf("h2", view.title());
        html.open("ul").line();
        for (String commit : named.subList(0, Math.min(MAX_CANDIDATES, named.size()))) {
            html.open("li").open("a", "href", view.rows().isEmpty() ? "#summary" : "#steps");
            html.leaf("span", Text.visible(Numbers.commit(commit)), "class", "tag", "title", Text.visible(commit));
            html.text(" ").open("span", "class", "what").leaf("b", Text.visible(view.subject(commit)));
            html.text(" ").leaf("span", Text.visible(view.effect(commit)), "class", "quiet");
            html.close().close().close().line();
        }
        html.close();
        if (named.size() > MAX_CANDIDATES) {
            html.leaf("p", "--json has the other " + Numbers.number(named.size() - MAX_CANDIDATES) + ".");
        }
        for (String note : view.notes()) {
            html.leaf("p", Text.visible(note));
        }
        html.close().line();
    }

    static void writeSteps(ReportModel model, XmlWriter html) throws IOException {
        Bisection bisection = model.results().bisection();
        if (bisection == null || bisection.steps().isEmpty()) {
            return;
        }
        BisectionView view = new BisectionView(bisection);
        html.open("section", "id", "steps", "data-label", "Steps").leaf("h2", "Steps of the search");
        html.leaf(
                "p",
                "Each commit was timed against the good commit, in this order. A suspect was then timed against the commit before it.",
                "class",
                "quiet");
        html.open("div", "class", "card").open("div", "class", "scroll");
        html.open("table", "aria-label", "Steps").open("thead").open("tr");
        heading(html, "Commit", "name");
        heading(html, "Against", "wide");
        heading(html, "Benchmark", "wide");
        heading(html, "Change", "number");
        heading(html, "99% interval", "number wide");
        heading(html, "Pairs", "number wide");
        heading(html, "Result", "short");
        html.close().close().open("tbody").line();
        for (BisectionView.Row row : view.rows()) {
            row(html, row);
        }
        html.close().close().close().close().close().line();
    }

    private static void heading(XmlWriter html, String title, String classes) throws IOException {
        html.leaf("th", title, "scope", "col", "class", classes);
    }

    private static void row(XmlWriter html, BisectionView.Row row) throws IOException {
        html.open("tr", "class", "item").open("td", "class", "name");
        html.leaf("b", Text.visible(row.commit())).text(" " + Text.visible(row.subject()));
        if (row.note() != null) {
            html.leaf("small", Text.visible(row.note()), "class", "quiet");
        }
        html.close().leaf("td", Text.visible(row.against()), "class", "wide");
        html.leaf("td", Text.visible(row.benchmark()), "class", "wide");
        html.leaf("td", row.change(), "class", "number");
        html.leaf("td", row.interval(), "class", "number wide quiet");
        html.leaf("td", row.pairs(), "class", "number wide");
        html.open("td", "class", "short");
        html.leaf("span", row.result(), "class", "status " + row.tone().label());
        html.close().close().line();
    }
}
