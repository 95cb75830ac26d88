package dev.assay.grader.timing.saved;

import static dev.assay.grader.timing.importers.SampleFiles.jmh;
import static dev.assay.grader.timing.importers.SampleFiles.time;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.stats.Drift;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.timing.importers.JsonValue;
import dev.assay.grader.timing.importers.SampleFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class EarlierRunsTest {
    private Assay assay;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
    }

    private void history(String scores) {
        String[] each = scores.split(" ");
        for (int i = 0; i < each.length; i++) {
            assay.write("history/" + (i + 1) + ".json", jmh(time("b", Double.parseDouble(each[i]))));
        }
        assay.write(
                "history/" + BaselineFile.NAME,
                "{\"format\": \"assay-baseline\", \"formatVersion\": 1, \"accepted\": \"1.json\", \"replaces\": []}");
    }

    private Path accepted() throws IOException {
        JsonValue marker = JsonValue.parse("marker", ByteSource.of(assay.path("history/" + BaselineFile.NAME)));
        return assay.path("history/" + marker.get("accepted").text());
    }

    private Assay.Run against(double score, Object... flags) {
        return assay.saving(
                "compare", assay.path("history"), assay.write("new.json", jmh(time("b", score))), List.of(flags));
    }

    @ParameterizedTest
    @CsvSource({
        "100 150, 150, REGRESSION",
        "100 150 150, 150, REGRESSION",
        "100 101 150 151 149 150 150, 150, REGRESSION",
        "100 102 104 106 108 110 112 114 116 118 120, 122, REGRESSION",
        "100 101 99.5 100.5 100 99 100 100.5, 110, REGRESSION",
        "100 101 99.5 100.5 100 99 100 100.5, 100, UNCHANGED",
        "100 85 72 61 52, 130, REGRESSION",
        "100 130 80 125 90 135 85, 140, INCONCLUSIVE"
    })
    void theHistoryGivesTheSpreadAndNeverMovesTheBaseline(String scores, double now, Status status) {
        history(scores);

        Comparison comparison = against(now).results().comparisons().get(0);

        assertThat(comparison.status()).isEqualTo(status);
        assertThat(comparison.oldValue()).isEqualTo(100);
    }

    @Test
    void onlyAcceptingMovesTheBaseline() throws IOException {
        history("100 150 150");
        assertThat(against(150).code()).isEqualTo(1);
        assertThat(assay.run("compare", assay.path("history"), assay.path("history/3.json"))
                        .code())
                .isEqualTo(1);

        assertThat(against(150, "--accept").code()).isZero();

        assertThat(against(150).code()).isZero();
        Path first = accepted();
        assay.write("history/new.json", jmh(time("b", 300)));
        assertThat(against(300).code()).isEqualTo(1);
        assertThat(against(300, "--accept").code()).isZero();
        assertThat(first).as("the run that was accepted first").hasContent(jmh(time("b", 150)));
        assertThat(against(300).results().comparisons().get(0).oldValue()).isEqualTo(300);
    }

    @ParameterizedTest
    @ValueSource(strings = {"100 80 64 50", "100 60 90 40 75 50"})
    void acceptedChangesAreNotNoiseAndKeepTheirOrder(String scores) {
        List<Double> each = Stream.of(scores.split(" ")).map(Double::valueOf).toList();
        each.forEach(score -> against(score, "--accept"));

        assertThat(against(70).results().comparisons().get(0).status()).isEqualTo(Status.REGRESSION);
        assertThat(EarlierRuns.read(assay.path("history"), assay.path("new.json"))
                        .runs())
                .extracting(run -> run.measurements().get(0).value())
                .isEqualTo(each);
    }

    @Test
    void aNameDoesNotChooseTheBaseline() {
        assay.write("history/9.json", jmh(time("b", 100)));
        assay.write("history/10.json", jmh(time("b", 200)));

        Assay.Run refused = assay.run("compare", assay.path("history"), assay.write("new.json", jmh(time("b", 200))));
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.err()).contains("--accept");

        assay.run("compare", assay.path("history"), assay.path("history/9.json"), "--accept");
        assertThat(against(200).code()).isEqualTo(1);
    }

    @Test
    void acceptingSettlesARemovedBenchmark() {
        assay.write("history/z.json", jmh(time("b", 100), time("removed", 1)));
        assertThat(against(100).code()).isEqualTo(1);

        against(100, "--accept");

        assertThat(against(100).code()).isZero();
    }

    @Test
    void aHistoryStartsWithAccept() throws IOException {
        Files.createDirectory(assay.path("history"));
        assertThat(against(100).err()).contains("--accept");

        assertThat(against(100, "--accept").code()).isZero();

        assertThat(against(200).code()).isEqualTo(1);
        Files.delete(accepted());
        assertThat(against(100).err()).contains("no longer in the folder");
    }

    @Test
    void theStoredFormIsReadByItsVersion() {
        history("100 150");
        String marker =
                "{\"format\": \"assay-baseline\", \"formatVersion\": %s, \"accepted\": \"2.json\", \"replaces\": [\"1.json\"]}";

        assay.write("history/" + BaselineFile.NAME, marker.formatted(1));
        assertThat(against(150).code()).isZero();

        assay.write("history/" + BaselineFile.NAME, marker.formatted(2));
        assertThat(against(150, "--accept").err()).contains("use a newer Assay");
        assertThat(assay.path("history/" + BaselineFile.NAME)).hasContent(marker.formatted(2));
    }

    @Test
    void aFailedRunCannotBeAccepted() {
        Assay.Run run = assay.run(
                "compare",
                assay.path("history"),
                assay.write("new.json", SampleFiles.hyperfine("sort", 1, "1")),
                "--accept");

        assertThat(run.code()).isEqualTo(2);
        assertThat(assay.path("history")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5, 20})
    void intervalsFromAHistoryHoldTheirLevel(int runs) {
        Random random = new Random(runs);
        int misses = 0;
        for (int trial = 0; trial < 2000; trial++) {
            List<Drift.Run> costs = DoubleStream.generate(() -> Math.exp(0.02 * random.nextGaussian()))
                    .limit(runs + 1)
                    .mapToObj(cost -> new Drift.Run(cost, false))
                    .toList();
            double margin = Drift.of(0.05, costs.subList(0, runs)).margin(Drift.given(0), 0.01);
            misses += Math.abs(Math.log(costs.get(runs).cost() / costs.get(0).cost())) > margin ? 1 : 0;
        }
        assertThat(misses).isLessThan(30);
    }
}
