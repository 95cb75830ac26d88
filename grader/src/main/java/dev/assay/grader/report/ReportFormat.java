package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.report.feedback.GradescopeReport;
import dev.assay.grader.report.html.HtmlReport;
import dev.assay.grader.report.view.ReportModel;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/**
 * A kind of report file. To add one, write its class and add a constant here; its flag and help follow from the constant.
 * A format's classes are loaded only when it is written.
 */
public enum ReportFormat {
    JSON("Save the results as JSON, which the report and compare commands read.") {
        @Override
        void write(ReportModel model, OutputStream out) throws IOException {
            ResultsFile.write(model.results(), out);
        }
    },
    JUNIT("Write JUnit XML, for Jenkins or GitLab.") {
        @Override
        void write(ReportModel model, OutputStream out) throws IOException {
            JunitReport.write(model, out);
        }
    },
    HTML("Write one self-contained web page.") {
        @Override
        void write(ReportModel model, OutputStream out) throws IOException {
            HtmlReport.write(model, out);
        }
    },
    CSV("Write a CSV row for each result.") {
        @Override
        void write(ReportModel model, OutputStream out) throws IOException {
            CsvReport.write(model, out);
        }
    },
    GRADEBOOK("Write a CSV row for each solution, with its scores.") {
        @Override
        void write(ReportModel model, OutputStream out) throws IOException {
            CsvReport.writeGradebook(model, out);
        }
    },
    GRADESCOPE("Write one submission's results.json for Gradescope.") {
        @Override
        void write(ReportModel model, OutputStream out) throws IOException {
            GradescopeReport.write(model.results(), out);
        }
    },
    MARKDOWN("Write a summary that fits a pull-request comment.") {
        @Override
        void write(ReportModel model, OutputStream out) throws IOException {
            out.write(MarkdownReport.render(model).getBytes(UTF_8));
        }
    };

    private final String help;

    ReportFormat(String help) {
        this.help = help;
    }

    /** Writes the report, and leaves the stream open. */
    abstract void write(ReportModel model, OutputStream out) throws IOException;

    /** Its flag, without the dashes. */
    public String flag() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String help() {
        return help;
    }
}
