package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.feedback.FeedbackDirectory;
import dev.assay.grader.support.Shell;
import dev.assay.grader.timing.Valgrind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in both themes, by keyboard, on a phone and in print. */
class PageAccessTest extends BrowserTestBase {
    /** Every section, every verdict and every status at once. */
    private static void openEverything() throws IOException {
        Results contest = SamplePages.contest();
        Results crowded = SamplePages.crowded();
        List<CaseResult> results = new ArrayList<>(contest.results());
        for (Verdict verdict : Verdict.values()) {
            results.add(SampleRows.result(verdict + ".py", "small/1", verdict, 0.9));
        }
        List<Comparison> comparisons = new ArrayList<>(SampleResults.gated().comparisons());
        comparisons.addAll(CausesReportTest.explained().comparisons());
        Results everything = RecordBuilder.from(contest)
                .setAll("results", results, "comparisons", comparisons)
                .set("bisection", SamplePages.bisected().bisection())
                .setAll("counterexamples", crowded.counterexamples(), "mutants", crowded.mutants())
                .set("measurements", crowded.measurements())
                .build();
        browser.open(Rendered.as(ReportFormat.HTML, everything), "#comparison:sort");
    }

    private static void focus(String selector) {
        browser.driver.executeScript("document.querySelector(arguments[0]).focus()", selector);
    }

    /** The tables and texts that are cut off at their right edge, and the labels of charts that leave their card. */
    private static List<String> cutOff() {
        return browser.strings("""
                const wide = [...document.querySelectorAll(':is(#comparisons, #measurements, #findings, #strength, #groups) .scroll, .proof pre')]
                    .filter((one) => one.scrollWidth > one.clientWidth + 1);
                const outside = [...document.querySelectorAll('.plot-area text')].filter((text) => {
                  const [box, card] = [text, text.closest('.card')].map((one) => one.getBoundingClientRect());
                  return box.left < card.left || box.right > card.right;
                });
                return [...wide, ...outside].map((one) => one.textContent.slice(0, 40));
                """);
    }

    private static void assertContrast() {
        List<String> inks = new ArrayList<>();
        for (Theme theme : Theme.values()) {
            browser.prefer(theme);
            inks.add(browser.style("h1", "color"));
            assertThat(Contrast.below(4.5, browser)).as(theme.name()).isEmpty();
        }
        assertThat(inks).as("the themes differ").doesNotHaveDuplicates();
    }

    @Test
    void allTextHasAContrastOfFourAndAHalfInBothThemes() throws IOException {
        openEverything();
        assertThat(browser.texts(".tag")).contains("WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE");
        assertThat(browser.texts("nav a")).contains("Steps", "Causes");
        assertContrast();
        assertThat(Contrast.below(10, browser))
                .as("the measure finds quiet text")
                .isNotEmpty();
    }

    @Test
    void aReloadKeepsTheTheme() throws IOException {
        open(SampleResults.gated());
        String light = browser.style("html", "background-color");
        browser.tabTo(".theme").sendKeys(Keys.ENTER);
        String dark = browser.style("html", "background-color");
        browser.reload();
        assertThat(browser.style("html", "background-color")).isEqualTo(dark).isNotEqualTo(light);
    }

    @Test
    void tablesAndChartsWorkByKeyboard() throws IOException {
        open(SamplePages.crowded());
        focus("#comparisons input");
        browser.press(Keys.TAB, Keys.TAB, Keys.ENTER, Keys.ENTER);
        assertThat(browser.texts("#comparisons [aria-sort=ascending]")).containsExactly("Change");
        browser.tabTo("#comparisons .opener").sendKeys(Keys.ENTER);
        browser.press(Keys.TAB, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertThat(browser.shownTexts("#comparisons .readout:not(:empty)")).containsExactly("patch: 703 ms");

        focus("#comparisons .more");
        browser.press(Keys.ENTER, Keys.TAB);
        assertThat(browser.focused().getText()).as("the first new row").contains("avgt4");

        focus("#comparisons .plot-area");
        browser.press(Keys.END);
        assertThat(browser.shownTexts("#comparisons .readout:not(:empty)")).containsExactly("patch: 717 ms");
    }

    @Test
    void fitsAPhoneAndPrintsEveryRowAndColumn() throws IOException {
        open(SamplePages.crowded(), "#comparison:" + SamplePages.LONG_NAME + "0");
        browser.phone();
        assertThat(browser.scrollsSideways()).isFalse();
        assertThat(cutOff()).isEmpty();
        assertThat(browser.shownTexts("#comparisons .detail").get(0))
                .as("what the narrow table leaves out")
                .contains("main 500 ms → patch 1.00 s", "99% interval");
        click("#comparisons .plot-area .marker:last-of-type path");
        assertThat(browser.shownTexts("#comparisons .readout:not(:empty)")).containsExactly("patch: 1.01 s");

        browser.print();
        assertThat(browser.scrollsSideways()).isFalse();
        assertThat(cutOff()).isEmpty();
        assertThat(browser.shownTexts("#comparisons .item")).hasSize(30);
        assertThat(browser.shownTexts("#findings .item")).hasSize(22).anyMatch(row -> row.contains("27.in"));
        assertThat(browser.shownTexts("#comparisons th")).contains("Old", "New", "99% interval");
        assertThat(browser.shownTexts(".bar, .tools, .more")).isEmpty();
        assertThat(browser.texts("details:not([open])")).isEmpty();
    }

    @Test
    void groupsAndStrengthFitAPhoneAndPaper() throws IOException {
        open(SamplePages.contest());
        browser.phone();
        assertThat(browser.scrollsSideways()).isFalse();
        assertThat(cutOff()).isEmpty();
        browser.print();
        assertThat(cutOff()).isEmpty();
        assertThat(browser.shownTexts("#groups .item, #strength .item")).hasSize(5);
    }

    @Test
    void aStudentsPageHasThatContrastAndFitsAPhone(@TempDir Path folder) throws IOException {
        FeedbackDirectory.open(folder, List.of()).write(SampleResults.graded());
        browser.open(Files.readString(folder.resolve("off.c.html")));
        browser.phone();
        assertThat(browser.scrollsSideways()).isFalse();
        assertContrast();
    }

    @Test
    void commandsInCardsAndFindingsHaveACopyButton() throws IOException {
        openEverything();
        focus("#counterexamples .command");
        browser.press(Keys.TAB, Keys.ENTER);
        assertThat(browser.clipboard()).isEqualTo(SamplePages.RERUN);
        click("#findings .copy");
        assertThat(browser.clipboard()).isEqualTo("assay generate 'my tests'");
    }

    @Test
    void onlyAWholeCommandOfAFixIsOffered() throws IOException {
        String generate = "assay generate --force " + Shell.quote("Ann's tests");
        List<Finding> findings = Stream.of(
                        "check a step with assay bisect, on one machine",
                        "time the commands with assay bench",
                        "it differs; " + generate + " replaces it",
                        "run git lfs pull",
                        Valgrind.INSTALL)
                .map(fix -> SampleRows.finding(Finding.Severity.NOTE, "crlf", null, "message", "fix", fix))
                .toList();
        open(SampleResults.run("grade").set("findings", findings).build());
        find("#findings summary").click();
        assertThat(browser.texts("#findings .command"))
                .containsExactlyInAnyOrder(generate, "git lfs pull", "apt-get install valgrind");
    }
}
