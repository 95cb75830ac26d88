package dev.assay.grader.timing.profile;

/** What a profile counts. */
public enum Quantity {
    CPU_TIME("CPU time"),
    WALL_TIME("wall time"),
    INSTRUCTIONS("instructions"),
    ALLOCATION("allocated bytes");

    final String label;

    Quantity(String label) {
        this.label = label;
    }

    boolean isTime() {
        return this == CPU_TIME || this == WALL_TIME;
    }
}
