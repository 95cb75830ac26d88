package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.model.Results;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/**
 * The base of every class that tests the page. A browser takes seconds to start, so they share one and take turns.
 * Each test starts at 1280 by 800 in the light theme, and fails if the page logs an error.
 */
@Tag("slow")
@Tag("browser")
@ResourceLock("browser")
@ExtendWith(BrowserTestBase.Starter.class)
public abstract class BrowserTestBase {
    protected static Browser browser;

    /** Starts the browser for the first class that needs it. JUnit closes it after the last test of the run. */
    static final class Starter implements BeforeAllCallback {
        @Override
        public void beforeAll(ExtensionContext context) throws IOException {
            var store = context.getRoot().getStore(ExtensionContext.Namespace.create(Starter.class));
            if (store.get(Browser.class) == null) {
                Browser.start().ifPresent(started -> store.put(Browser.class, started));
            }
            browser = store.get(Browser.class, Browser.class);
        }
    }

    @BeforeEach
    final void resetBrowser() {
        assumeTrue(browser != null, "chromium and chromedriver are not both on PATH");
        browser.reset();
    }

    @AfterEach
    final void loggedNothing() {
        if (browser != null) {
            assertThat(browser.complaints()).isEmpty();
        }
    }

    protected static void open(Results results) throws IOException {
        open(results, "");
    }

    protected static void open(Results results, String address) throws IOException {
        browser.open(Rendered.as(ReportFormat.HTML, results), address);
    }

    protected static WebElement find(String selector) {
        return browser.driver.findElement(By.cssSelector(selector));
    }

    protected static void click(String selector) {
        WebElement element = find(selector);
        // The driver takes an element under the sticky bar for visible, and would click the bar.
        browser.driver.executeScript("arguments[0].scrollIntoView({block: 'nearest'})", element);
        element.click();
        browser.settle();
    }

    /** Picks a value in the list that has this label. */
    protected static void choose(String label, String value) {
        find("select[aria-label='" + label + "'] option[value='" + value + "']").click();
    }
}
