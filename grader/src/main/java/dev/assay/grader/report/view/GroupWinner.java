package dev.assay.grader.report.view;

import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.view.BenchmarkGroup.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What won in a group, where, and by how much.
 *
 * @param spread the largest ratio between two methods at one point; 1 where nothing competes
 */
public record GroupWinner(Line sentence, double spread) {
    /** More rivals than this are given by the nearest and the furthest. */
    private static final int NAMED_RIVALS = 3;

    public static GroupWinner of(BenchmarkGroup group) {
        List<List<Cell>> contests = group.points().stream()
                .map(group::ranking)
                .filter(ranking -> ranking.size() > 1)
                .toList();
        if (contests.isEmpty()) {
            return new GroupWinner(range(group), 1);
        }
        Map<String, List<List<Cell>>> wins = new LinkedHashMap<>();
        contests.forEach(ranking -> wins.computeIfAbsent(ranking.get(0).method(), key -> new ArrayList<>())
                .add(ranking));
        List<List<List<Cell>>> winners = wins.values().stream()
                .sorted(Comparator.comparingInt(own -> -own.size()))
                .toList();
        List<List<Cell>> won = winners.get(0);
        long close = countClose(contests);
        Line line = Line.code(Style.BOLD, won.get(0).get(0).method())
                .add((countClose(won) == won.size() ? " may be the " : " is the ") + group.bestWord());
        if (winners.size() == 1) {
            line.add(group.parameters().isEmpty() ? "" : " " + everywhere(group, contests))
                    .add(": ");
            addRivals(group, won, line);
        } else {
            line.add(" " + where(group, won, contests.size()) + ", " + lead(group, won) + " than the next");
            for (List<List<Cell>> other : winners.subList(1, Math.min(winners.size(), NAMED_RIVALS))) {
                line.add("; ").add(Line.code(other.get(0).get(0).method()));
                line.add(" wins " + where(group, other, contests.size()) + ", " + lead(group, other));
            }
            line.add(winners.size() > NAMED_RIVALS ? "; others win the rest" : "");
        }
        line.add(
                close == 0
                        ? "."
                        : ". The runs cannot tell the first two apart"
                                + (contests.size() == 1
                                        ? ""
                                        : " in " + close + " of " + Numbers.count(contests.size(), "case"))
                                + ".");
        double spread = contests.stream()
                .mapToDouble(ranking -> ranking.get(ranking.size() - 1).ratioTo(ranking.get(0)))
                .max()
                .orElse(1);
        return new GroupWinner(line, spread);
    }

    private static long countClose(List<List<Cell>> contests) {
        return contests.stream()
                .filter(ranking -> ranking.get(0).overlaps(ranking.get(1)))
                .count();
    }

    private static String everywhere(BenchmarkGroup group, List<List<Cell>> contests) {
        return contests.size() == group.points().size()
                ? "at every " + String.join(" and ", group.parameters())
                : "wherever it has a rival";
    }

    private static String where(BenchmarkGroup group, List<List<Cell>> won, int contests) {
        return won.size() * group.parameters().size() <= 2 || won.size() == 1
                ? won.stream()
                        .map(ranking -> group.describe(ranking.get(0).point()))
                        .collect(Collectors.joining(" and ", "at ", ""))
                : "in " + won.size() + " of " + Numbers.count(contests, "case");
    }

    private static String lead(BenchmarkGroup group, List<List<Cell>> won) {
        DoubleSummaryStatistics ratios = won.stream()
                .mapToDouble(ranking -> ranking.get(0).ratioTo(ranking.get(1)))
                .summaryStatistics();
        return margin(group, ratios);
    }

    /** The ratios are the winner's, so at most 1. */
    private static String margin(BenchmarkGroup group, DoubleSummaryStatistics ratios) {
        ChangeWords words = group.words();
        if (ChangeWords.isNone(ratios.getMin())) {
            return words == ChangeWords.TIME ? "no faster" : "no better";
        }
        return ChangeWords.isNone(ratios.getMax())
                ? "up to " + words.of(ratios.getMin())
                : words.between(ratios.getMin(), ratios.getMax());
    }

    private static void addRivals(BenchmarkGroup group, List<List<Cell>> won, Line line) {
        Map<String, DoubleSummaryStatistics> ratios = new LinkedHashMap<>();
        for (List<Cell> ranking : won) {
            for (Cell rival : ranking.subList(1, ranking.size())) {
                ratios.computeIfAbsent(rival.method(), key -> new DoubleSummaryStatistics())
                        .accept(ranking.get(0).ratioTo(rival));
            }
        }
        List<Map.Entry<String, DoubleSummaryStatistics>> rivals = new ArrayList<>(ratios.entrySet());
        rivals.sort(Comparator.comparingDouble(rival -> -rival.getValue().getAverage()));
        boolean many = rivals.size() > NAMED_RIVALS;
        if (many) {
            rivals.subList(1, rivals.size() - 1).clear();
        }
        for (int i = 0; i < rivals.size(); i++) {
            line.add(i == 0 ? "" : i == rivals.size() - 1 ? ", and " : ", ")
                    .add(margin(group, rivals.get(i).getValue()) + " than ")
                    .add(Line.code(rivals.get(i).getKey()));
        }
        line.add(many ? ", the last of " + (ratios.size() + 1) : "");
    }

    /** Where nothing competes: the two ends. */
    private static Line range(BenchmarkGroup group) {
        Comparator<Cell> cost = Comparator.comparingDouble(cell -> cell.time().cost());
        Cell best = Collections.min(group.all(), cost);
        Cell worst = Collections.max(group.all(), cost);
        Line line = Line.code(Style.BOLD, best.method())
                .add(" is at its " + group.bestWord() + " at " + group.describe(best.point()) + ", with "
                        + Numbers.value(best.time().value(), group.unit()) + ". At " + group.describe(worst.point())
                        + ", ");
        return line.add(best.method().equals(worst.method()) ? Line.of("it") : Line.code(worst.method()))
                .add(
                        ChangeWords.isNone(worst.ratioTo(best))
                                ? " is the same."
                                : " is " + group.words().of(worst.ratioTo(best)) + ".");
    }
}
