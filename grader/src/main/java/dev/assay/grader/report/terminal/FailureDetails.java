package dev.assay.grader.report.terminal;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Difference;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Explains why one solution failed. */
final class FailureDetails {
    private static final int MAX_EXPLAINED = 5;
    private static final int STDERR_LINES = 6;
    private static final int TRANSCRIPT_LINES = 12;
    private static final String INDENT = "      ";

    private final Screen screen;
    private final boolean verbose;

    FailureDetails(Screen screen, boolean verbose) {
        this.screen = screen;
        this.verbose = verbose;
    }

    /** Prints nothing for a solution that has no failure. */
    void print(SolutionView solution) {
        List<CaseResult> failed = solution.failures();
        if (failed.isEmpty()) {
            return;
        }
        if (solution.suite().equals(SuiteInfo.NO_SUITE) && solution.message() == null) {
            printCommand(solution.name(), failed.get(0));
            return;
        }
        Line heading = Line.of(Style.RED, "✗ ").add(Style.BOLD, solution.name()).add(" on " + solution.suite() + ": ");
        String start = solution.startNote() == null ? "" : " (" + solution.startNote() + ")";
        String message = solution.message();
        if (message != null) {
            List<String> lines = message.lines().toList();
            screen.print(heading.add(Style.of(solution.verdict()), solution.verdict() + " ")
                    .add(lines.size() > 1 ? solution.briefMessage() : message)
                    .add(Style.DIM, start));
            quote("", lines.subList(Math.min(1, lines.size()), lines.size()));
            screen.blank();
            return;
        }
        screen.print(heading.add(failed.size() + " of "
                        + Text.count(
                                Math.max(solution.cases(), solution.results().size()), "case") + " failed")
                .add(Style.DIM, start));
        screen.blank();
        Map<Verdict, List<String>> rest = new TreeMap<>();
        Set<Verdict> explained = new HashSet<>();
        for (int i = 0; i < failed.size(); i++) {
            CaseResult result = failed.get(i);
            // Each kind of failure is explained at least once.
            if (explained.add(result.verdict()) || verbose || i < MAX_EXPLAINED) {
                explain(solution, result);
            } else {
                rest.computeIfAbsent(result.verdict(), verdict -> new ArrayList<>())
                        .add(result.caseName());
            }
        }
        for (Map.Entry<Verdict, List<String>> more : rest.entrySet()) {
            screen.print(label(more.getKey()).add("also on " + Text.some(more.getValue(), 8)));
        }
        if (!rest.isEmpty()) {
            screen.print(Line.of(Style.DIM, INDENT + "--verbose explains these too"));
            screen.blank();
        }
    }

    /** A program that was timed without a suite has no cases to count. */
    private void printCommand(String name, CaseResult result) {
        screen.print(Line.of(Style.RED, "✗ ")
                .add(Style.BOLD, name)
                .add(" failed: "
                        + requireNonNullElse(result.message(), result.verdict().description())));
        CaseResult.Detail detail = result.detail();
        if (detail != null) {
            quote("stderr", last(detail.stderr(), STDERR_LINES));
        }
        screen.blank();
    }

    private static Line label(Verdict verdict) {
        return Line.of(
                Style.of(verdict),
                "  " + verdict + " ".repeat(Math.max(1, 4 - verdict.name().length())));
    }

    private void explain(SolutionView solution, CaseResult result) {
        Double cpu = result.cpuSeconds();
        Long memory = result.peakMemoryBytes();
        String usage = (cpu == null ? "" : "  " + Numbers.time(cpu))
                + (memory == null ? "" : "  " + Numbers.size(memory))
                + (result.marks().contains(CaseResult.Mark.RERUN) ? "  (ran again, alone)" : "");
        screen.print(label(result.verdict()).add(Style.BOLD, result.caseName()).add(Style.DIM, usage));
        screen.print(Line.of(
                INDENT + requireNonNullElse(result.message(), result.verdict().description())));
        CaseResult.Detail detail = result.detail();
        if (detail != null) {
            Difference difference = detail.difference();
            if (difference != null) {
                excerpt("expected", Style.GREEN, difference.expected());
                excerpt("got", Style.RED, difference.actual());
            }
            quote("dialogue", last(detail.transcript(), TRANSCRIPT_LINES));
            quote("stdout", last(detail.unshownStdout(), STDERR_LINES));
            quote("stderr", last(detail.stderr(), STDERR_LINES));
        }
        String rerun = solution.rerun(result.caseName());
        if (rerun != null) {
            screen.print(Line.of(Style.DIM, INDENT + "rerun: ").add(Style.CYAN, rerun));
        }
        screen.blank();
    }

    private static List<String> last(@Nullable String text, int count) {
        List<String> lines =
                text == null ? List.of() : text.stripTrailing().lines().toList();
        return lines.subList(Math.max(0, lines.size() - count), lines.size());
    }

    private void quote(String title, List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            Line start = title.isEmpty() ? Line.of(Style.DIM, "  │ ") : margin(i == 0 ? title : "", Style.DIM, "");
            screen.print(start.add(Text.shorten(lines.get(i).replace("\t", "    "), 300)));
        }
    }

    private static Line margin(String title, Style style, String number) {
        return Line.of(style, INDENT + title)
                .add(Style.DIM, " ".repeat(Math.max(1, 15 - title.length() - number.length())) + number + " │ ");
    }

    private void excerpt(String title, Style style, Difference.Excerpt excerpt) {
        List<String> lines = excerpt.lines();
        for (int i = 0; i < lines.size(); i++) {
            Line line = margin(i == 0 ? title : "", style, Long.toString(excerpt.firstLine() + i));
            String text = lines.get(i);
            if (i != excerpt.markedLine()) {
                screen.print(line.add(Style.DIM, text));
                continue;
            }
            int from = Math.max(0, Math.min(excerpt.markFrom(), text.length()));
            int to = Math.max(from, Math.min(excerpt.markTo(), text.length()));
            Line before = Line.of(text.substring(0, from));
            Line marked = Line.of(style, text.substring(from, to).replace(' ', '·'));
            screen.print(line.add(before).add(marked).add(text.substring(to)));
            if (lines.size() > 1 || to - from < text.length()) {
                screen.print(margin("", style, "")
                        .add(" ".repeat(before.width()))
                        .add(style, "^".repeat(Math.max(1, marked.width()))));
            }
        }
        if (excerpt.markedLine() >= lines.size()) {
            screen.print(margin(lines.isEmpty() ? title : "", style, "")
                    .add(style, lines.isEmpty() ? "(nothing)" : "(the end)"));
        }
    }
}
