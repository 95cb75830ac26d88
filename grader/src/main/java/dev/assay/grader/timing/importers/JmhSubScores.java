package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Pattern;

/** Reads a benchmark's sub-scores from JMH's file: the methods of a group, auxiliary counters, and 99th percentiles. */
final class JmhSubScores {
    /** Methods and counters have Java's names. Percentiles and most profilers' results do not. */
    private static final Pattern JAVA_NAME =
            Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");

    private static final double ROUNDING = 1e-7;

    /** Bounds the search for a group's methods. */
    private static final int MAX_STEPS = 200_000;

    private static final int MAX_LABELS = 64;

    private JmhSubScores() {}

    /** @param forks the value in each fork; empty if the file has no raw data */
    record SubScore(String label, Metric metric, Unit unit, double value, List<Double> forks) {}

    static List<SubScore> of(JsonValue entry) {
        JsonValue primary = entry.get("primaryMetric");
        Unit unit = new Unit(primary.get("scoreUnit").text());
        List<SubScore> found = new ArrayList<>();
        addTail(found, "", primary, unit);
        Map<String, JsonValue> timed = new LinkedHashMap<>();
        entry.get("secondaryMetrics").fields().forEach((label, metric) -> {
            String symbol = JAVA_NAME.matcher(label).matches() && metric.has("scoreUnit")
                    ? metric.get("scoreUnit").text()
                    : "";
            if (symbol.equals(unit.symbol())) {
                timed.put(label, metric);
            } else if (symbol.equals(Unit.COUNT.symbol())) {
                found.add(counter(label, metric, Unit.COUNT, count -> count));
            }
        });
        Set<String> methods = methods(entry, timed, unit);
        timed.forEach((label, metric) -> {
            if (methods.contains(label)) {
                found.add(new SubScore(
                        label, Metric.SCORE, unit, metric.get("score").number(), forks(metric)));
                addTail(found, label, metric, unit);
            } else {
                found.add(counter(label, metric, Unit.COUNT_PER_SECOND, score -> 1 / unit.toCost(score)));
            }
        });
        found.removeIf(sub -> !(sub.value() >= 0 && Double.isFinite(sub.unit().toCost(sub.value()))));
        return found;
    }

    /** All secondary results. Before JMH 1.37, the label of a profiler's began with a middle dot, which is left out. */
    static Map<String, JsonValue> byPlainLabel(JsonValue entry) {
        Map<String, JsonValue> metrics = new LinkedHashMap<>();
        entry.get("secondaryMetrics")
                .fields()
                .forEach((label, metric) -> metrics.put(label.replaceFirst("^\\P{Alpha}+", ""), metric));
        return metrics;
    }

    /** The results of profilers, such as {@code gc.count}, by their labels. They are shown, and never compared. */
    static Map<String, JsonValue> ofProfilers(JsonValue entry) {
        String ownUnit = entry.get("primaryMetric").get("scoreUnit").text();
        Map<String, JsonValue> found = new LinkedHashMap<>();
        byPlainLabel(entry).forEach((label, metric) -> {
            String unit = metric.get("scoreUnit").textOr("");
            if (!unit.isEmpty()
                    && !unit.equals(ownUnit)
                    && !unit.equals(Unit.COUNT.symbol())
                    && metric.get("score").isNumber()
                    && metric.get("score").number() >= 0) {
                found.put(label, metric);
            }
        });
        return found;
    }

    /** The worth of a printed score's last digit; 0 for one that was not rounded. */
    static double rounding(JsonValue metric) {
        return metric.has(JmhTable.ROUNDING) ? metric.get(JmhTable.ROUNDING).number() : 0;
    }

    /** Each fork's mean; none if JMH was told to leave the raw data out. */
    static List<Double> forks(JsonValue metric) {
        List<Double> means = new ArrayList<>();
        for (JsonValue fork : metric.get("rawData").items()) {
            means.add(sum(fork) / fork.items().size());
        }
        histograms(metric).forEach(fork -> means.add(fork.mean()));
        means.removeIf(mean -> !(mean > 0 && Double.isFinite(mean)));
        return means;
    }

    static double sum(JsonValue fork) {
        return fork.items().stream().mapToDouble(JsonValue::number).sum();
    }

    private static List<SampleHistogram> histograms(JsonValue metric) {
        List<SampleHistogram> forks = new ArrayList<>();
        for (JsonValue fork : metric.get("rawDataHistogram").items()) {
            SampleHistogram histogram = new SampleHistogram();
            for (JsonValue iteration : fork.items()) {
                for (JsonValue bin : iteration.items()) {
                    List<Double> valueAndCount = bin.amounts();
                    if (valueAndCount.size() != 2) {
                        throw bin.wrong("a value and a count");
                    }
                    histogram.add(valueAndCount.get(0), valueAndCount.get(1));
                }
            }
            forks.add(histogram);
        }
        return forks;
    }

    /** Other modes have percentiles too, but of iterations and not of calls. */
    private static void addTail(List<SubScore> found, String label, JsonValue metric, Unit unit) {
        List<Double> forks = histograms(metric).stream()
                .map(SampleHistogram::tail)
                .filter(tail -> tail > 0)
                .toList();
        JsonValue percentiles = metric.get("scorePercentiles");
        if (!forks.isEmpty()) {
            found.add(new SubScore(JmhFile.tailLabel(label), Metric.SCORE, unit, Measurements.mean(forks), forks));
        } else if (metric.has("rawDataHistogram") && percentiles.has("99.0")) {
            found.add(new SubScore(
                    JmhFile.tailLabel(label),
                    Metric.SCORE,
                    unit,
                    percentiles.get("99.0").number(),
                    forks));
        }
    }

    /** JMH's score of events is a sum over all iterations and forks, so the mean of the raw data is used. */
    private static SubScore counter(String label, JsonValue metric, Unit unit, DoubleUnaryOperator toUnit) {
        List<Double> forks = metric.get("rawData").items().stream()
                .map(fork -> fork.items().stream()
                        .mapToDouble(JsonValue::number)
                        .map(toUnit)
                        .average()
                        .orElse(Double.NaN))
                .filter(Double::isFinite)
                .toList();
        double value =
                forks.isEmpty() ? toUnit.applyAsDouble(metric.get("score").number()) : Measurements.mean(forks);
        return new SubScore(label, Metric.COUNTER, unit, value, forks);
    }

    /**
     * The file does not say which results are a group's methods, and which are counters of operations. A group has several
     * threads, and its score is exactly the sum of its methods' rates, or the mean of its threads' times.
     */
    private static Set<String> methods(JsonValue entry, Map<String, JsonValue> timed, Unit unit) {
        String mode = entry.get("mode").text();
        if (mode.equals("sample") || mode.equals("ss")) {
            return timed.keySet();
        }
        int threads = entry.has("threads") ? (int) entry.get("threads").amount() : timed.size();
        if (threads < 2 || timed.size() < 2 || timed.size() > MAX_LABELS) {
            return Set.of();
        }
        List<String> labels = List.copyOf(timed.keySet());
        double[] scores = timed.values().stream()
                .mapToDouble(metric -> metric.get("score").number())
                .toArray();
        double score = entry.get("primaryMetric").get("score").number();
        double total = unit.moreIsBetter() ? score : score * threads;
        double slack = Math.max(ROUNDING * total, rounding(entry.get("primaryMetric")) * threads);
        GroupSearch search = new GroupSearch(scores, unit.moreIsBetter(), total, slack);
        Set<String> methods = new TreeSet<>();
        if (search.find(0, threads, 0, 0)) {
            for (int i = 0; i < scores.length; i++) {
                if (search.weights[i] > 0) {
                    methods.add(labels.get(i));
                }
            }
        }
        return methods;
    }

    /** Looks for how many times each score counts in a total: at most once for a rate, and once a thread for a time. */
    private static final class GroupSearch {
        final int[] weights;
        private final double[] scores;
        private final boolean rates;
        private final double total;
        private final double slack;
        private int steps;

        GroupSearch(double[] scores, boolean rates, double total, double slack) {
            this.slack = slack;
            this.scores = scores;
            this.rates = rates;
            this.total = total;
            weights = new int[scores.length];
        }

        boolean find(int index, int threadsLeft, int methods, double sum) {
            if (index == scores.length) {
                return methods > 1 && (rates || threadsLeft == 0) && Math.abs(sum - total) <= slack;
            }
            int most = scores[index] > 0 && Double.isFinite(scores[index])
                    ? Math.min(threadsLeft, rates ? 1 : threadsLeft)
                    : 0;
            for (int weight = 0; weight <= most && steps++ < MAX_STEPS; weight++) {
                weights[index] = weight;
                double next = weight == 0 ? sum : sum + weight * scores[index];
                if (find(index + 1, threadsLeft - weight, methods + Math.min(1, weight), next)) {
                    return true;
                }
            }
            return false;
        }
    }
}
