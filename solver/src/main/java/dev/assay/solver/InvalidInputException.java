package dev.assay.solver;

/** Input that breaks its problem's format or rules. The message gives the line and the cause. */
public final class InvalidInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    /** The line at fault. */
    private final long line;

    InvalidInputException(long line, String problem) {
        super("line " + line + ": " + problem);
        this.line = line;
    }

    /**
     * Locates the fault.
     *
     * @return its line, counting from 1 and including blank lines
     */
    public long line() {
        return line;
    }
}
