package dev.assay.grader.report.feedback;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Difference;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Student;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.Gradebook;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Objects;

/** Writes one student's page. It has no script, and loads nothing. */
final class FeedbackPage {
    /** Every page starts like this, which tells it from a file that must not be replaced. */
    static final String START = "<!DOCTYPE html>\n<!-- Assay feedback -->\n";

    private final Writer out;

    private final XmlWriter html;

    /** The student's work on one suite. */
    record Part(String suite, SolutionResult summary, List<CaseFeedback> cases) {
        boolean lacksMark() {
            return Gradebook.lacksMark(summary, cases.size());
        }
    }

    FeedbackPage(Writer out) throws IOException {
        this.out = out;
        this.html = new XmlWriter(out);
    }

    /** Whether a page that was written earlier has one of these suites, and more suites than these. */
    static boolean hasMoreSuites(String page, List<Part> parts) throws IOException {
        if (page.split("<h2>", -1).length - 1 <= parts.size()) {
            return false;
        }
        for (Part part : parts) {
            StringWriter heading = new StringWriter();
            new XmlWriter(heading).open("h2").leaf("span", part.suite()).flush();
            if (page.contains(heading.toString())) {
                return true;
            }
        }
        return false;
    }

    /** {@code complete} is false if the results lack some of the run. */
    void write(String solution, List<Part> parts, boolean complete, String style) throws IOException {
        String title = "Feedback for "
                + parts.stream()
                        .map(part -> part.summary().student())
                        .filter(Objects::nonNull)
                        .map(Student::name)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(solution);
        out.write(START + PageNames.mark(solution));
        html.open("html", "lang", "en").open("head").empty("meta", "charset", "utf-8");
        html.empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
        html.leaf("title", title).open("style").flush();
        out.write(style);
        html.close().close().open("body").line().leaf("h1", title).line();
        total(parts);
        if (!complete) {
            note("Only a part of the grading is shown here, so the score may change.");
        }
        for (Part part : parts) {
            suite(part);
        }
        html.close().close().line().flush();
    }

    private void total(List<Part> parts) throws IOException {
        Double score = null;
        double most = 0;
        for (Part part : parts) {
            Double own = part.summary().score();
            score = own == null ? score : Double.valueOf(requireNonNullElse(score, 0.0) + own);
            most += part.summary().maxScore();
        }
        String total = score == null ? "No score" : "Score: " + Numbers.score(score, most);
        if (parts.stream().anyMatch(part -> !part.summary().review().isEmpty())) {
            total += " (to be reviewed)";
        }
        html.leaf("p", parts.stream().anyMatch(Part::lacksMark) ? "No score yet" : total, "class", "total")
                .line();
    }

    private void suite(Part part) throws IOException {
        SolutionResult summary = part.summary();
        html.open("h2")
                .leaf("span", part.suite())
                .text(" ")
                .leaf("span", Numbers.score(part.lacksMark() ? null : summary.score(), summary.maxScore()))
                .close()
                .line();
        for (String doubt : ReviewNotes.of(summary)) {
            note(doubt);
        }
        String message = PrivatePaths.removeFrom(
                requireNonNullElse(summary.studentMessage(), requireNonNullElse(summary.message(), "")));
        if (summary.verdict() == Verdict.CE) {
            note("Your submission could not be built, so no case was run.");
            block("Message", message);
            return;
        }
        if (summary.verdict() == Verdict.SKIPPED && !message.isEmpty()) {
            note("Nothing was graded here."
                    + (summary.review().isEmpty() ? " If you made a submission, tell your teacher." : ""));
            block("Reason", message);
            return;
        }
        if (summary.verdict() == Verdict.JE) {
            note("The grading system failed on some cases. That is not your fault, and there is no score yet.");
        }
        String entryPoint = summary.entryPoint();
        html.leaf(
                        "p",
                        "Passed " + summary.passed() + " of " + Text.count(summary.cases(), "case") + "."
                                + (entryPoint == null ? "" : " Your program was started from " + entryPoint + "."))
                .line();
        table(part.cases());
        failures(part.cases());
    }

    private void table(List<CaseFeedback> cases) throws IOException {
        boolean hasPoints = cases.stream().anyMatch(test -> test.points() != null);
        html.open("table").open("tr").leaf("th", "Case").leaf("th", "Result");
        if (hasPoints) {
            html.leaf("th", "Points");
        }
        html.close().line();
        for (CaseFeedback test : cases) {
            Verdict verdict = test.verdict();
            boolean failed = verdict.isFailure() && verdict != Verdict.JE;
            html.open("tr").leaf("td", test.name());
            html.leaf(
                    "td", verdict.description(), "class", verdict == Verdict.AC ? "passed" : failed ? "failed" : null);
            if (hasPoints) {
                html.leaf(
                        "td",
                        test.points() == null ? Numbers.NONE : test.points().text());
            }
            html.close().line();
        }
        html.close().line();
    }

    private void failures(List<CaseFeedback> cases) throws IOException {
        int shown = 0;
        for (CaseFeedback test : cases) {
            CaseFeedback.Details details = test.details();
            if (details == null) {
                continue;
            }
            if (shown++ == CaseResult.Detail.PER_SOLUTION) {
                note("The output is shown for the first " + CaseResult.Detail.PER_SOLUTION
                        + " failures only. The others follow in short.");
            }
            html.open("section").leaf("h3", test.name() + ": " + test.verdict().description());
            html.leaf("p", details.message()).line();
            if (shown <= CaseResult.Detail.PER_SOLUTION) {
                details(details);
            }
            html.close().line();
        }
    }

    private void details(CaseFeedback.Details details) throws IOException {
        block("Arguments", Shell.join(details.args()));
        block(details.inputIsCut() ? "Start of the input" : "Input", details.input());
        Difference difference = details.difference();
        if (difference != null) {
            html.open("div", "class", "sides");
            excerpt("Expected output", difference.expected());
            excerpt("Your output", difference.actual());
            html.close();
        }
        block("Dialogue", details.transcript());
        block("The end of your program's output", details.stdout());
        block("Your program's error output", details.stderr());
    }

    private void excerpt(String heading, Difference.Excerpt excerpt) throws IOException {
        html.open("div").leaf("h4", heading).open("pre");
        List<String> lines = excerpt.lines();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            boolean marked = i == excerpt.markedLine();
            int from = marked ? Math.max(0, Math.min(excerpt.markFrom(), line.length())) : 0;
            int to = marked ? Math.max(from, Math.min(excerpt.markTo(), line.length())) : 0;
            html.leaf("span", (excerpt.firstLine() + i) + " │ ", "class", "dim").text(line.substring(0, from));
            if (to > from) {
                html.leaf("mark", line.substring(from, to));
            }
            html.text(line.substring(to)).line();
        }
        if (excerpt.markedLine() >= lines.size()) {
            html.leaf("span", "(end of the output)", "class", "dim");
        }
        html.close().close().line();
    }

    private void block(String heading, String text) throws IOException {
        if (!text.isBlank()) {
            // A browser drops the first line feed of a pre element.
            html.leaf("h4", heading).leaf("pre", "\n" + text).line();
        }
    }

    private void note(String text) throws IOException {
        html.leaf("p", text, "class", "note").line();
    }
}
