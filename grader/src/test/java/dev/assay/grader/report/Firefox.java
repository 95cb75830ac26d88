package dev.assay.grader.report;

import java.io.File;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.firefox.FirefoxCommandContext;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;

/**
 * The system's Firefox, headless and with no network. WebDriver has no command for a medium or a colour scheme, so
 * these are set by scripts in the browser's own window.
 */
record Firefox(FirefoxDriver driver) implements BrowserEngine {
    /** With no proxy and no name look-ups, a service that is not listed here reaches nothing either. */
    private static final Map<String, Object> NO_NETWORK = Map.ofEntries(
            Map.entry("network.dns.disabled", true),
            Map.entry("network.proxy.type", 0),
            Map.entry("network.trr.mode", 5),
            Map.entry("network.captive-portal-service.enabled", false),
            Map.entry("network.connectivity-service.enabled", false),
            Map.entry("app.normandy.enabled", false),
            Map.entry("app.update.disabledForTesting", true),
            Map.entry("browser.region.update.enabled", false),
            Map.entry("browser.safebrowsing.malware.enabled", false),
            Map.entry("browser.safebrowsing.phishing.enabled", false),
            Map.entry("datareporting.healthreport.uploadEnabled", false),
            Map.entry("dom.push.connection.enabled", false),
            Map.entry("extensions.update.enabled", false),
            Map.entry("media.gmp-manager.updateEnabled", false),
            Map.entry("toolkit.telemetry.enabled", false));

    static BrowserEngine start() {
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(program("firefox-esr", "firefox").toPath())
                .addArguments("--headless");
        NO_NETWORK.forEach(options::addPreference);
        GeckoDriverService service = new GeckoDriverService.Builder()
                .usingDriverExecutable(program("geckodriver"))
                .withEnvironment(Map.of("MOZ_REMOTE_ALLOW_SYSTEM_ACCESS", "1"))
                .build();
        return new Firefox(new FirefoxDriver(service, options));
    }

    private static File program(String... names) {
        return BrowserEngine.onPath(names)
                .orElseThrow(() -> new IllegalStateException("-Dbrowser=firefox needs " + names[0] + " on PATH"));
    }

    private Object inWindow(String script, Object... arguments) {
        driver.setContext(FirefoxCommandContext.CHROME);
        try {
            return driver.executeScript(script, arguments);
        } finally {
            driver.setContext(FirefoxCommandContext.CONTENT);
        }
    }

    @Override
    public void resize(int width, int height) {
        // The window itself cannot be as narrow as a phone.
        inWindow("""
                const style = gBrowser.selectedBrowser.style;
                style.minWidth = style.maxWidth = `${arguments[0]}px`;
                style.minHeight = style.maxHeight = `${arguments[1]}px`;
                gBrowser.selectedBrowser.getBoundingClientRect();
                """, width, height);
    }

    @Override
    public void emulate(Theme theme, boolean print) {
        inWindow("""
                Services.prefs.setIntPref('layout.css.prefers-color-scheme.content-override', arguments[0] ? 0 : 1);
                gBrowser.selectedBrowser.browsingContext.mediumOverride = arguments[1];
                """, theme == Theme.DARK, print ? "print" : "");
    }

    @Override
    public List<String> complaints() {
        Object messages = inWindow("""
                const messages = Services.console.getMessageArray().filter((one) =>
                    one instanceof Ci.nsIScriptError && one.sourceName.startsWith('file:') && one.flags === 0);
                Services.console.reset();
                return messages.map((one) => one.message);
                """);
        return ((List<?>) messages).stream().map(String::valueOf).toList();
    }
}
