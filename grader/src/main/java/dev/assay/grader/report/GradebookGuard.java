package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.model.Results;
import dev.assay.grader.report.view.Gradebook;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Keeps a class's gradebook from being replaced by a part of itself, such as the regrade of one student. */
public final class GradebookGuard {
    private GradebookGuard() {}

    /** What writing these results to the file would lose. Empty unless it is a gradebook with some of their suites. */
    public static Optional<Diagnostic> loss(Path file, Results results) {
        if (Destination.of(file).kind() != Destination.Kind.FILE || !Files.isRegularFile(file)) {
            return Optional.empty();
        }
        List<CSVRecord> rows;
        try (CSVParser parser = CSVFormat.DEFAULT.parse(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            rows = parser.getRecords();
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty(); // It is no gradebook, and is replaced as any other file would be.
        }
        ReportModel model = ReportModel.of(results, List.of());
        List<String> before = rows.isEmpty()
                ? List.of()
                : rows.get(0).stream()
                        .filter(column -> column.endsWith(CsvReport.VERDICT_COLUMN))
                        .toList();
        List<String> after = model.suites().stream()
                .map(suite -> CsvReport.cell(suite.name() + CsvReport.VERDICT_COLUMN))
                .toList();
        int students = Gradebook.of(model).rows().size();
        boolean isLess = students < rows.size() - 1 || after.size() < before.size() || !results.complete();
        return !isLess || Collections.disjoint(before, after)
                ? Optional.empty()
                : Optional.of(new Diagnostic(
                        "--gradebook",
                        file + " has " + size(rows.size() - 1, before.size()) + ", and this run "
                                + (results.complete() ? "has only " + size(students, after.size()) : "is incomplete")
                                + ", so no existing report was replaced",
                        "to regrade, save the run with --json and join it: assay report class.json regrade.json --gradebook FILE;"
                                + " to start anew, delete the gradebook"));
    }

    private static String size(int rows, int suites) {
        return Text.count(rows, "row") + " for " + Text.count(suites, "suite");
    }
}
