package dev.assay.grader.timing.profile;

/**
 * One profile of each side.
 *
 * @param tool the profiler's name
 */
public record Round(String tool, Quantity quantity, Profile old, Profile now) {
    public Round {
        old = old.withMainClassOf(now);
    }
}
