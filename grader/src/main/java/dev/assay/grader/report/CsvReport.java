package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Student;
import dev.assay.grader.report.view.Gradebook;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Tables in RFC 4180 CSV. What was not measured is an empty cell. */
final class CsvReport {
    /** A spreadsheet reads a cell that starts like this as a formula, or GitHub Actions reads such a line as a command. */
    private static final Pattern UNSAFE_START = Pattern.compile("[\\s\\p{Z}]*(?:[-=+@＝＋－＠]|::)");

    static final String VERDICT_COLUMN = " verdict";

    private final CSVPrinter printer;

    private CsvReport(OutputStream out) throws IOException {
        printer = new CSVPrinter(new BufferedWriter(new OutputStreamWriter(out, UTF_8)), CSVFormat.RFC4180);
    }

    /** Writes a row for each result. For a benchmark, writes a row for each comparison and each measurement. */
    static void write(ReportModel model, OutputStream out) throws IOException {
        Results results = model.results();
        CsvReport csv = new CsvReport(out);
        boolean timed =
                !results.comparisons().isEmpty() || !results.measurements().isEmpty();
        if (results.kind().isBenchmark() || (timed && results.results().isEmpty())) {
            csv.timings(results);
        } else {
            csv.cases(results);
        }
        csv.printer.flush();
    }

    private void cases(Results results) throws IOException {
        header("suite solution case verdict cpuSeconds wallSeconds peakMemoryBytes message score marks entryPoint");
        Map<List<String>, String> entryPoints = new HashMap<>();
        for (SolutionResult solution : results.solutions()) {
            if (solution.entryPoint() != null) {
                entryPoints.put(List.of(solution.suite(), solution.solution()), solution.entryPoint());
            }
        }
        for (CaseResult one : results.results()) {
            String marks =
                    one.marks().stream().sorted().map(CaseResult.Mark::label).collect(Collectors.joining(" "));
            row(
                    one.suite(),
                    one.solution(),
                    one.caseName(),
                    one.verdict(),
                    one.cpuSeconds(),
                    one.wallSeconds(),
                    one.peakMemoryBytes(),
                    one.message(),
                    one.score(),
                    marks,
                    entryPoints.get(List.of(one.suite(), one.solution())));
        }
    }

    private void comparison(Comparison one, String candidate, String baseline) throws IOException {
        cells("comparison", one.name(), one.suite(), one.caseName(), one.metric(), one.unit());
        cells(candidate, one.newValue(), one.low(), one.high(), one.pairs());
        row(baseline, one.oldValue(), one.ratio(), one.threshold(), one.status().label(), one.schedule(), one.note());
    }

    private void timings(Results results) throws IOException {
        header("kind name suite case metric unit program value low high samples"
                + " baseline old ratio threshold status schedule note");
        for (Comparison one : results.comparisons()) {
            comparison(one, one.candidate(), one.baseline());
        }
        for (CommitResult commit : results.commits()) {
            for (Comparison one : commit.comparisons()) {
                comparison(
                        one,
                        commit.commit().id(),
                        commit.base() == null ? "" : commit.base().id());
            }
        }
        for (Measurement one : results.measurements()) {
            cells("measurement", one.name(), one.suite(), one.caseName(), one.metric(), one.unit());
            cells(
                    one.program(),
                    one.value(),
                    one.low(),
                    one.high(),
                    one.samples().size());
            row(null, null, null, null, null, null, null);
        }
    }

    /** A row for each solution, with its total and then its score and verdict on each suite, then its student and what to review. */
    static void writeGradebook(ReportModel model, OutputStream out) throws IOException {
        CsvReport csv = new CsvReport(out);
        List<SuiteView> suites = model.suites();
        Gradebook book = Gradebook.of(model);
        csv.cells("solution", "score", "maxScore", "passed", "cases");
        for (SuiteView suite : suites) {
            csv.cells(suite.name() + " score", suite.name() + VERDICT_COLUMN);
        }
        boolean hasStudents = book.hasStudents();
        if (hasStudents) {
            csv.cells("name", "id", "late");
        }
        boolean needsReview = book.needsReview();
        if (needsReview) {
            csv.cells("review");
        }
        csv.row();
        Double maxScore = book.maxScore() > 0 ? rounded(book.maxScore()) : null;
        for (Gradebook.Row row : book.rows()) {
            csv.cells(row.name(), rounded(row.total()), maxScore, row.passed(), row.cases());
            for (SuiteView suite : suites) {
                SolutionView solution = row.bySuite().get(suite.name());
                csv.cells(rounded(row.mark(suite.name())), solution == null ? null : solution.verdict());
            }
            if (hasStudents) {
                Student student = row.student();
                csv.cells(student.name(), student.id(), student.late());
            }
            if (needsReview) {
                csv.cells(row.review().isEmpty() ? null : String.join("; ", row.review()));
            }
            csv.row();
        }
        csv.printer.flush();
    }

    private static @Nullable Double rounded(@Nullable Double score) {
        return score == null || !Double.isFinite(score) ? null : Double.valueOf(Units.decimal(score, 6));
    }

    private void header(String names) throws IOException {
        printer.printRecord(List.of(names.split(" ")));
    }

    private void row(@Nullable Object... values) throws IOException {
        cells(values);
        printer.println();
    }

    private void cells(@Nullable Object... values) throws IOException {
        for (Object value : values) {
            printer.print(value == null ? null : cell(value));
        }
    }

    private static String cell(Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number)
                    ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                    : "";
        }
        if (value instanceof String text) {
            String visible = Text.visible(text);
            return UNSAFE_START.matcher(visible).lookingAt() ? "'" + visible : visible;
        }
        return value.toString();
    }
}
