package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Cause;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Explanation;
import dev.assay.grader.model.Hotspots;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The texts of one profile, or of one reason for having none. They are not escaped.
 *
 * @param names of the benchmarks that share it
 * @param metrics the names of those that changed; empty for hotspots
 */
public record CausesView(Kind kind, List<String> names, String metrics, List<Row> rows, Explanation explanation) {
    /** What a profile explains. */
    public enum Kind {
        REGRESSION,
        GAIN,
        HOTSPOTS
    }

    /** One function. {@code noise} and {@code through} may be empty. A hotspot's {@code change} is its share. */
    public record Row(String function, String change, String noise, String oldShare, String through) {}

    /** Those that have a profile come first. */
    public static List<CausesView> of(ReportModel model) {
        Map<List<Object>, List<Comparison>> changes = new LinkedHashMap<>();
        for (Comparison one : model.comparisons()) {
            Explanation explanation = one.explanation();
            if (explanation != null) {
                changes.computeIfAbsent(List.of(one.causes(), explanation, one.gotWorse()), key -> new ArrayList<>())
                        .add(one);
            }
        }
        Map<Hotspots, List<String>> alone = new LinkedHashMap<>();
        for (Measurement one : model.results().measurements()) {
            one.hotspots()
                    .forEach(hotspots -> alone.computeIfAbsent(hotspots, key -> new ArrayList<>())
                            .add(one.name()));
        }
        return Stream.concat(
                        changes.values().stream().map(CausesView::ofChanges),
                        alone.entrySet().stream().map(entry -> ofHotspots(entry.getKey(), entry.getValue())))
                .sorted(Comparator.comparing(view -> !view.isProfiled()))
                .toList();
    }

    private static CausesView ofChanges(List<Comparison> all) {
        Comparison first = all.get(0);
        return new CausesView(
                first.status() == Comparison.Status.IMPROVEMENT ? Kind.GAIN : Kind.REGRESSION,
                all.stream().map(Comparison::name).toList(),
                all.stream().map(one -> Metric.labelOf(one.metric())).distinct().collect(Collectors.joining(" and ")),
                first.causes().stream().map(CausesView::row).toList(),
                requireNonNull(first.explanation()));
    }

    private static CausesView ofHotspots(Hotspots hotspots, List<String> names) {
        List<Row> rows = hotspots.functions().stream()
                .map(one -> new Row(
                        one.function(),
                        percent(one.share()),
                        noise(one.noise()),
                        "",
                        requireNonNullElse(one.through(), "")))
                .toList();
        return new CausesView(Kind.HOTSPOTS, names, "", rows, hotspots.explanation());
    }

    public boolean isProfiled() {
        return explanation.method() != null;
    }

    /** What was profiled, or else the benchmarks that were not. */
    public String subject() {
        return requireNonNullElse(
                explanation.benchmark(), Text.some(names.stream().distinct().toList(), 2));
    }

    public String method() {
        return requireNonNullElse(explanation.method(), "");
    }

    private static String noise(@Nullable Double noise) {
        return noise == null || noise < 0.0005 ? "" : "±" + percent(noise);
    }

    private static Row row(Cause cause) {
        Double old = cause.oldShare();
        return new Row(
                cause.function(),
                (cause.change() < 0 ? "" : "+") + percent(cause.change()),
                noise(cause.noise()),
                old == null ? Numbers.NONE : percent(old),
                requireNonNullElse(cause.through(), ""));
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }
}
