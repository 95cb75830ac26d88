package dev.assay.grader.report;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Runs and comparisons of JMH benchmarks, with made-up times. */
final class SampleBenchmarks {
    static final String PACKAGE = "org.example.collections.bench.";

    private SampleBenchmarks() {}

    /** {@code params} is like {@code n=10, kind=dense}. */
    static Measurement score(String method, String params, double value, String unit) {
        Map<String, String> values = new TreeMap<>();
        Pattern.compile("(\\w+)=([^,]+)")
                .matcher(params)
                .results()
                .forEach(one -> values.put(one.group(1), one.group(2)));
        String name = PACKAGE + method + (params.isEmpty() ? "" : "(" + params + ")") + " avgt";
        return SampleRows.measurement(name, value, "metric", "score", "unit", unit, "params", values);
    }

    static Results run(List<Measurement> measurements) {
        return SampleResults.run("bench").set("measurements", measurements).build();
    }

    /** Four methods over {@code n}, of which {@code ours} is 100 times as fast as {@code theirs}, and one is flat. */
    static Results sorts() {
        List<Measurement> all = new ArrayList<>();
        for (int n : List.of(10, 100, 1000)) {
            all.add(score("Sorts.ours", "n=" + n, n, "ns/op"));
            all.add(score("Sorts.theirs", "n=" + n, n / 10.0, "us/op"));
            all.add(score("Sorts.square", "n=" + n, n * n, "ns/op"));
            all.add(score("Sorts.flat", "n=" + n, 5000, "ns/op"));
        }
        all.add(score("Sorts.ours", "n=10", 24, "B/op").withMetric("allocation"));
        return run(all);
    }

    static Comparison change(String method, Comparison.Status status, double ratio, Object... fields) {
        Comparison plain = SampleRows.comparison(
                PACKAGE + method + " avgt", status, ratio, 0.01 * ratio, "metric", "score", "unit", "ns/op");
        return RecordBuilder.from(plain).setAll(fields).build();
    }

    /** One is 2.1 times as slow, one 20 times as fast, and the others are unchanged. */
    static Results compared(int count) {
        List<Comparison> all = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String method = "Class" + i / 12 + ".method" + i / 3 + "(size=" + (int) Math.pow(10, 1 + i % 3) + ")";
            all.add(
                    i == 4
                            ? change(method, Comparison.Status.REGRESSION, 2.1)
                            : i == 8
                                    ? change(method, Comparison.Status.IMPROVEMENT, 0.05)
                                    : change(method, Comparison.Status.UNCHANGED, 1));
        }
        return compared(all);
    }

    static Results compared(List<Comparison> comparisons) {
        return SampleResults.run("bench").set("comparisons", comparisons).build();
    }
}
