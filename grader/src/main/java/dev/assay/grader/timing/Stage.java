package dev.assay.grader.timing;

/**
 * One of the groups of benchmarks that a run measures one after the other, because each needs its own set-up.
 *
 * @param index from 0
 */
public record Stage(int index, int count) {
    public static final Stage ONLY = new Stage(0, 1);
}
