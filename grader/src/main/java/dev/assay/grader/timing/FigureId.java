package dev.assay.grader.timing;

import dev.assay.grader.model.Metric;

/**
 * Which of a run's figures is meant.
 *
 * @param name of a JMH sub-score, or of one of a harness's benchmarks; empty for a figure of the whole run
 */
public record FigureId(String name, Metric metric) {
    public static FigureId of(Metric metric) {
        return new FigureId("", metric);
    }
}
