package dev.assay.grader.report.document;

/** How many items of a list each format shows. With {@code --verbose}, the terminal shows all. */
public record Limit(int terminal, int markdown, int page) {
    public static final int ALL = Integer.MAX_VALUE;
}
