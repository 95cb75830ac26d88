package dev.assay.grader.report.console;

import dev.assay.grader.model.Verdict;

/** A colour or weight of text. A style only repeats what the text says, so that plain output loses nothing. */
public enum Style {
    PLAIN(""),
    BOLD("1"),
    DIM("2"),
    RED("31"),
    GREEN("32"),
    YELLOW("33"),
    MAGENTA("35"),
    CYAN("36");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    String apply(String text) {
        return code.isEmpty() || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
    }

    public static Style of(Verdict verdict) {
        return switch (verdict) {
            case AC -> GREEN;
            case WA, RTE, CE -> RED;
            case TLE, MLE, OLE -> YELLOW;
            case JE -> MAGENTA;
            case SKIPPED -> DIM;
        };
    }
}
