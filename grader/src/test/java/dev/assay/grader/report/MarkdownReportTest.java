package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.document.MarkdownWriter;
import dev.assay.grader.support.Text;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownReportTest {
    private static String html(String markdown) {
        List<Extension> tables = List.of(TablesExtension.create());
        return HtmlRenderer.builder()
                .extensions(tables)
                .build()
                .render(Parser.builder().extensions(tables).build().parse(markdown));
    }

    @Test
    void countsCasesWhenThereIsOneSolution() {
        assertThat(Rendered.as(ReportFormat.MARKDOWN, SampleResults.course(1, 3, 1)))
                .startsWith("## ❌ 3 of 3 cases failed\n");
        assertThat(Rendered.as(ReportFormat.MARKDOWN, SampleResults.course(1, 3, 0)))
                .startsWith("## ✅ All 3 cases passed\n");
    }

    @Test
    void givesNoScoreForAnExampleThatWasStoppedEarly() {
        SolutionResult slow = RecordBuilder.from(
                        SampleResults.validated().solutions().get(1))
                .set("groups", List.of())
                .build();
        CaseResult skipped = CaseResult.notRun("sort", slow.solution(), "2", Verdict.SKIPPED, null);
        Results results = SampleResults.run("validate")
                .set("solutions", List.of(slow))
                .set("results", List.of(skipped))
                .build();
        assertThat(Rendered.as(ReportFormat.MARKDOWN, results))
                .contains("| **TLE**, as expected | `tle.c` | 1/2 | – |");
    }

    @Test
    void countsTheInconclusiveEvenWhenThereAreNone() {
        Comparison same = SampleRows.comparison("a", Comparison.Status.UNCHANGED, 1, 0.01);
        Comparison open = SampleRows.comparison("b", Comparison.Status.INCONCLUSIVE, 1, 0.2);
        assertThat(Rendered.as(
                        ReportFormat.MARKDOWN,
                        SampleResults.run("gate")
                                .set("comparisons", List.of(same))
                                .build()))
                .startsWith("## ✅ No regression found, 0 inconclusive\n");
        assertThat(Rendered.as(
                        ReportFormat.MARKDOWN,
                        SampleResults.run("gate")
                                .set("comparisons", List.of(same, open))
                                .build()))
                .startsWith("## ⚠️ No regression found, 1 inconclusive\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                SampleResults.HOSTILE,
                "a|b",
                "a\\",
                "``",
                "[x](y) ![x](y) *a* _b_ &amp;",
                "</details></code><h1>"
            })
    void hostileTextChangesNoStructure(String text) {
        String page = html(Rendered.as(ReportFormat.MARKDOWN, SampleResults.named(text)));
        assertThat(tags(page)).isEqualTo(tags(html(Rendered.as(ReportFormat.MARKDOWN, SampleResults.named("plain")))));
        String shown = page.replace("\u200b", "")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&amp;", "&");
        assertThat(shown)
                .contains("<td><code>" + Text.visible(text) + "</code></td>", "Fix: " + Text.visible(text) + "</td>");
    }

    @ParameterizedTest
    @ValueSource(strings = {SampleResults.HOSTILE, "a|b\\", "```", "# [x](y) *a* _b_", "</details></code><h1>"})
    void hostileTextChangesNoStructureInAnySection(String text) {
        List<Function<String, Results>> runs = List.of(
                SampleRuns::stress, SampleRuns::mutate, SampleRuns::bisect, SampleRuns::history, SampleRuns::bench);
        for (Function<String, Results> run : runs) {
            assertThat(tags(html(Rendered.as(ReportFormat.MARKDOWN, run.apply(text)))))
                    .isEqualTo(tags(html(Rendered.as(ReportFormat.MARKDOWN, run.apply("plain")))));
        }
    }

    @Test
    void manyLongCounterexamplesFitACommentToo() {
        Results one = SampleRuns.stress("<&>".repeat(2000));
        Results many = RecordBuilder.from(one)
                .set(
                        "counterexamples",
                        Collections.nCopies(500, one.counterexamples().get(0)))
                .build();
        assertThat(Rendered.as(ReportFormat.MARKDOWN, many))
                .hasSizeLessThan(65_536)
                .contains("…and 400 more", "Some parts did not fit");
    }

    private static List<String> tags(String html) {
        return Pattern.compile("<[^>]*>")
                .matcher(html)
                .results()
                .map(tag -> tag.group())
                .toList();
    }

    @Test
    void aMessageMentionsNobodyAndLinksNowhere() {
        MarkdownWriter out = new MarkdownWriter(null);
        out.text(Line.of("@octocat #1 https://example.com www.example.com"));
        assertThat(html(out.toString())).contains("octocat").doesNotContain("@octocat", "#1", "://", "www.");
    }

    @Test
    void fitsACommentAndCountsWhatItLeavesOut() {
        String text = "<&>".repeat(2000);
        Results one = SampleResults.named(text);
        Results many = RecordBuilder.from(SampleResults.course(300, 2, 1))
                .set("findings", Collections.nCopies(500, one.findings().get(0)))
                .set("comparisons", Collections.nCopies(500, one.comparisons().get(0)))
                .set("environment", one.environment())
                .build();
        assertThat(Rendered.as(ReportFormat.MARKDOWN, many))
                .hasSizeLessThan(65_536)
                .contains("300 of 300 solutions failed, 500 errors, 500 regressions", "…and 280 more");
    }
}
