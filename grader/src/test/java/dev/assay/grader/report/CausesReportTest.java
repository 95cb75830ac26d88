package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Cause;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Explanation;
import dev.assay.grader.model.Explanation.Frame;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.Change;
import dev.assay.grader.timing.ComparisonId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CausesReportTest {
    static final String ODD_NAME = "<b>|parse";

    /** Two metrics that share one profile, and a regression that has none. */
    static Results explained() {
        List<Cause> causes = List.of(new Cause(ODD_NAME, 0.2, 0.4, 0.01, "malloc"));
        Explanation profile = new Explanation(
                "json",
                "instructions by callgrind",
                List.of(),
                List.of(
                        new Frame("main", 0, 1, 1.1),
                        new Frame("dropped", 1, 0.1, 0),
                        new Frame("load", 1, 0.5, 0.5),
                        new Frame(ODD_NAME, 1, 0.4, 0.6),
                        new Frame("malloc", 2, 0, 0.15)));
        List<Comparison> rows = List.of(
                regression("json", "cpu").explained(causes, profile),
                regression("json", "wall").explained(causes, profile),
                regression("xml", "cpu").explained(List.of(), Explanation.none("Not profiled: install it.")));
        return ResultsBuilder.builder()
                .command("bench")
                .complete(true)
                .environment(Environment.UNKNOWN)
                .comparisons(rows)
                .build();
    }

    private static Comparison regression(String name, String metric) {
        return new Change(1.1, 1.08, 1.12, Comparison.Status.REGRESSION, false)
                .into(new ComparisonId(name, null, null, Map.of(), "old", "new").row(metric, Unit.SECONDS, 0.05));
    }

    @Test
    void markdownListsASharedProfileOnceAndKeepsNamesAsText() {
        assertThat(Rendered.as(ReportFormat.MARKDOWN, explained()))
                .containsOnlyOnce("#### Causes in `json`")
                .contains("| **+20.0%** | ±1.0% | 40.0% | <code>&lt;b&gt;\\|parse</code>, mostly in `malloc` |")
                .contains("**?** `xml`, CPU time: Not profiled: install it.");
    }
}
