package dev.assay.grader.report;

import static dev.assay.grader.report.CausesReportTest.ODD_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Explanation;
import dev.assay.grader.model.Hotspots;
import dev.assay.grader.model.MeasurementBuilder;
import dev.assay.grader.model.Results;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class FlameGraphPageTest extends BrowserTestBase {
    private static final String NAMES = ".flame .box span";

    @Test
    void theKeyboardFollowsTheGrowthAndZoomsOnAPhone() throws IOException {
        open(CausesReportTest.explained());
        browser.phone();
        assertThat(browser.scrollsSideways()).isFalse();
        assertThat(browser.texts(".causes .doubt")).containsExactly("Not profiled: install it.");
        assertThat(browser.shownTexts(NAMES)).containsExactly("all", "main", "load", ODD_NAME, "malloc");

        browser.tabTo(".flame .box");
        browser.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER);
        assertThat(browser.texts(".facts-of-box"))
                .containsExactly(ODD_NAME + " 40.0% → 60.0% of the old total: +20.0%, of which +5.0% in itself");
        assertThat(browser.shownTexts(NAMES)).containsExactly("all", "main", ODD_NAME, "malloc");

        browser.press(Keys.ESCAPE, Keys.ARROW_LEFT);
        assertThat(browser.texts(".facts-of-box code")).containsExactly("load");

        click(".flames .switcher button");
        assertThat(browser.shownTexts(NAMES)).contains("dropped").doesNotContain("malloc");
    }

    @Test
    void oneProgramHasSharesAndNoOldSide() throws IOException {
        Hotspots hotspots = new Hotspots(
                List.of(new Hotspots.Hotspot("work", 0.75, null, null)),
                new Explanation(
                        "a",
                        "CPU time",
                        List.of(),
                        List.of(new Explanation.Frame("main", 0, 0, 1), new Explanation.Frame("work", 1, 0, 0.75))));
        Results results = CausesReportTest.explained()
                .withComparisons(List.of())
                .withMeasurements(List.of(MeasurementBuilder.builder()
                        .name("a")
                        .program("a")
                        .metric("cpu")
                        .unit("s")
                        .value(1)
                        .hotspots(List.of(hotspots))
                        .build()));
        assertThat(Rendered.as(ReportFormat.MARKDOWN, results)).contains("Hottest in", "75.0%");

        open(results);
        assertThat(browser.texts(".causes th")).containsExactly("Function", "Share", "Noise");
        assertThat(browser.texts(".flames .switcher")).isEmpty();
        click(".causes button.link");
        assertThat(browser.texts(".facts-of-box")).containsExactly("work 75.0% of the total, 75.0% in itself");
    }
}
