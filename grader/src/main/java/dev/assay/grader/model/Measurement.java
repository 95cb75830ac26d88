package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One metric of one benchmark for one program, from runs that had a core to themselves.
 *
 * @param name as in {@link Comparison}, so that it matches across files
 * @param caseName null for a suite's total, and without a suite
 * @param unit {@code s}, {@code B}, or JMH's own; in {@code ops/...} units more is better
 * @param low the lower end of the value's interval; null after a single run
 * @param samples one for each run or JMH fork
 */
public record Measurement(
        String name,
        @Nullable String suite,
        @JsonProperty("case") @Nullable String caseName,
        Map<String, String> params,
        String program,
        String metric,
        String unit,
        double value,
        @Nullable Double low,
        @Nullable Double high,
        List<Double> samples) {}
