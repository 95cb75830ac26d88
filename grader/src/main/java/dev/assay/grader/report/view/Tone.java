package dev.assay.grader.report.view;

import java.util.Locale;

/** Whether a piece of a report is bad news, a reason for doubt, or good news. */
public enum Tone {
    BAD,
    DOUBTFUL,
    GOOD;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
