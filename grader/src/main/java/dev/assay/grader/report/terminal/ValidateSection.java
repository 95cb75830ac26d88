package dev.assay.grader.report.terminal;

import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.sections.GroupTable;
import dev.assay.grader.report.sections.SolutionTable;
import dev.assay.grader.report.view.FindingGroup;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteTrust;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results of validating: the suites that need attention in detail, the gravest first, and then one line for each suite. */
final class ValidateSection extends TerminalSection {
    /** How many names a list shows. */
    private static final int SHOWN = 5;

    /** A part of the output, which is placed by its gravest finding. */
    private record Block(List<Finding> findings, Runnable printer) {}

    ValidateSection(Screen screen, boolean verbose) {
        super(screen, verbose);
    }

    @Override
    void print(ReportModel model) {
        Results results = model.results();
        Table summary = new Table("<<<>");
        boolean isBrief = !verbose && model.suites().size() > 1;
        List<Finding> shown = results.findings().stream()
                .filter(finding -> finding.suite() != null && (!isBrief || finding.severity() != Finding.Severity.NOTE))
                .collect(Collectors.toCollection(ArrayList::new));
        List<Block> blocks = new ArrayList<>();
        for (FindingGroup group : isBrief ? FindingGroup.of(shown) : List.<FindingGroup>of()) {
            if (group.spansSuites()) {
                shown.removeAll(group.findings());
                blocks.add(new Block(List.of(group.first()), () -> {
                    screen.print(Line.of(Style.BOLD, group.place()).add(Style.DIM, "  " + group.suites()));
                    printFindings(List.of(group.first()));
                }));
            }
        }
        for (SuiteTrust trust : SuiteTrust.of(model)) {
            List<Finding> own = shown.stream()
                    .filter(finding -> trust.suite().name().equals(finding.suite()))
                    .toList();
            if (!isBrief || trust.suite().solutions().stream().anyMatch(SolutionView::isProblem)) {
                blocks.add(new Block(own, () -> printSuite(trust.suite(), own)));
            } else if (!own.isEmpty()) {
                blocks.add(new Block(own, () -> {
                    screen.print(Line.of(Style.BOLD, trust.suite().name()));
                    printFindings(own);
                }));
            }
            summary.add(summaryCells(trust, model.suites().size() > 1));
        }
        blocks.sort(Comparator.comparingInt(block -> FindingGroup.gravest(block.findings())));
        blocks.forEach(block -> block.printer().run());
        printFindings(results.findings().stream()
                .filter(finding -> finding.suite() == null)
                .toList());
        summary.print(screen);
        if (isBrief) {
            screen.print(
                    Line.of(
                            Style.DIM,
                            "The shares are the slowest right run's, of the time limit. --verbose shows every suite's solutions and notes."));
        }
        // After a complete run of one suite, the headline would only repeat that suite's line.
        if (model.suites().size() != 1 || !results.complete()) {
            printHeadline(model, Line.of(results.complete() ? "" : " · not every check was made"));
        }
    }

    private void printSuite(SuiteView suite, List<Finding> findings) {
        screen.print(suite.cases().isEmpty() ? Line.of(Style.BOLD, suite.name()) : SolutionTable.heading(suite));
        List<SolutionView> solutions = suite.solutions();
        if (!solutions.isEmpty()) {
            Table table = new Table(
                    "<<<<>><",
                    "",
                    "Solution",
                    solutions.stream().allMatch(solution -> expected(solution).isEmpty()) ? "" : "Expected",
                    "Got",
                    "Passed",
                    "Time",
                    "Caught by");
            solutions.forEach(solution -> table.add(cells(suite, solution)));
            table.print(screen);
            screen.blank();
            if (suite.scoring() != null) {
                GroupTable.write(suite, out);
            }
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
        for (SolutionView solution : solutions) {
            if (solution.verdict() == Verdict.JE
                    ? solution.message() == null
                    : Boolean.FALSE.equals(solution.summary().asExpected())) {
                new FailureDetails(screen, verbose).print(solution);
            }
        }
        printFindings(findings);
    }

    /** What is expected of a solution, unless its name already says so. */
    private static String expected(SolutionView solution) {
        Expectation expectation = solution.summary().expectation();
        String label = expectation == null ? "" : expectation.label();
        return solution.name().startsWith(label + "/") ? "" : label;
    }

    private Line[] cells(SuiteView suite, SolutionView solution) {
        Boolean asExpected = solution.summary().asExpected();
        Line mark = asExpected == null
                ? Line.of(Style.DIM, "–")
                : asExpected ? Line.of(Style.GREEN, "✓") : Line.of(Style.RED, "✗");
        Double cpu = solution.maxCpuSeconds();
        long ran = solution.results().stream()
                .filter(result -> result.wallSeconds() != null)
                .count();
        List<String> caught = Stream.ofNullable(suite.validation())
                .flatMap(validation -> validation.catches().stream())
                .filter(one -> one.solution().equals(solution.name()))
                .flatMap(one -> one.cases().stream())
                .toList();
        return new Line[] {
            mark,
            Line.of(Text.shorten(solution.name(), 48)),
            Line.of(Style.DIM, expected(solution)),
            Line.of(Style.of(solution.verdict()), solution.verdict().name()),
            Line.of(ran == 0 ? "" : solution.passed() + "/" + ran),
            Line.of(cpu == null ? "" : Numbers.time(cpu)),
            Line.of(caught.isEmpty() ? "" : Text.some(caught, verbose ? Integer.MAX_VALUE : 1))
        };
    }

    private static List<Line> timeLimit(SuiteView suite, Validation validation) {
        List<Line> lines = new ArrayList<>();
        Validation.Timed right = validation.slowestRight();
        Validation.Timed slow = validation.fastestTooSlow();
        Validation.TimeRule rule = validation.timeRule();
        if (right == null && slow == null) {
            return lines;
        }
        Line first = Line.of(Style.BOLD, "  Time limit ").add(Numbers.time(suite.timeLimitSeconds()));
        if (validation.inferred() && right != null) {
            first.add(
                    ", inferred: " + Numbers.time(right.seconds()) + " × " + Units.decimal(rule.multiplier(), 3) + " = "
                            + Numbers.time(right.seconds() * rule.multiplier()) + ", rounded up to a multiple of "
                            + Numbers.time(rule.resolutionSeconds()));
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

    private static String timed(Validation.Timed run, SuiteView suite) {
        return (run.stopped() ? "at least " : "") + Numbers.time(run.seconds()) + " ("
                + Numbers.wholePercent(run.seconds() / suite.timeLimitSeconds()) + "), " + run.solution() + " on "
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
                                "    some were stopped at their first failure; --full-matrix shows which fail only one case"));
    }

    private void printFindings(List<Finding> findings) {
        for (FindingGroup group : FindingGroup.of(findings)) {
            List<Finding> same = group.findings();
            for (Finding finding : verbose ? same : List.of(group.first())) {
                // A finding about a solution names it, so a path that ends in that name adds nothing.
                String subject = finding.solution();
                boolean namesPath = subject != null && ("/" + finding.path()).endsWith("/" + subject);
                screen.print(finding.withSuite(null).withPath(namesPath ? null : finding.path()));
            }
            if (!verbose && same.size() > 1) {
                List<String> paths = same.stream()
                        .skip(1)
                        .map(Finding::path)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList();
                screen.print(Line.of(
                        Style.DIM,
                        "and " + (same.size() - 1) + " more of " + group.first().code() + ", which --verbose shows: "
                                + Text.some(paths, SHOWN)));
            }
        }
        if (!findings.isEmpty()) {
            screen.blank();
        }
    }

    private static Line[] summaryCells(SuiteTrust trust, boolean withTime) {
        Line mark = switch (trust.level()) {
            case FAILED -> Line.of(Style.RED, "✗");
            case UNFINISHED -> Line.of(Style.DIM, "–");
            case WARNED -> Line.of(Style.YELLOW, "!");
            case PASSED -> Line.of(Style.GREEN, "✓");
        };
        Line counts = Line.of(trust.counts())
                .add(Style.RED, trust.errors() > 0 ? ", " + Text.count(trust.errors(), "error") : "")
                .add(Style.YELLOW, trust.warnings() > 0 ? ", " + Text.count(trust.warnings(), "warning") : "");
        return new Line[] {
            mark,
            Line.of(Style.BOLD, trust.suite().name()),
            counts,
            Line.of(Style.DIM, withTime ? trust.timeShare() : "")
        };
    }
}
