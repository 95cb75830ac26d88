package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.console.Table;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results of validating: each suite in detail, and then one line for each. */
final class ValidateReport {
    /** How many findings with one code a suite shows, and how many names a list. */
    private static final int SHOWN = 5;

    private final Screen screen;
    private final boolean verbose;

    private ValidateReport(Screen screen, boolean verbose) {
        this.screen = screen;
        this.verbose = verbose;
    }

    static void print(Results results, Screen screen, boolean verbose) {
        ValidateReport report = new ValidateReport(screen, verbose);
        Map<String, Map<String, List<CaseResult>>> cases = results.bySolution();
        Map<String, List<SolutionResult>> solutions =
                results.solutions().stream().collect(Collectors.groupingBy(SolutionResult::suite));
        Map<Optional<String>, List<Finding>> findings = results.findings().stream()
                .collect(Collectors.groupingBy(finding -> Optional.ofNullable(finding.suite())));
        Table closing = new Table("<<<");
        boolean strict = ExitCode.isStrict(results);
        for (SuiteInfo suite : results.suites()) {
            List<SolutionResult> rows = solutions.getOrDefault(suite.name(), List.of());
            List<Finding> own = findings.getOrDefault(Optional.of(suite.name()), List.of());
            report.printSuite(suite, rows, cases.getOrDefault(suite.name(), Map.of()), own);
            closing.add(closingLine(suite, rows, own, strict, results.complete()));
        }
        report.printFindings(findings.getOrDefault(Optional.<String>empty(), List.of()));
        if (!results.complete()) {
            screen.print(Line.of(Style.RED, "Incomplete: not every check was made."));
        }
        closing.print(screen);
    }

    private void printSuite(
            SuiteInfo suite, List<SolutionResult> rows, Map<String, List<CaseResult>> cases, List<Finding> findings) {
        screen.print(
                suite.cases().isEmpty()
                        ? Line.of(Style.BOLD, suite.name())
                        : SolutionTable.heading(suite.name(), suite));
        if (!rows.isEmpty()) {
            Table table = new Table(
                    "<<<<>><",
                    "",
                    "Solution",
                    rows.stream().allMatch(row -> label(row).isEmpty()) ? "" : "Expected",
                    "Got",
                    "Passed",
                    "Time",
                    "Caught by");
            rows.forEach(row -> table.add(cells(suite, row, cases.getOrDefault(row.solution(), List.of()))));
            table.print(screen);
            screen.blank();
            GroupTable.print(screen, suite, rows);
        }
        Validation validation = suite.validation();
        if (validation != null) {
            List<Line> lines = new ArrayList<>(timeLimit(suite, validation));
            lines.addAll(strength(validation));
            lines.forEach(screen::print);
            if (!lines.isEmpty()) {
                screen.blank();
            }
        }
        for (SolutionResult row : rows) {
            if (row.verdict() == Verdict.JE ? row.message() == null : Boolean.FALSE.equals(row.asExpected())) {
                new Failures(screen, verbose).print(row, cases.getOrDefault(row.solution(), List.of()));
            }
        }
        printFindings(findings);
    }

    /** What is expected of a solution, unless its name already says so. */
    private static String label(SolutionResult row) {
        String label = row.expectation() == null ? "" : row.expectation().label();
        return row.solution().startsWith(label + "/") ? "" : label;
    }

    private Line[] cells(SuiteInfo suite, SolutionResult row, List<CaseResult> results) {
        Line mark = row.asExpected() == null
                ? Line.of(Style.DIM, "–")
                : row.asExpected() ? Line.of(Style.GREEN, "✓") : Line.of(Style.RED, "✗");
        OptionalDouble cpu = results.stream()
                .map(CaseResult::cpuSeconds)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .max();
        long ran =
                results.stream().filter(result -> result.wallSeconds() != null).count();
        List<String> caught = Stream.ofNullable(suite.validation())
                .flatMap(validation -> validation.catches().stream())
                .filter(one -> one.solution().equals(row.solution()))
                .flatMap(one -> one.cases().stream())
                .toList();
        return new Line[] {
            mark,
            Line.of(Text.shorten(row.solution(), 48)),
            Line.of(Style.DIM, label(row)),
            Line.of(Style.of(row.verdict()), row.verdict().name()),
            Line.of(ran == 0 ? "" : row.passed() + "/" + ran),
            Line.of(cpu.isPresent() ? Units.time(cpu.getAsDouble()) : ""),
            Line.of(caught.isEmpty() ? "" : Text.some(caught, verbose ? Integer.MAX_VALUE : 1))
        };
    }

    private static List<Line> timeLimit(SuiteInfo suite, Validation validation) {
        List<Line> lines = new ArrayList<>();
        Validation.Timed right = validation.slowestRight();
        Validation.Timed slow = validation.fastestTooSlow();
        Validation.TimeRule rule = validation.timeRule();
        if (right == null && slow == null) {
            return lines;
        }
        Line first = Line.of(Style.BOLD, "  Time limit ").add(Units.time(suite.timeLimitSeconds()));
        if (validation.inferred() && right != null) {
            first.add(", inferred: " + Units.time(right.seconds()) + " × " + Units.decimal(rule.multiplier(), 3) + " = "
                    + Units.time(right.seconds() * rule.multiplier()) + ", rounded up to a multiple of "
                    + Units.time(rule.resolutionSeconds()));
        }
        lines.add(first);
        if (right != null) {
            lines.add(Line.of(Style.DIM, "    slowest in time   ").add(timed(right, suite)));
        }
        if (slow != null) {
            lines.add(Line.of(Style.DIM, "    fastest too slow  ").add(timed(slow, suite)));
        }
        return lines;
    }

    private static String timed(Validation.Timed run, SuiteInfo suite) {
        return (run.stopped() ? "at least " : "") + Units.time(run.seconds()) + " ("
                + Math.round(100 * run.seconds() / suite.timeLimitSeconds()) + "%), " + run.solution() + " on "
                + run.caseName();
    }

    private List<Line> strength(Validation validation) {
        if (validation.catches().isEmpty()) {
            return List.of();
        }
        long caught = validation.catches().stream()
                .filter(one -> !one.cases().isEmpty())
                .count();
        List<String> cover = validation.cover();
        Line line = Line.of(Style.BOLD, "  Strength ")
                .add(caught + " of " + Text.count(validation.catches().size(), "wrong solution") + " caught"
                        + (cover.isEmpty()
                                ? ""
                                : ", by " + Text.count(cover.size(), "case") + ": "
                                        + Text.some(cover, verbose ? Integer.MAX_VALUE : 2 * SHOWN)));
        return validation.catches().stream().allMatch(Validation.Catch::complete)
                ? List.of(line)
                : List.of(
                        line,
                        Line.of(
                                Style.DIM,
                                "    some were stopped once caught; --full-matrix shows which hang on a single case"));
    }

    /** Errors come last, next to the closing lines. */
    private void printFindings(List<Finding> findings) {
        Map<String, List<Finding>> byCode = new LinkedHashMap<>();
        findings.stream()
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .forEach(finding -> byCode.computeIfAbsent(
                                finding.severity() + finding.code(), code -> new ArrayList<>())
                        .add(finding));
        for (List<Finding> alike : byCode.values()) {
            // What was not checked is always said in full.
            int shown = verbose || alike.size() <= SHOWN + 1 || alike.get(0).is(FindingCode.NOT_CHECKED)
                    ? alike.size()
                    : SHOWN;
            for (Finding finding : alike.subList(0, shown)) {
                // A solution's name is the end of its path.
                String subject = finding.message().split(" ", 2)[0];
                boolean namesPath = ("/" + finding.path()).endsWith("/" + subject);
                screen.print(new Finding(
                        finding.severity(),
                        finding.code(),
                        null,
                        namesPath ? null : finding.path(),
                        finding.message(),
                        finding.fix()));
            }
            if (shown < alike.size()) {
                List<String> paths = alike.stream()
                        .skip(shown)
                        .map(Finding::path)
                        .filter(Objects::nonNull)
                        .toList();
                screen.print(Line.of(
                        Style.DIM,
                        "and " + (alike.size() - shown) + " more of "
                                + alike.get(0).code() + ", which --verbose shows: " + Text.some(paths, SHOWN)));
            }
        }
        if (!findings.isEmpty()) {
            screen.blank();
        }
    }

    private static Line[] closingLine(
            SuiteInfo suite, List<SolutionResult> rows, List<Finding> findings, boolean strict, boolean complete) {
        long errors = findings.stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .count();
        long warnings = findings.stream()
                .filter(finding -> finding.severity() == Finding.Severity.WARNING)
                .count();
        long expected = rows.stream()
                .filter(row -> Boolean.TRUE.equals(row.asExpected()))
                .count();
        Line mark = findings.stream().anyMatch(finding -> ExitCode.fails(finding, strict))
                ? Line.of(Style.RED, "✗")
                : !complete
                        ? Line.of(Style.DIM, "–")
                        : warnings > 0 ? Line.of(Style.YELLOW, "!") : Line.of(Style.GREEN, "✓");
        Line facts = Line.of(Text.count(suite.cases().size(), "case") + ", "
                        + (rows.isEmpty()
                                ? "no solutions"
                                : expected + " of " + Text.count(rows.size(), "solution") + " as expected"))
                .add(Style.RED, errors > 0 ? ", " + Text.count(errors, "error") : "")
                .add(Style.YELLOW, warnings > 0 ? ", " + Text.count(warnings, "warning") : "");
        return new Line[] {mark, Line.of(Style.BOLD, suite.name()), facts};
    }
}
