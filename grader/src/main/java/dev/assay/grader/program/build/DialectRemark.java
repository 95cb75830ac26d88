package dev.assay.grader.program.build;

/**
 * How a program was built.
 *
 * @param text such as "PyPy 3, as the package's judge does"
 * @param isStandIn whether the judge's own tool is missing here, so that the times say little about the judge's
 */
public record DialectRemark(String text, boolean isStandIn) {}
