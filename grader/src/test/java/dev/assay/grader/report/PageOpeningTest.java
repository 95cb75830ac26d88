package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The lines that open the page, and where they lead. */
class PageOpeningTest extends BrowserTestBase {
    /** Follows the link that has this text, and returns the text of what is then marked. */
    private static String follow(String text) {
        browser.driver.executeScript("""
                const link = [...document.querySelectorAll('#summary a')].find((one) => one.textContent.includes(arguments[0]));
                link.closest('details')?.setAttribute('open', '');
                link.focus();
                """, text);
        browser.press(Keys.ENTER);
        List<String> marked = browser.texts(".linked");
        assertThat(marked).as(text).hasSize(1);
        assertThat(browser.inView(".linked") && browser.hasFocus(".linked"))
                .as(text + " is in view, and has the focus")
                .isTrue();
        return marked.get(0);
    }

    @Test
    void aContestHasALineForEachSuite() throws IOException {
        open(SamplePages.contest());
        assertThat(browser.shownTexts(".suites li"))
                .containsExactly(
                        "sort ✕ cannot be trusted 2 cases, 2 of 3 solutions as expected, 1 error · 25% of 1 s",
                        "draft ! in doubt 1 case, no solutions, 3 warnings Not checked: the inputs, the answers, check.hs",
                        "plain ✓ trusted as far as checked 1 case, no solutions Not checked: the inputs",
                        "sound ✓ can be trusted 1 case, no solutions");
        assertThat(follow("the answers")).contains("draft", "no-accepted-solution");

        find(".suites li:nth-child(2) .suite").sendKeys(Keys.ENTER);
        browser.settle();
        assertThat(browser.texts("#results [aria-label=Suite] [aria-pressed=true]"))
                .containsExactly("draft");
        assertThat(browser.texts("#results .empty")).containsExactly("No solution was run on this suite.");
        assertThat(browser.inView("#results .empty")).isTrue();
    }

    @Test
    void aValidationWithNoSolutionAtAllStillShowsItsSuites() throws IOException {
        open(
                SampleResults.run("validate")
                        .set("suites", List.of(SampleRows.suite(List.of())))
                        .build(),
                "#suite:sort");
        assertThat(browser.texts("#results .empty")).hasSize(1);
        assertThat(browser.texts("#address-notice")).isEmpty();
    }

    @Test
    void eachLineLeadsToItsOwnRowPastFiltersAndShowMore() throws IOException {
        open(SamplePages.crowded());
        find("#findings input").sendKeys("27.in");
        assertThat(browser.texts("#findings tbody summary")).containsExactly("8 more like it");
        assertThat(follow("line\\t29")).contains("line\t29");
        assertThat(find("#findings input").getDomProperty("value")).isEmpty();
        browser.reload();
        assertThat(browser.texts(".linked")).singleElement().asString().contains("line\t29");
        assertThat(browser.inView(".linked")).isTrue();

        find("#comparisons input").sendKeys("nothing");
        assertThat(follow("avgt28")).contains("avgt28");
        assertThat(browser.texts(".linked + .detail")).hasSize(1);

        browser.phone();
        assertThat(follow("a < b → a > b")).contains("+ a > b");
        assertThat(follow("</script>")).contains("</script>", "Input\n13 3", "(nothing)");
        assertThat(browser.texts("img")).isEmpty();
    }

    @Test
    void aTrendIsReachedPastItsFilterAndShowMore() throws IOException {
        List<Results> runs = new ArrayList<>();
        for (double seconds : List.of(0.25, 0.25, 0.25, 0.5, 0.5)) {
            List<Measurement> measured = IntStream.range(0, 8)
                    .mapToObj(i -> SampleRows.measurement("bench" + i, seconds))
                    .toList();
            runs.add(SampleResults.run("bench")
                    .set("environment", SampleRows.machine("c" + runs.size()))
                    .set("measurements", measured)
                    .build());
        }
        browser.open(Rendered.as(ReportFormat.HTML, runs.get(4), runs.subList(0, 4)));
        assertThat(browser.texts("#trends figcaption b")).isNotEmpty().doesNotContain("bench7");
        find("#trends input").sendKeys("bench1");
        assertThat(follow("bench7")).startsWith("bench7");
    }

    @Test
    void aLinkToAFindingThatIsGoneMarksNoOther() throws IOException {
        open(SampleResults.graded(), "#finding:crlf:sort/9.in");
        assertThat(browser.texts(".linked")).isEmpty();
        assertThat(browser.texts("#address-notice").get(0)).contains("no finding \"crlf\", \"sort/9.in\"");
    }

    @Test
    void theFirstSlowCommitLeadsToItsLastStepWhichAPhoneTellsApart() throws IOException {
        open(SamplePages.bisected());
        assertThat(browser.shownTexts(".phone-note")).isEmpty();
        browser.phone();
        assertThat(follow("<b>Parse</b> twice")).contains("1.25× slower", "confirmed");
        assertThat(browser.shownTexts(".phone-note")).containsExactly("against c2");
        assertThat(browser.inView(".linked .status")).isTrue();
    }
}
