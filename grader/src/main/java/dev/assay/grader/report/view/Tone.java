package dev.assay.grader.report.view;

import dev.assay.grader.report.console.Style;
import java.util.Locale;

/** Whether a piece of a report is bad news, a reason for doubt, good news, or none of these. */
public enum Tone {
    BAD,
    DOUBTFUL,
    GOOD,
    PLAIN;

    public Style style() {
        return switch (this) {
            case BAD -> Style.RED;
            case DOUBTFUL -> Style.YELLOW;
            case GOOD -> Style.GREEN;
            case PLAIN -> Style.PLAIN;
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
