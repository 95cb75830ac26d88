package dev.assay.grader.timing;

import java.util.Locale;

/** How the two runs of a round share the machine. */
public enum PairingMode {
    /** Chosen for each benchmark. */
    AUTO,
    /** Both at once, pinned to one core. */
    DUET,
    /** One after the other, in random order. */
    INTERLEAVED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
