package dev.assay.grader.report;

import static dev.assay.grader.model.SampleRows.input;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.SampleResults;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page's address names the selected result, and a link never opens another one. */
class PageAddressTest extends BrowserTestBase {
    private static String inspected() {
        return browser.texts(".inspector header").get(0);
    }

    private static String follow(String address) {
        browser.driver.executeScript("location.hash = arguments[0]", address);
        browser.settle();
        return String.join("", browser.texts("#address-notice"));
    }

    @Test
    void cellsKeysAndSuitesChangeItAndItOutlastsALateSubmission() throws IOException {
        open(SampleClass.ofSixteen().build());
        assertThat(browser.address()).isEmpty();
        click("#cell-2-2");
        assertThat(browser.address()).isEqualTo("#result:sort:cy:secret/3");
        browser.press(Keys.ARROW_DOWN, Keys.ARROW_LEFT);
        assertThat(browser.address()).isEqualTo("#result:sort:di:secret/2");
        find("[aria-label=Suite] button:last-child").sendKeys(Keys.ENTER);
        String shared = browser.address();
        assertThat(shared).isEqualTo("#result:sum:di:secret/2");

        // Firefox's driver may not wait for a page that it opens just after the address changed.
        browser.driver.get("about:blank");
        open(
                new SampleClass()
                        .withSuite("sum", 2)
                        .with("al", "WW")
                        .with("di", "AA")
                        .build(),
                shared);
        assertThat(inspected()).contains("sum", "di on secret/2");
    }

    @Test
    void aHeldKeyEndsWithTheAddressOfTheLastCell() throws IOException {
        open(new SampleClass().withSuite("sum", 300).with("al", "A".repeat(300)).build(), "#result:sum:al:secret/1");
        browser.driver.executeAsyncScript("""
                for (let i = 0; i < 250; i++) {
                  document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
                }
                const check = () => location.hash === '#result:sum:al:secret/251' ? arguments[0]() : setTimeout(check, 20);
                check();
                """);
        assertThat(inspected()).contains("al on secret/251");
    }

    @Test
    void aLinkThatLeadsNowhereSaysSo() throws IOException {
        open(SampleClass.ofSixteen().build(), "#result/0/2/2");
        assertThat(browser.texts("#address-notice").get(0)).contains("older page");
        assertThat(browser.inView("#address-notice")).isTrue();
        assertThat(inspected()).doesNotContain("cy");
        assertThat(follow("#result:max:cy")).contains("no suite \"max\"");
        assertThat(follow("#result:sum:eve:secret/1")).contains("no solution \"eve\" in suite \"sum\"");
        assertThat(follow("#result:sum:cy:9")).contains("no case \"9\"");
        assertThat(follow("#result:sum:%E2%8")).contains("damaged");
        assertThat(follow("#trends")).contains("no trends");
        assertThat(follow("#class")).isEmpty();
    }

    @Test
    void javaAndTheScriptWriteTheSameAddress() throws IOException {
        String name = SampleResults.HOSTILE + " Åsa:'(😀)!#~";
        open(new SampleClass()
                .withSuite("a:b", List.of(input("1", 1, ""), input("50%", 1, "")))
                .with(name, "AW")
                .build());
        String written = find(".group a").getDomAttribute("href");
        click("#cell-0-1");
        assertThat(browser.address()).isEqualTo(written);
        click("#cell-0-0");
        assertThat(follow(written)).isEmpty();
        assertThat(inspected()).contains("Åsa", "on 50%");
    }
}
