package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.console.Table;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A row for each solution and a column for each group. Groups that do not fit on the screen continue in another table. */
final class GroupTable {
    private static final int NAME_WIDTH = 48;
    private static final int GROUP_WIDTH = 20;

    private GroupTable() {}

    /** Prints nothing for a suite that has neither groups nor points. */
    static void print(Screen screen, SuiteView suite) {
        List<SolutionView> solutions = suite.solutions();
        Scoring scoring = suite.scoring();
        if (scoring == null || solutions.isEmpty()) {
            return;
        }
        List<GroupResult> groups = solutions.get(0).groups();
        List<String> titles = headings(groups);
        int room = screen.columns()
                - 16
                - solutions.stream()
                        .mapToInt(one -> Math.min(NAME_WIDTH, one.name().length()))
                        .max()
                        .orElse(0);
        int from = 0;
        int used = 0;
        for (int i = 0; i < groups.size(); i++) {
            int width = Math.max(titles.get(i).length(), "TLE 100".length()) + 2;
            if (used + width > room && i > from) {
                print(screen, solutions, titles, from, i, false);
                from = i;
                used = 0;
            }
            used += width;
        }
        if (scoring.scored() || !groups.isEmpty()) {
            print(screen, solutions, titles, from, groups.size(), scoring.scored());
        }
    }

    private static void print(
            Screen screen, List<SolutionView> solutions, List<String> titles, int from, int to, boolean withTotal) {
        List<String> headings = new ArrayList<>(List.of("Solution"));
        headings.addAll(titles.subList(from, to));
        double maxScore = solutions.get(0).summary().maxScore();
        headings.add(withTotal ? "Score" + (maxScore > 0 ? " /" + Numbers.points(maxScore) : "") : "");
        Table table = new Table("<".repeat(headings.size() - 1) + ">", headings.toArray(String[]::new));
        for (SolutionView solution : solutions) {
            List<Line> cells = new ArrayList<>(List.of(Line.of(Text.shorten(solution.name(), NAME_WIDTH))));
            for (int i = from; i < to; i++) {
                cells.add(i < solution.groups().size() ? cell(solution.groups().get(i)) : new Line());
            }
            Double score = solution.score();
            cells.add(Line.of(Style.BOLD, !withTotal ? "" : score == null ? "–" : Numbers.points(score)));
            table.add(cells.toArray(Line[]::new));
        }
        table.print(screen);
        screen.blank();
    }

    private static List<String> headings(List<GroupResult> groups) {
        List<String> names = shortNames(groups.stream().map(GroupResult::name).toList());
        return IntStream.range(0, groups.size())
                .mapToObj(i -> heading(names.get(i), groups.get(i)))
                .toList();
    }

    /** Leaves out the top folder if all nested groups share it, and the names stay different without it. */
    static List<String> shortNames(List<String> names) {
        long folders = names.stream()
                .filter(name -> name.contains("/"))
                .map(name -> name.substring(0, name.indexOf('/')))
                .distinct()
                .count();
        List<String> shortened = names.stream()
                .map(name -> name.substring(name.indexOf('/') + 1))
                .toList();
        return folders == 1 && shortened.stream().distinct().count() == names.size() ? shortened : names;
    }

    private static String heading(String name, GroupResult group) {
        Double maxScore = group.maxScore();
        return Text.shorten(name, GROUP_WIDTH)
                + (maxScore == null || maxScore == 0 ? "" : " /" + Numbers.points(maxScore));
    }

    private static Line cell(GroupResult group) {
        Double score = group.score();
        boolean earns = score != null && (score != 0 || !Double.valueOf(0).equals(group.maxScore()));
        return Line.of(
                Style.of(group.verdict()),
                (group.verdict() == Verdict.SKIPPED ? "–" : group.verdict().name())
                        + (earns && score != null ? " " + Numbers.points(score) : ""));
    }
}
