package dev.assay.grader.report.html;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.report.view.BisectionView;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
        Map<String, Integer> lastSteps = lastSteps(bisection);
        html.open("ul").line();
        for (String commit : named.subList(0, Math.min(MAX_CANDIDATES, named.size()))) {
            String section = lastSteps.isEmpty() ? "#summary" : "#steps";
            html.open("li").open("a", "href", lastSteps.containsKey(commit) ? Address.of("step", commit) : section);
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
        Map<String, Integer> lastSteps = lastSteps(bisection);
        List<BisectionView.Row> rows = view.rows();
        for (int i = 0; i < rows.size(); i++) {
            Bisection.Step step = bisection.steps().get(i);
            if (lastSteps.getOrDefault(step.commit(), -1) == i) {
                html.open(
                        "tr",
                        "class",
                        "item",
                        "id",
                        Address.of("step", step.commit()).substring(1));
            } else {
                html.open("tr", "class", "item");
            }
            cells(html, rows.get(i), step.against().equals(bisection.good()));
            html.close().line();
        }
        html.close().close().close().close().close().line();
    }

    /** The index of each commit's last step, which is the one that a link leads to. */
    private static Map<String, Integer> lastSteps(Bisection bisection) {
        Map<String, Integer> indices = new HashMap<>();
        for (int i = 0; i < bisection.steps().size(); i++) {
            indices.put(bisection.steps().get(i).commit(), i);
        }
        return indices;
    }

    private static void heading(XmlWriter html, String title, String classes) throws IOException {
        html.leaf("th", title, "scope", "col", "class", classes);
    }

    private static void cells(XmlWriter html, BisectionView.Row row, boolean isAgainstGood) throws IOException {
        html.open("td", "class", "name");
        html.leaf("b", Text.visible(row.commit())).text(" " + Text.visible(row.subject()));
        if (!isAgainstGood) {
            // A phone has no Against column, and would show two changes for one commit without a reason.
            html.text(" ").leaf("small", "against " + Text.visible(row.against()), "class", "quiet phone-note");
        }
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
        html.close();
    }
}
