package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Cause;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Explanation;
import dev.assay.grader.model.Metric;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The texts of one profile, or of one reason for having none, with the regressions that share it. They are not escaped. */
public record CausesView(List<Comparison> regressions, List<Cause> causes, Explanation explanation) {
    public static final String LEGEND =
            "Changes are shares of the old total, and include calls to the standard library.";

    /** One cause. {@code noise} and {@code through} may be empty. */
    public record Row(String function, String change, String noise, String oldShare, String through) {}

    /** Those that have a profile come first. */
    public static List<CausesView> of(ReportModel model) {
        Map<List<Object>, List<Comparison>> shared = new LinkedHashMap<>();
        for (Comparison one : model.comparisons()) {
            Explanation explanation = one.explanation();
            if (explanation != null) {
                shared.computeIfAbsent(List.of(one.causes(), explanation), key -> new ArrayList<>())
                        .add(one);
            }
        }
        return shared.values().stream()
                .map(all -> new CausesView(
                        all, all.get(0).causes(), requireNonNull(all.get(0).explanation())))
                .sorted(Comparator.comparing(view -> !view.isProfiled()))
                .toList();
    }

    public boolean isProfiled() {
        return explanation.method() != null;
    }

    /** What was profiled, or else the regressions that were not. */
    public String subject() {
        return requireNonNullElse(
                explanation.benchmark(),
                Text.some(regressions.stream().map(Comparison::name).distinct().toList(), 2));
    }

    public String metrics() {
        return regressions.stream()
                .map(one -> Metric.labelOf(one.metric()))
                .distinct()
                .collect(Collectors.joining(" and "));
    }

    public String method() {
        return requireNonNullElse(explanation.method(), "");
    }

    public List<Row> rows() {
        return causes.stream().map(CausesView::row).toList();
    }

    private static Row row(Cause cause) {
        Double noise = cause.noise();
        Double old = cause.oldShare();
        return new Row(
                cause.function(),
                (cause.change() < 0 ? "" : "+") + percent(cause.change()),
                noise == null || noise < 0.0005 ? "" : "±" + percent(noise),
                old == null ? Numbers.NONE : percent(old),
                requireNonNullElse(cause.through(), ""));
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }
}
