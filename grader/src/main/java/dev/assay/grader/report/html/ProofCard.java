package dev.assay.grader.report.html;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.CounterexampleText;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The parts of a card that shows a program failing on an input. A part whose text is null is left out. */
record ProofCard(XmlWriter html) {
    /** Opens the card. Its id is its address, so a link finds it without the script too. */
    void open(String address, @Nullable Verdict verdict, String title, String remark) throws IOException {
        html.open("div", "class", "card proof", "id", address.substring(1)).open("h3");
        if (verdict != null) {
            html.leaf("span", verdict.name(), "class", "tag " + verdict.name()).text(" ");
        }
        html.leaf("span", Text.visible(title)).text(" ");
        html.leaf("span", Text.visible(remark), "class", "quiet").close().line();
    }

    void pane(String label, @Nullable String content) throws IOException {
        if (content == null) {
            return;
        }
        String shown = CounterexampleText.excerpt(content);
        html.open("div", "class", "pane").leaf("h4", Text.visible(label));
        // A browser drops the first line feed of a pre element.
        html.leaf("pre", content.isEmpty() ? "(nothing)" : "\n" + shown, "class", content.isEmpty() ? "quiet" : null);
        if (CounterexampleText.isShortened(content)) {
            html.leaf("small", CounterexampleText.SHORTENED, "class", "quiet");
        }
        html.close().line();
    }

    void saved(String what, @Nullable String path) throws IOException {
        if (path != null) {
            html.open("p", "class", "quiet").text("The " + what + " is saved as ");
            html.leaf("code", Text.visible(path)).close().line();
        }
    }
}
