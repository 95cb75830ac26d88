package dev.assay.grader.report;

import java.util.Locale;

/** A kind of report file. */
public enum ReportFormat {
    JSON("Save the results as JSON, which the report and compare commands read."),
    JUNIT("Write JUnit XML, for Jenkins or GitLab."),
    HTML("Write one self-contained web page."),
    CSV("Write a CSV row for each result."),
    GRADEBOOK("Write a CSV row for each solution, with its scores."),
    MARKDOWN("Write a summary that fits a pull-request comment.");

    private final String help;

    ReportFormat(String help) {
        this.help = help;
    }

    /** Its flag, without the dashes. */
    public String flag() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String help() {
        return help;
    }
}
