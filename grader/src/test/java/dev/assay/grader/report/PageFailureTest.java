package dev.assay.grader.report;

import static dev.assay.grader.model.SampleRows.input;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.SuiteInfo;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The detail of one result, and the limits that it is held to. */
class PageFailureTest extends BrowserTestBase {
    @Test
    void aFailureFromTheOpeningShowsItsSuiteItsDifferenceAndTheEndOfStderr() throws IOException {
        open(SampleClass.ofSixteen().build());
        for (int width : List.of(1280, 390)) {
            browser.resize(width, width == 390 ? 720 : 800);
            browser.driver.executeScript("scrollTo(0, 0)");
            click(".group a[href^='#result:sum:Andersson']");
            browser.settle();
            assertThat(browser.texts(".suite-name")).containsExactly("sum");
            for (String part :
                    List.of(".suite-name", ".panes .pane:first-child mark", ".panes .pane:nth-child(2) mark")) {
                assertThat(browser.inView(part)).as(part + " at " + width).isTrue();
            }
            assertThat(browser.driver.executeScript("""
                    const text = document.querySelector('.inspector > .pane > pre');
                    return text.scrollTop > 0 && text.scrollHeight - text.scrollTop - text.clientHeight < 1;
                    """)).isEqualTo(true);
        }
    }

    @Test
    void tabReachesTheCommandAndItsButtonCopiesIt() throws IOException {
        open(SampleClass.ofSixteen().build(), "#result:sort:cy");
        browser.tabTo(".inspector .command");
        browser.press(Keys.TAB, Keys.ENTER);
        assertThat(browser.clipboard()).isEqualTo("assay grade hw --student x --cases secret/3");

        // As on a page that is served without TLS.
        browser.driver.executeScript("Object.defineProperty(navigator, 'clipboard', {value: undefined})");
        find(".matrix").sendKeys(Keys.HOME);
        click(".inspector .copy");
        assertThat(browser.texts(".inspector .copy")).containsExactly("Copied");
        assertThat(browser.clipboard()).isEqualTo("assay grade hw --student x --cases secret/1");
    }

    @Test
    void aFailureWithoutItsDifferenceSaysWhy() throws IOException {
        open(
                new SampleClass()
                        .withSuite("sum", 52)
                        .with("al", "W".repeat(51) + "A")
                        .build(),
                "#result:sum:al:secret/50");
        assertThat(browser.texts(".inspector h4")).contains("Expected");
        assertThat(browser.texts(".left-out")).isEmpty();
        browser.press(Keys.ARROW_RIGHT);
        assertThat(browser.texts(".left-out")).singleElement().asString().contains("first 50 failures");
        browser.press(Keys.ARROW_RIGHT);
        assertThat(browser.texts(".left-out")).isEmpty();
    }

    @Test
    void theStripsDrawTheLimitsOfEachCaseAndLanguage() throws IOException {
        SuiteInfo.CaseInfo large = RecordBuilder.from(input("large", 9, ""))
                .set("timeFactor", 5.0)
                .set("memoryLimitBytes", 1L << 30)
                .build();
        open(new SampleClass()
                .withSuite("sum", List.of(input("small", 1, ""), large))
                .with("a.c", "AA")
                .with("b.py", "AA", "timeLimitSeconds", 3.0)
                .build());
        assertThat(browser.texts("#limits .plot.long .limit"))
                .containsExactly("limit 1 s", "limit 5 s", "limit 3 s", "limit 15 s");
        assertThat(browser.texts("#limits .item:first-child .plot.wide .limit"))
                .containsExactly("limit 256 MiB", "limit 1 GiB");
        assertThat(
                        browser.strings(
                                "return [...document.querySelectorAll('#limits .plot.long .limit')].map(e => e.getAttribute('x1'))"))
                .doesNotHaveDuplicates();
        assertThat(browser.texts("#limits > p").get(0)).contains("a.c, takes 100 ms (10% of the limit)");
    }
}
