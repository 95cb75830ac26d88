package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.model.Results;
import dev.assay.grader.report.view.Gradebook;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Keeps a class's gradebook from being replaced by a part of itself, such as the regrade of one student. */
public final class GradebookGuard {
    private GradebookGuard() {}

    /** What writing these results to the file would lose. Empty unless it is a gradebook with some of their suites. */
    public static Optional<Diagnostic> loss(Path file, Results results) {
        if (Destination.of(file).kind() != Destination.Kind.FILE || !Files.isRegularFile(file)) {
            return Optional.empty();
        }
        // A spreadsheet may have saved it with other separators, a title or empty rows, so only words and lines count.
        List<String> rows;
        try (BufferedReader text = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            rows = text.lines()
                    .map(line -> line.toLowerCase(Locale.ROOT))
                    .dropWhile(line -> !line.contains(CsvReport.VERDICT_COLUMN))
                    .filter(line -> line.chars().anyMatch(Character::isLetterOrDigit))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            return Optional.of(new Diagnostic(
                    "--gradebook",
                    "cannot read " + file + " to see what it holds",
                    "name another file, or delete this one"));
        }
        ReportModel model = ReportModel.of(results, List.of());
        String header = rows.isEmpty() ? "" : rows.get(0).replace("\"\"", "\"");
        int before = header.split(CsvReport.VERDICT_COLUMN, -1).length - 1;
        int after = model.suites().size();
        boolean sharesSuite = model.suites().stream()
                .anyMatch(suite -> header.contains(
                        Text.visible(suite.name()).toLowerCase(Locale.ROOT) + CsvReport.VERDICT_COLUMN));
        int students = Gradebook.of(model).rows().size();
        boolean isLess = students < rows.size() - 1 || after < before || !results.complete();
        return !isLess || !sharesSuite
                ? Optional.empty()
                : Optional.of(new Diagnostic(
                        "--gradebook",
                        file + " has " + size(rows.size() - 1, before) + ", and this run "
                                + (results.complete() ? "has only " + size(students, after) : "is incomplete")
                                + ", so no existing report was replaced",
                        "to regrade, save the run with --json and join it: assay report class.json regrade.json --gradebook FILE;"
                                + " to start anew, delete the gradebook"));
    }

    private static String size(int rows, int suites) {
        return Text.count(rows, "row") + " for " + Text.count(suites, "suite");
    }
}
