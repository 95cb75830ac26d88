package dev.assay.grader.timing;

import dev.assay.grader.model.Unit;

/**
 * One value that one run measured.
 *
 * @param floor a smaller difference may come from the measuring itself
 */
public record Figure(double value, Unit unit, double floor) {}
