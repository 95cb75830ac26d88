package dev.assay.grader.report;

import static dev.assay.grader.report.CausesReportTest.ODD_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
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
}
