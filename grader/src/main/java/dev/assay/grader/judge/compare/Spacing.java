package dev.assay.grader.judge.compare;

/** How much the white space between tokens matters, from most to least. */
public enum Spacing {
    /** Every byte of it. */
    EXACT("exact", ""),
    /** All but the CR of a CRLF, and whatever follows the answer's last line. */
    WHOLE_LINES("whole-lines", ""),
    /** Only the line feeds that have a token after them. */
    LINES("lines", " \t\r\f\013"),
    /** Only that there is some. */
    TOKENS("tokens", " \t\r\f\013\n");

    private static final long SPACES = 1L << ' ' | 0x1FL << '\t';

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // Only the constructor writes to it.
    private final boolean[] blanks = new boolean[256];

    Spacing(String label, String blanks) {
        this.label = label;
        for (int i = 0; i < blanks.length(); i++) {
            this.blanks[blanks.charAt(i)] = true;
        }
    }

    String label() {
        return label;
    }

    /** Marks the bytes that may stand for each other, and repeat, between tokens. Callers must not change it. */
    boolean[] blanks() {
        return blanks;
    }

    /** Whether a byte, signed or not, is a space or lies between tab and carriage return. */
    static boolean isSpace(int b) {
        return (b & ~63) == 0 && (SPACES >>> b & 1) != 0;
    }
}
