package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.model.Results;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.report.view.Gradebook;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps a class's gradebook or results from being replaced by a part of them, such as the regrade of one student. */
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
            List<String> lines = text.lines().toList();
            if (lines.stream().anyMatch(line -> line.indexOf('\0') >= 0)) {
                return Optional.of(new Diagnostic(
                        "--gradebook",
                        file + " is not UTF-8 text, so the marks that it may hold cannot be read",
                        "save it as CSV in UTF-8, name another file, or delete this one"));
            }
            rows = lines.stream()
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
        List<Gradebook.Row> marks = Gradebook.of(model).rows();
        int students = marks.size();
        boolean isLess = students < rows.size() - 1 || after < before || !results.complete();
        if (!sharesSuite) {
            return Optional.empty();
        }
        if (isLess) {
            return Gradebook.refusal(
                    "--gradebook",
                    file + " has " + size(rows.size() - 1, before) + ", and this run "
                            + (results.complete() ? "has only " + size(students, after) : "is incomplete"),
                    "the gradebook");
        }
        List<String> lost = rowsOfOthers(rows.subList(1, rows.size()), marks);
        return lost.isEmpty()
                ? Optional.empty()
                : Gradebook.refusal(
                        "--gradebook",
                        file + " has " + Text.count(lost.size(), "row") + " that this run lacks, such as "
                                + Text.quote(Text.shorten(lost.get(0), 60)),
                        "the gradebook");
    }

    /** What writing a part of a run to a results file would lose. Empty unless the file has all its rows, and more. */
    public static Optional<Diagnostic> lossOfResults(Path file, Results part) {
        if (Destination.of(file).kind() != Destination.Kind.FILE || !Files.isRegularFile(file)) {
            return Optional.empty();
        }
        Set<List<String>> before;
        try {
            before = namesOf(ResultsFile.read(file));
        } catch (InputException e) {
            return Optional.empty(); // It is no results file, so it holds no marks.
        }
        Set<List<String>> after = namesOf(part);
        return before.size() > after.size() && before.containsAll(after)
                ? Gradebook.refusal(
                        "--json",
                        file + " has the results of " + Text.count(before.size(), "solution")
                                + ", and this run has only " + after.size(),
                        "the file")
                : Optional.empty();
    }

    private static Set<List<String>> namesOf(Results results) {
        return results.solutions().stream()
                .map(row -> List.of(row.suite(), row.solution()))
                .collect(Collectors.toSet());
    }

    /** The lines that name none of these solutions, and none of their students' ids, which outlast a new attempt. */
    private static List<String> rowsOfOthers(List<String> lines, List<Gradebook.Row> marks) {
        List<String> keys = marks.stream()
                .flatMap(row -> Stream.of(row.name(), row.student().id()))
                .filter(Objects::nonNull)
                .map(key -> asCells(Text.visible(key)))
                .toList();
        return lines.stream()
                .filter(line -> keys.stream().noneMatch(asCells(line)::contains))
                .toList();
    }

    /** The text between commas, without the quotes and the choice of separator that a spreadsheet may change. */
    private static String asCells(String text) {
        return "," + text.toLowerCase(Locale.ROOT).replaceAll("[\"']", "").replaceAll("[;\t]", ",") + ",";
    }

    private static String size(int rows, int suites) {
        return Text.count(rows, "row") + " for " + Text.count(suites, "suite");
    }
}
