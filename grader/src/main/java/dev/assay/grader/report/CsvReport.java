package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Student;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Tables in RFC 4180 CSV. What was not measured is an empty cell. */
final class CsvReport {
    /** A spreadsheet reads a cell that starts like this as a formula, or GitHub Actions reads such a line as a command. */
    private static final Pattern UNSAFE_START = Pattern.compile("[\\s\\p{Z}]*(?:[-=+@＝＋－＠]|::)");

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

    private void timings(Results results) throws IOException {
        header("kind name suite case metric unit program value low high samples"
                + " baseline old ratio threshold status schedule note");
        for (Comparison one : results.comparisons()) {
            cells("comparison", one.name(), one.suite(), one.caseName(), one.metric(), one.unit());
            cells(one.candidate(), one.newValue(), one.low(), one.high(), one.pairs());
            row(
                    one.baseline(),
                    one.oldValue(),
                    one.ratio(),
                    one.threshold(),
                    one.status().label(),
                    one.schedule(),
                    one.note());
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

    /** A row for each solution, with its total and then its score and verdict on each suite, then its student. */
    static void writeGradebook(ReportModel model, OutputStream out) throws IOException {
        CsvReport csv = new CsvReport(out);
        List<SuiteView> suites = model.suites();
        Map<String, Map<String, SolutionView>> bySolution = new TreeMap<>(NaturalOrder.INSTANCE);
        double maxScore = 0;
        csv.cells("solution", "score", "maxScore", "passed", "cases");
        for (SuiteView suite : suites) {
            csv.cells(suite.name() + " score", suite.name() + " verdict");
            double most = 0;
            for (SolutionView solution : suite.solutions()) {
                bySolution
                        .computeIfAbsent(solution.name(), unused -> new HashMap<>())
                        .put(suite.name(), solution);
                most = Math.max(most, solution.summary().maxScore());
            }
            maxScore += most;
        }
        boolean hasStudents =
                model.solutions().stream().anyMatch(one -> one.summary().student() != null);
        if (hasStudents) {
            csv.cells("name", "id", "late");
        }
        csv.row();
        for (Map.Entry<String, Map<String, SolutionView>> entry : bySolution.entrySet()) {
            List<SolutionView> solutions = List.copyOf(entry.getValue().values());
            csv.cells(
                    entry.getKey(),
                    solutions.stream()
                                    .anyMatch(one -> MissingMarks.includes(
                                            one.summary(), one.results().size()))
                            ? null
                            : rounded(solutions.stream()
                                    .map(SolutionView::score)
                                    .filter(Objects::nonNull)
                                    .reduce(Double::sum)
                                    .orElse(null)),
                    maxScore > 0 ? rounded(maxScore) : null,
                    solutions.stream().mapToInt(SolutionView::passed).sum(),
                    solutions.stream().mapToInt(SolutionView::cases).sum());
            for (SuiteView suite : suites) {
                SolutionView solution = entry.getValue().get(suite.name());
                csv.cells(
                        solution == null
                                        || MissingMarks.includes(
                                                solution.summary(),
                                                solution.results().size())
                                ? null
                                : rounded(solution.score()),
                        solution == null ? null : solution.verdict());
            }
            if (hasStudents) {
                Student student = solutions.stream()
                        .map(one -> one.summary().student())
                        .filter(Objects::nonNull)
                        .max(Comparator.comparing(one -> Boolean.TRUE.equals(one.late())))
                        .orElse(new Student(null, null, null));
                csv.cells(student.name(), student.id(), student.late());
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
