package dev.assay.grader.report.html;

import dev.assay.grader.model.Finding;
import dev.assay.grader.report.document.Address;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SuiteTrust;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.List;

/** The card that opens a validation: a line for each suite. It needs no script. */
final class SuiteLines {
    private static final int MAX_GAPS = 8;
    private static final int MAX_GAP_TEXT = 80;

    private final XmlWriter html;
    private final FindingLinks links;

    SuiteLines(XmlWriter html, FindingLinks links) {
        this.html = html;
        this.links = links;
    }

    void write(ReportModel model) throws IOException {
        if (model.suites().isEmpty()) {
            return;
        }
        html.open("ul", "class", "card suites", "aria-label", "Suites").line();
        for (SuiteTrust trust : SuiteTrust.of(model)) {
            line(trust, model);
        }
        html.close().line();
    }

    private void line(SuiteTrust trust, ReportModel model) throws IOException {
        record Look(String sign, String tone) {}
        Look look = switch (trust.level()) {
            case FAILED -> new Look("✕", "bad");
            case UNFINISHED -> new Look("–", "plain");
            case WARNED -> new Look("!", "doubtful");
            case PASSED -> new Look("✓", "good");
        };
        String name = trust.suite().name();
        html.open("li", "class", look.tone());
        html.leaf("a", Text.visible(name), "class", "suite", "href", Address.of("suite", name))
                .text(" ");
        html.open("span", "class", "status").leaf("span", look.sign(), "class", "glyph", "aria-hidden", "true");
        html.text(trust.verdict()).close().text(" ");
        html.open("span", "class", "quiet counts").text(trust.counts());
        count(trust, Finding.Severity.ERROR, trust.errors());
        count(trust, Finding.Severity.WARNING, trust.warnings());
        html.text(model.suites().size() == 1 || trust.timeShare().isEmpty() ? "" : " · " + trust.timeShare());
        html.close().text(" ");
        gaps(trust.gaps());
        html.close().line();
    }

    /** The count leads to the first of those findings. */
    private void count(SuiteTrust trust, Finding.Severity severity, long count) throws IOException {
        for (Finding finding : trust.findings()) {
            if (finding.severity() == severity) {
                html.text(", ").leaf("a", Numbers.count(count, severity.label()), "href", links.to(finding));
                return;
            }
        }
    }

    private void gaps(List<SuiteTrust.Gap> gaps) throws IOException {
        if (gaps.isEmpty()) {
            return;
        }
        html.open("span", "class", "gaps").text("Not checked: ");
        for (int i = 0; i < Math.min(gaps.size(), MAX_GAPS); i++) {
            SuiteTrust.Gap gap = gaps.get(i);
            html.text(i == 0 ? "" : ", ");
            html.leaf("a", Text.visible(Text.shorten(gap.part(), MAX_GAP_TEXT)), "href", links.to(gap.finding()));
        }
        html.text(gaps.size() > MAX_GAPS ? " and " + (gaps.size() - MAX_GAPS) + " more" : "");
        html.close();
    }
}
