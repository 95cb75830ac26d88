package dev.assay.grader.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.io.file.PathUtils;
import org.openqa.selenium.JavascriptException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A real browser, which tests use as a reader does. {@link BrowserTestBase} starts one for all test classes. */
public final class Browser implements AutoCloseable {
    /** It warns about DevTools bindings, which these tests do not use. A logger's level lasts only while it is held. */
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    private static final int MAX_TABS = 200;
    private static final Duration MAX_LOAD = Duration.ofSeconds(30);

    public final RemoteWebDriver driver;
    private final BrowserEngine engine;
    private final Path folder;
    private Theme theme = Theme.LIGHT;
    private int pages;

    private Browser(BrowserEngine engine, Path folder) {
        this.engine = engine;
        this.driver = engine.driver();
        this.folder = folder;
    }

    /** Starts Firefox if {@code -Dbrowser=firefox} is set, and else Chromium. Empty if Chromium is not installed. */
    static Optional<Browser> start() throws IOException {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        String name = System.getProperty("browser", "chromium");
        Optional<BrowserEngine> engine = switch (name) {
            case "chromium" -> Chromium.start();
            case "firefox" -> Optional.of(Firefox.start());
            default -> throw new IllegalArgumentException("-Dbrowser is chromium or firefox, not " + name);
        };
        return engine.isEmpty()
                ? Optional.empty()
                : Optional.of(new Browser(engine.get(), Files.createTempDirectory("assay-pages")));
    }

    /** Undoes what a test may have set: the size, the theme, printing, and what a page has stored. */
    void reset() {
        driver.executeScript("if (location.protocol === 'file:') localStorage.clear()");
        theme = Theme.LIGHT;
        engine.emulate(theme, false);
        engine.resize(1280, 800);
    }

    public void resize(int width, int height) {
        engine.resize(width, height);
        settle();
    }

    /** Makes the window 390 by 720. A test starts with 1280 by 800. */
    public void phone() {
        resize(390, 720);
    }

    /** Sets the system's colour scheme, and ends printing. A test starts with the light one. */
    public void prefer(Theme preferred) {
        theme = preferred;
        engine.emulate(theme, false);
        settle();
    }

    /** Lays the open page out as for an A4 sheet, after the event that a browser sends before it prints. */
    public void print() {
        driver.executeScript("dispatchEvent(new Event('beforeprint'))");
        engine.emulate(theme, true);
        resize(718, 1046);
    }

    public void open(String html) throws IOException {
        open(html, "");
    }

    /** Opens a page at an address such as {@code #findings}, as a shared link does. */
    public void open(String html, String address) throws IOException {
        String name = pages++ + ".html";
        driver.get(Files.writeString(folder.resolve(name), html).toUri() + address);
        // Firefox can take the last page's change of address for the end of this load.
        long deadline = System.nanoTime() + MAX_LOAD.toNanos();
        while (!hasLoaded(name)) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("the browser did not load " + name);
            }
        }
        settle();
    }

    private boolean hasLoaded(String name) {
        try {
            return Boolean.TRUE.equals(driver.executeScript(
                    "return location.pathname.endsWith(arguments[0]) && document.readyState === 'complete'",
                    "/" + name));
        } catch (JavascriptException unloaded) {
            return false;
        }
    }

    public void reload() {
        driver.navigate().refresh();
        settle();
    }

    /** The end of the page's address, from its {@code #}. */
    public String address() {
        return (String) driver.executeScript("return location.hash");
    }

    /** Waits until the page has drawn what it was asked for. */
    public void settle() {
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    /** Presses keys on whatever has the focus. */
    public void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        settle();
    }

    public WebElement focused() {
        return driver.switchTo().activeElement();
    }

    public boolean hasFocus(String selector) {
        return Boolean.TRUE.equals(
                driver.executeScript("return document.activeElement.matches(arguments[0])", selector));
    }

    /** Presses Tab until an element that matches has the focus. Fails if the keyboard reaches none. */
    public WebElement tabTo(String selector) {
        for (int i = 0; i < MAX_TABS; i++) {
            new Actions(driver).sendKeys(Keys.TAB).perform();
            if (hasFocus(selector)) {
                return focused();
            }
        }
        throw new AssertionError("Tab does not reach " + selector);
    }

    /** What the clipboard holds, found by pasting it. The focus is lost. */
    public String clipboard() {
        WebElement area = (WebElement)
                driver.executeScript("return document.body.appendChild(document.createElement('textarea'))");
        area.sendKeys(Keys.chord(Keys.CONTROL, "v"));
        return (String) driver.executeScript("arguments[0].remove(); return arguments[0].value", area);
    }

    /** The text of each element that matches. */
    public List<String> texts(String selector) {
        return strings("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
    }

    /** The text that is drawn for each element that matches. What the styles hide is left out. */
    public List<String> shownTexts(String selector) {
        return strings("""
                return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())
                    .map(e => (e.innerText ?? e.textContent).replace(/\\s+/g, ' ').trim())
                """, selector);
    }

    /** The list that a script returns. */
    public List<String> strings(String script, Object... arguments) {
        return ((List<?>) driver.executeScript(script, arguments))
                .stream().map(String::valueOf).toList();
    }

    /** A computed style of the first element that matches. */
    public String style(String selector, String property) {
        return (String) driver.executeScript(
                "return getComputedStyle(document.querySelector(arguments[0])).getPropertyValue(arguments[1])",
                selector,
                property);
    }

    /** Whether the start of the first element that matches is in the window, with nothing drawn over it. */
    public boolean inView(String selector) {
        return Boolean.TRUE.equals(driver.executeScript("""
                const element = document.querySelector(arguments[0]);
                const box = element.getBoundingClientRect();
                const [x, y] = [box.left + Math.min(box.width / 2, 12), box.top + Math.min(box.height / 2, 12)];
                return element.contains(document.elementFromPoint(x, y));
                """, selector));
    }

    /** Whether the page is wider than the window. */
    public boolean scrollsSideways() {
        return Boolean.TRUE.equals(driver.executeScript(
                "return document.documentElement.scrollWidth > document.documentElement.clientWidth"));
    }

    /** What the page has logged since the last call: its errors, and whatever its policy blocked. */
    public List<String> complaints() {
        return engine.complaints();
    }

    @Override
    public void close() throws IOException {
        driver.quit();
        PathUtils.deleteDirectory(folder);
    }
}
