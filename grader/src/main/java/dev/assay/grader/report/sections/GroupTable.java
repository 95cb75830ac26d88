package dev.assay.grader.report.sections;

import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row for each solution and a column for each group. Groups that do not fit on the screen continue in another table. */
public final class GroupTable {
    private static final Limit GROUPS = new Limit(Limit.ALL, 12, Limit.ALL);
    private static final int NAME_WIDTH = 48;
    private static final int GROUP_WIDTH = 20;

    private GroupTable() {}

    /** Writes nothing for a suite that has neither groups nor points. */
    public static void write(SuiteView suite, Document out) {
        List<SolutionView> solutions = out.first(suite.solutions(), SolutionTable.ROWS);
        Map<String, GroupResult> byName = new LinkedHashMap<>();
        solutions.forEach(solution -> solution.groups().forEach(group -> byName.putIfAbsent(group.name(), group)));
        List<GroupResult> groups = out.first(List.copyOf(byName.values()), GROUPS);
        Scoring scoring = suite.scoring();
        boolean scored = scoring != null && scoring.scored();
        if (solutions.isEmpty() || (groups.isEmpty() && !scored)) {
            return;
        }
        Screen screen = out.screen();
        int nameWidth = solutions.stream()
                .mapToInt(one -> Math.min(NAME_WIDTH, one.name().length()))
                .max()
                .orElse(0);
        int room = screen == null ? Integer.MAX_VALUE : screen.columns() - 16 - nameWidth;
        List<String> names = shortNames(groups.stream().map(GroupResult::name).toList());
        Map<String, Line> titles = new LinkedHashMap<>();
        int used = 0;
        for (int i = 0; i < groups.size(); i++) {
            Line title = title(screen == null ? names.get(i) : Text.shorten(names.get(i), GROUP_WIDTH), groups.get(i));
            int width = Math.max(title.width(), "TLE 100".length()) + 2;
            if (used + width > room && !titles.isEmpty()) {
                write(suite, titles, false, out);
                titles.clear();
                used = 0;
            }
            titles.put(groups.get(i).name(), title);
            used += width;
        }
        write(suite, titles, scored, out);
        out.leftOut(byName.size() - groups.size(), "more groups");
    }

    /** @param titles by the name of the group */
    private static void write(SuiteView suite, Map<String, Line> titles, boolean withTotal, Document out) {
        List<Column> columns = new ArrayList<>(List.of(Column.text("Solution", NAME_WIDTH)));
        titles.values().forEach(title -> columns.add(new Column(title, false, 0, List.of())));
        double maxScore = suite.solutions().get(0).summary().maxScore();
        columns.add(Column.right(withTotal ? "Score" + (maxScore > 0 ? " /" + Numbers.points(maxScore) : "") : ""));
        Table table = new Table(columns);
        for (SolutionView solution : out.first(suite.solutions(), SolutionTable.ROWS)) {
            Map<String, GroupResult> own = new HashMap<>();
            solution.groups().forEach(group -> own.put(group.name(), group));
            List<Line> cells = new ArrayList<>(List.of(Line.code(solution.name())));
            titles.keySet().forEach(name -> cells.add(cell(own.get(name), out.screen() == null)));
            Double score = solution.score();
            cells.add(Line.of(Style.BOLD, !withTotal ? "" : score == null ? Numbers.NONE : Numbers.points(score)));
            table.add(cells, List.of());
        }
        out.table(table, suite.solutions().size() - table.rows().size());
        out.gap();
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

    private static Line title(String name, GroupResult group) {
        Double maxScore = group.maxScore();
        return Line.code(Style.DIM, name)
                .add(Style.DIM, maxScore == null || maxScore == 0 ? "" : " /" + Numbers.points(maxScore));
    }

    /** With {@code counts}, a group without points says how many of its cases passed. */
    private static Line cell(@Nullable GroupResult group, boolean counts) {
        if (group == null) {
            return new Line();
        }
        Double score = group.score();
        boolean earns = score != null && (score != 0 || !Double.valueOf(0).equals(group.maxScore()));
        return Line.of(
                        Style.of(group.verdict()),
                        (group.verdict() == Verdict.SKIPPED
                                        ? "–"
                                        : group.verdict().name())
                                + (earns && score != null ? " " + Numbers.points(score) : ""))
                .add(counts && score == null ? " " + group.passed() + " of " + group.cases() : "");
    }
}
