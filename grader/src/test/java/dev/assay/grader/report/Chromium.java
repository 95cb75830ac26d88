package dev.assay.grader.report;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The system's Chromium, headless and with no network. */
record Chromium(ChromeDriver driver) implements BrowserEngine {
    /** Empty if there is no Chromium or no chromedriver on PATH. */
    static Optional<BrowserEngine> start() {
        Optional<File> chromium = BrowserEngine.onPath("chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = BrowserEngine.onPath("chromedriver");
        if (chromium.isEmpty() || chromedriver.isEmpty()) {
            return Optional.empty();
        }
        ChromeOptions options = new ChromeOptions().setBinary(chromium.get());
        options.addArguments("--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-quic");
        options.addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync");
        options.addArguments("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium refuses to start its own sandbox as root.
            options.addArguments("--no-sandbox");
        }
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.get())
                .build();
        return Optional.of(new Chromium(new ChromeDriver(service, options)));
    }

    @Override
    public void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    @Override
    public void emulate(Theme theme, boolean print) {
        var scheme =
                Map.of("name", "prefers-color-scheme", "value", theme.name().toLowerCase(Locale.ROOT));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia", Map.of("media", print ? "print" : "", "features", List.of(scheme)));
    }

    @Override
    public List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }
}
