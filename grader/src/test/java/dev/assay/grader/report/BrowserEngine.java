package dev.assay.grader.report;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.remote.RemoteWebDriver;

/** What each make of browser does in its own way. Naming both programs keeps Selenium from fetching any. */
interface BrowserEngine {
    RemoteWebDriver driver();

    void resize(int width, int height);

    void emulate(Theme theme, boolean print);

    /** What pages have logged since the last call: their errors, and whatever their policy blocked. */
    List<String> complaints();

    static Optional<File> onPath(String... names) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .flatMap(directory -> Stream.of(names).map(name -> new File(directory, name)))
                .filter(File::canExecute)
                .findFirst();
    }
}
