package dev.assay.grader.report.view;

import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Mutants as plain text, which every report shows in the same words. */
public final class MutantText {
    private static final int MAX_CHANGE = 60;
    private static final int MAX_LINE = 140;

    private MutantText() {}

    public static List<Mutant> with(Mutant.Status status, List<Mutant> mutants) {
        return mutants.stream().filter(mutant -> mutant.status() == status).toList();
    }

    /** The mutants of each solution, under its name. The suite is part of the name if there are several. */
    public static Map<String, List<Mutant>> bySolution(ReportModel model) {
        Map<String, List<Mutant>> groups = new LinkedHashMap<>();
        for (Mutant mutant : model.results().mutants()) {
            groups.computeIfAbsent(solutionOf(mutant, model), name -> new ArrayList<>())
                    .add(mutant);
        }
        return groups;
    }

    private static String solutionOf(Mutant mutant, ReportModel model) {
        return (model.results().suites().size() > 1 ? mutant.suite() + ": " : "") + mutant.solution();
    }

    /** The solution, the file if that is not the whole solution, and the line. */
    public static String place(Mutant mutant, ReportModel model) {
        return solutionOf(mutant, model) + (mutant.solution().endsWith(mutant.file()) ? "" : "/" + mutant.file()) + ":"
                + mutant.line();
    }

    /** The change on one line, like {@code <= → <}. */
    public static String change(Mutant mutant) {
        boolean dropped = mutant.kind().startsWith("dropped");
        return (dropped ? "without " : "")
                + Text.shorten(mutant.before(), MAX_CHANGE)
                + (dropped ? "" : " → " + Text.shorten(mutant.after(), MAX_CHANGE));
    }

    /** The change, and the line that it gives. */
    public static String brief(Mutant mutant) {
        boolean wholeLine = mutant.originalLine().equals(mutant.before());
        return change(mutant) + (wholeLine ? "" : "  gives  " + Text.shorten(mutant.mutatedLine(), MAX_LINE / 2));
    }

    /** How many there are of each status, like {@code 9 mutants: 7 caught, 2 survived}. */
    public static String counts(List<Mutant> mutants) {
        List<String> parts = new ArrayList<>();
        for (Mutant.Status status : Mutant.Status.values()) {
            int count = with(status, mutants).size();
            if (count > 0) {
                long slow = status == Mutant.Status.CAUGHT
                        ? with(status, mutants).stream()
                                .filter(one -> one.verdict() == Verdict.TLE)
                                .count()
                        : 0;
                parts.add(Numbers.number(count) + " " + status.label().replace('-', ' ')
                        + (slow == 0 ? "" : " (" + slow + " only by being slow)"));
            }
        }
        return Numbers.count(mutants.size(), "mutant") + ": " + String.join(", ", parts);
    }

    /** The changed line, before and after. */
    public static String diff(Mutant mutant) {
        return "- " + Text.visible(Text.shorten(mutant.originalLine(), MAX_LINE)) + "\n+ "
                + Text.visible(Text.shorten(mutant.mutatedLine(), MAX_LINE)) + "\n";
    }
}
