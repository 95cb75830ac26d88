package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.report.view.ChangeWords;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.Rerun;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.io.IOUtils;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Uses the page as a reader does, in a real browser. */
class HtmlReportTest extends BrowserTestBase {
    private static String inspected() {
        return browser.texts(".inspector h3").get(0);
    }

    @Test
    void opensWithTheSummaryAndTheFirstFailure() throws IOException {
        open(SampleResults.graded());
        assertThat(browser.texts("h1")).containsExactly("3 of 4 solutions failed, 1 error, 1 warning");
        assertThat(browser.texts(".group h2")).containsExactly("Failed 3", "Errors 1", "Near a limit 1", "Warnings 1");
        assertThat(browser.texts(".line .cell"))
                .containsExactly("1 ms", "20 ms", "! 875 ms", "WA", "2 ms", "RTE", "1 ms", "TLE", "–", "", "", "");
        assertThat(browser.texts(".inspector .marked")).containsExactly("21·2·3", "21·3→2·");
        assertThat(browser.texts(".inspector pre"))
                .contains("3\n3 1 2\n", "swapped\n", "assay grade tests/sort -s off.c --cases 1");
        assertThat(browser.texts("#limits > p").get(0))
                .contains("merge.c, takes 875 ms (88%", "slow.c, ran for 1.25 s");

        find(".group a[href^='#result:sort:typo.c']").click();
        browser.settle();
        assertThat(browser.texts(".inspector").get(0)).contains("Compiler output", "typo.c:3: error: expected ';'");
    }

    @Test
    void worksByKeyboardAndSortsAndFilters() throws IOException {
        open(SampleResults.graded());
        find(".matrix").sendKeys(Keys.ARROW_UP, Keys.END);
        assertThat(inspected()).contains("merge.c on 10", "near the time limit");
        find(".matrix").sendKeys("nnn");
        assertThat(inspected()).contains("slow.c on 2");

        choose("Solutions", "slowest first");
        assertThat(browser.texts(".line .name")).containsExactly("slow.c", "merge.c", "off.c", "typo.c");
        choose("Show", "near a limit");
        assertThat(browser.texts(".line .cell")).containsExactly("! 875 ms");
        choose("Show", "failures");
        find("input[aria-label='Filter solutions']").sendKeys("OFF");
        find("[aria-label=View] button:last-child").sendKeys(Keys.ENTER);
        find("[aria-label=Results] th:nth-child(4) button").sendKeys(Keys.ENTER);
        assertThat(browser.texts("[aria-label=Results] .item .tag")).containsExactly("RTE", "WA");
    }

    @Test
    void drawsComparisonsWithTheirSamplesAndTrends() throws IOException {
        browser.open(
                Rendered.as(ReportFormat.HTML, SampleResults.gated(), SampleResults.history(0.25, 0.25, 0.25, 0.5625)));
        assertThat(browser.texts("#comparisons .status .wide"))
                .containsExactly("regression", "missing", "inconclusive", "improvement", "new", "unchanged");
        var band = find("#comparisons .item .band").getRect();
        assertThat(find("#comparisons .interval.bad").getRect().x).isGreaterThan(band.x + band.width);
        assertThat(find("#comparisons .interval.good").getRect().x).isLessThan(band.x);

        choose("Status", "new");
        click(".group a[href^='#comparison:']");
        assertThat(browser.texts("#comparisons .detail title"))
                .hasSize(9)
                .contains("main: 490 ms", "round 2: 1.13× slower");
        assertThat(browser.texts("#trends .status")).containsExactly("▲2.3× slower from c3");
    }

    @Test
    void showsGroupsStrengthAndTheWorkingOfTheLimit() throws IOException {
        open(SampleResults.validated());
        assertThat(browser.texts(".group h2")).containsExactly("Errors 1");
        assertThat(browser.texts("#groups .item")).contains("TLEtle.c40 / 10040 / 40AC0 / 60TLE");
        assertThat(browser.texts("#strength .item")).containsExactly("wa.c✕no case", "tle.c!1 caselarge/1");
        assertThat(browser.texts("#limits > p").get(0))
                .contains("at least 2 times that", "tle.c, was stopped after 1.5 s");
    }

    @Test
    void showsTheSameRerunCommandsAsTheOtherFormats() throws IOException {
        List<String> names = RerunCommandTest.CASES;
        open(SampleResults.run("grade")
                .set(
                        "results",
                        names.stream()
                                .map(name -> SampleRows.result("a.c", name, Verdict.WA, 0.1))
                                .toList())
                .set(
                        "solutions",
                        List.of(SampleRows.solution("a.c", Verdict.WA, 0, names.size(), "rerun", "assay grade .")))
                .build());
        for (String name : names) {
            assertThat(browser.texts(".inspector .command")).containsExactly("assay grade . " + Rerun.caseFlag(name));
            find(".matrix").sendKeys("n");
        }
    }

    @Test
    void theScriptFormatsNumbersAsJavaDoes() throws IOException {
        String script = IOUtils.resourceToString("/dev/assay/grader/report/html/format.js", UTF_8);
        List<String> units = List.of("s", "B", "ns/op", "us/op", "ops/s");
        SplittableRandom random = new SplittableRandom(1);
        List<Double> values = new ArrayList<>(List.of(0.0, 0.99996, 1.0, 2.0, 999.7, 1024.0, 3145728.0));
        random.doubles(200, -5, 11).forEach(exponent -> values.add(Math.pow(10, exponent)));
        List<List<String>> expected = new ArrayList<>();
        for (double value : values) {
            List<String> texts = new ArrayList<>(
                    List.of(Numbers.time(value), Numbers.size(Math.round(value)), ChangeWords.TIME.of(value)));
            units.forEach(unit -> texts.add(Numbers.value(value, unit)));
            expected.add(texts);
        }
        browser.open("<!DOCTYPE html><title>Numbers</title>");

        Object actual = browser.driver.executeScript(
                script
                        + "return arguments[0].map(value => [duration(value), byteSize(Math.round(value)), change(value, 's'),"
                        + " ...arguments[1].map(unit => quantity(value, unit))]);",
                values,
                units);

        assertThat(actual).asInstanceOf(InstanceOfAssertFactories.LIST).containsExactlyElementsOf(expected);
    }

    @Test
    void hostileTextStaysText() throws IOException {
        String text = SampleResults.HOSTILE + "<!--<script>";
        browser.open(Rendered.as(ReportFormat.HTML, SampleResults.named(text), List.of(SampleResults.named(text))));
        assertThat(browser.texts("img")).isEmpty();
        assertThat(browser.texts("script")).hasSize(2);
        for (String place : List.of(
                ".group b",
                ".inspector h3",
                "#findings td.place",
                "#comparisons td.name",
                "#trends b",
                "#measurements td.name")) {
            assertThat(browser.texts(place).get(0)).as(place).contains(Text.visible(text));
        }
    }

    @Test
    void fitsAPhoneAndFollowsTheColourScheme() throws IOException {
        browser.resize(380, 720);
        browser.prefer(Theme.DARK);
        for (Results results :
                List.of(SampleResults.validated(), SampleResults.gated(), SampleResults.named("long".repeat(60)))) {
            open(results);
            assertThat((Long) browser.driver.executeScript("return document.documentElement.scrollWidth"))
                    .isLessThanOrEqualTo(380);
        }
        assertThat(browser.style("html", "background-color")).isEqualTo("rgb(14, 17, 22)");
        find(".theme").click();
        assertThat(browser.style("html", "background-color")).isEqualTo("rgb(245, 246, 248)");
    }

    @Test
    void showsTheLeastThatAFileMayHold() throws IOException {
        open(ResultsFile.read(SampleResults.fixture("version-1-minimal.json")));
        assertThat(inspected()).contains("greedy.cpp on sample-1");
        open(SampleResults.run("grade")
                .set("solutions", List.of(SampleRows.solution("a", Verdict.SKIPPED, 0, 1, "message", "no compiler")))
                .build());
        assertThat(browser.texts(".inspector pre")).containsExactly("no compiler");
    }

    @Test
    @Tag("extended")
    void aHundredThousandResultsStayUnder15MegabytesAndInReach() throws IOException {
        String page = Rendered.as(ReportFormat.HTML, SampleResults.course(200, 500, 0.7));
        assertThat(page.getBytes(UTF_8).length).isLessThan(15_000_000);
        browser.open(page);
        assertThat(browser.texts(".cell").size()).isBetween(500, 5000);
        assertThat(browser.texts("#results p")).anyMatch(text -> text.contains("are left out"));

        browser.driver.executeScript("location.hash = '#result:sort:student-199.c:secret/499'");
        browser.settle();
        assertThat(inspected()).contains("student-199.c on secret/499");
        assertThat(find("#cell-199-499").isDisplayed()).isTrue();
        find(".matrix").sendKeys(Keys.HOME, "n");
        assertThat(browser.texts(".inspector h4")).contains("Expected", "Got");
    }
}
