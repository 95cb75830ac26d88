package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.console.Table;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.List;

/** A suite's solutions by its groups. Groups that do not fit across the screen go on in a further table. */
final class GroupTable {
    private static final int NAME_WIDTH = 48;
    private static final int GROUP_WIDTH = 20;

    private GroupTable() {}

    /** Prints nothing for a suite that has neither groups nor points. */
    static void print(Screen screen, SuiteInfo suite, List<SolutionResult> solutions) {
        Scoring scoring = suite.scoring();
        if (scoring == null || solutions.isEmpty()) {
            return;
        }
        List<GroupResult> groups = solutions.get(0).groups();
        int room = screen.columns()
                - 16
                - solutions.stream()
                        .mapToInt(row -> Math.min(NAME_WIDTH, row.solution().length()))
                        .max()
                        .orElse(0);
        int from = 0;
        int used = 0;
        for (int i = 0; i < groups.size(); i++) {
            int width = Math.max(heading(groups.get(i)).length(), "TLE 100".length()) + 2;
            if (used + width > room && i > from) {
                print(screen, solutions, from, i, false);
                from = i;
                used = 0;
            }
            used += width;
        }
        if (scoring.scored() || !groups.isEmpty()) {
            print(screen, solutions, from, groups.size(), scoring.scored());
        }
    }

    private static void print(Screen screen, List<SolutionResult> solutions, int from, int to, boolean withTotal) {
        List<String> headings = new ArrayList<>(List.of("Solution"));
        solutions.get(0).groups().subList(from, to).forEach(group -> headings.add(heading(group)));
        double most = solutions.get(0).maxScore();
        headings.add(withTotal ? "Score" + (most > 0 ? " /" + points(most) : "") : "");
        Table table = new Table("<".repeat(headings.size() - 1) + ">", headings.toArray(String[]::new));
        for (SolutionResult solution : solutions) {
            List<Line> cells = new ArrayList<>(List.of(Line.of(Text.shorten(solution.solution(), NAME_WIDTH))));
            for (int i = from; i < to; i++) {
                cells.add(i < solution.groups().size() ? cell(solution.groups().get(i)) : new Line());
            }
            Double score = solution.score();
            cells.add(Line.of(Style.BOLD, !withTotal ? "" : score == null ? "–" : points(score)));
            table.add(cells.toArray(Line[]::new));
        }
        table.print(screen);
        screen.blank();
    }

    private static String heading(GroupResult group) {
        String name = group.name().startsWith("secret/") ? group.name().substring("secret/".length()) : group.name();
        Double most = group.maxScore();
        return Text.shorten(name, GROUP_WIDTH) + (most == null || most == 0 ? "" : " /" + points(most));
    }

    private static Line cell(GroupResult group) {
        Double score = group.score();
        boolean earns = score != null && (score != 0 || !Double.valueOf(0).equals(group.maxScore()));
        return Line.of(
                Style.of(group.verdict()),
                (group.verdict() == Verdict.SKIPPED ? "–" : group.verdict().name())
                        + (earns && score != null ? " " + points(score) : ""));
    }

    private static String points(double score) {
        return Units.decimal(score, 2);
    }
}
