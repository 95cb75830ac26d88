package dev.assay.grader.timing.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Metric;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.DecisionRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountedChangeTest {
    private static final DecisionRule RULE =
            new DecisionRule(Metric.defaultThresholdOf("instructions"), Metric.INSTRUCTIONS.noiseFloor());

    private static CountedChange change(String olds, String news) {
        return CountedChange.of(counts(olds), counts(news));
    }

    private static List<Double> counts(String text) {
        return Arrays.stream(text.split(" ")).map(Double::valueOf).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "1000e6 1000e6, 1005e6, REGRESSION",
        "1000e6 1000e6, 995e6, IMPROVEMENT",
        "1000e6, 1000.1e6, UNCHANGED",
        // A longer path costs a tiny program more than the threshold.
        "130000, 131000, UNCHANGED",
        // The baseline does not repeat its own count.
        "1000e6 1002e6, 1005e6, INCONCLUSIVE",
        "43927198 43929937, 43836489, INCONCLUSIVE",
        "1000e6 1002e6 1001e6 999e6 1000e6, 1020e6 1021e6 1023e6 1019e6 1020e6, REGRESSION",
        "1000e6 1020e6 1010e6 990e6 1000e6, 1020e6 1001e6 1023e6 999e6 1005e6, INCONCLUSIVE"
    })
    void aChangeCountsOnlyAsFarAsTheCountsRepeat(String olds, String news, Status status) {
        assertThat(change(olds, news).under(RULE, 1).status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"1, 0.005", "1, 0.05", "2, 0.005", "2, 0.05"})
    void equalCodeWhoseCountVariesRarelySeemsChanged(int pairs, double spread) {
        Random random = new Random(1);
        Supplier<Double> count = () -> 1e9 * (1 + spread * random.nextGaussian());

        Stream<Status> statuses = Stream.generate(() -> CountedChange.of(
                                Stream.generate(count).limit(2).toList(),
                                Stream.generate(count).limit(pairs).toList())
                        .under(RULE, 1)
                        .status())
                .limit(4000);

        assertThat(statuses.filter(status -> status == Status.REGRESSION || status == Status.IMPROVEMENT)
                        .count())
                .isLessThanOrEqualTo(20);
    }

    @Test
    void aTotalAddsItsCasesAndTheirMargins() {
        CountedChange total = change("100 101", "110 110").plus(change("50", "40"));

        assertThat(List.of(total.old(), total.difference(), total.margin().applyAsDouble(0.005)))
                .containsExactly(150.5, -0.5, 20.0);
        assertThat(List.of(total.olds(), total.news())).containsOnly(List.of(150.0));
    }

    @Test
    void onlyCountsThatAllButAgreeNeedNoSecondCount() {
        assertThat(change("1000e6", "1000.001e6").isNone()).isTrue();
        assertThat(change("1000e6", "1000.5e6").isNone()).isFalse();
        assertThat(change("1000e6 990e6", "1000.5e6").under(RULE, 1).status()).isEqualTo(Status.INCONCLUSIVE);
    }

    @Test
    void countsThatVaryCanShowALikelyRegression() {
        Change change = change("1000e6 1002e6", "1200e6").under(RULE, 1);

        assertThat(change.status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(change.likelyRegression()).isTrue();
    }

    @Test
    void valgrindsFilesAreAddedUpAndNoLinkIsFollowed(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve(".assay-count.7"), "cmd: /bin/a b\nevents: Ir\n0 5\nsummary: 5\n");
        Path other = Files.writeString(directory.resolve("output"), "summary: 1000\n");
        Files.createSymbolicLink(directory.resolve(".assay-count.8"), other);

        assertThat(ValgrindCounts.read(directory).wentBeyond("/bin/a")).isFalse();
        assertThat(ValgrindCounts.read(directory).wentBeyond("/bin/sh")).isTrue();

        Files.writeString(directory.resolve(".assay-count.7.1"), "cmd:  /bin/a b\nsummary: 30\ntotals: 30\n");

        assertThat(ValgrindCounts.read(directory).instructions()).isEqualTo(35);
        assertThat(ValgrindCounts.read(directory).wentBeyond("/bin/a")).isTrue();
    }
}
