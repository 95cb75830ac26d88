package dev.assay.grader.timing.changes;

import java.util.Set;

/**
 * What a change means for one benchmark.
 *
 * @param methods the changed methods that it runs; if it could not be traced, those that it can reach and no trace met
 */
public record Impact(Tier tier, Set<String> methods) {
    /** Of a benchmark whose two builds were not compared. */
    public static final Impact UNKNOWN = new Impact(Tier.SCREEN, Set.of());

    public static final Impact NONE = new Impact(Tier.SKIP, Set.of());

    /** How much of the run's time it deserves. */
    public enum Tier {
        /** It cannot reach anything that has changed. */
        SKIP,
        /** It may reach a change, but was not seen to. */
        SCREEN,
        /** It runs or reads something that has changed, or its trace failed. */
        MEASURE
    }
}
