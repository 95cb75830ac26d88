/**
 * The web page. Java writes the answer as plain HTML and works out every statistic; the page's script only draws, from
 * the data that {@link dev.assay.grader.report.html.PageData} embeds.
 */
package dev.assay.grader.report.html;
