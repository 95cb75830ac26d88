package dev.assay.grader.report.view;

import static dev.assay.grader.model.SampleCommits.commit;
import static dev.assay.grader.model.SampleCommits.history;
import static dev.assay.grader.model.SampleCommits.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairedTrendsTest {
    private static List<Trend> trends(CommitResult... commits) {
        return ReportModel.of(history(commits), List.of()).trends();
    }

    private static List<String> steps(Trend trend) {
        return trend.shifts().stream()
                .map(step -> trend.change(step) + " " + trend.placeOf(step))
                .toList();
    }

    /** The machine gets 70% slower at the fifth commit, and the code 10% at the twelfth. */
    private static double machine(int commit) {
        return commit < 5 ? 1 : 1.7;
    }

    private static double code(int commit) {
        return commit < 12 ? 1 : 1.1;
    }

    @Test
    void aChangeOfTheMachinesSpeedIsNoStepAndHidesNone() {
        Trend trend = trends(IntStream.rangeClosed(1, 20)
                        .mapToObj(i -> commit("c" + i, "c0", row("a", machine(i), machine(i) * code(i))))
                        .toArray(CommitResult[]::new))
                .get(0);
        assertThat(steps(trend)).containsExactly("1.10× slower at c12 Subject of c12");
        assertThat(trend.levelsOf(trend.lost())).isEqualTo("1.7 s → 1.87 s");
        assertThat(trend.points()).hasSize(21);
    }

    @Test
    void gatesAgainstOneBaseArePairedToo() {
        List<Results> runs = IntStream.range(0, 20)
                .mapToObj(i -> SampleResults.run("gate")
                        .set(
                                "environment",
                                Environment.UNKNOWN.withCommit("c" + i).withMethod("base commit", "b"))
                        .set("comparisons", List.of(row("a", machine(i), machine(i) * code(i))))
                        .build())
                .toList();
        assertThat(steps(Trends.of(runs.subList(0, 19), runs.get(19)).get(0))).containsExactly("1.10× slower at c12");
    }

    @Test
    void benchmarksComeAndGoAndANewBaseIsChainedToTheOld() {
        List<Trend> trends = trends(
                commit("c1", "c0", row("a", 1.0, 1.5), row("gone", 1.0, 2.0)),
                commit("c2", "c0", row("a", 1.0, 1.5), row("gone", 1.0, null), row("added", null, 3.0)),
                commit("c3", "c2", row("a", 3.0, 3.0), row("added", 3.0, 3.0)),
                commit("c4", "c2", row("a", 1.5, 1.5), row("added", 3.0, 1.5)));
        assertThat(trends).extracting(Trend::name).containsExactly("a", "added", "gone");
        assertThat(trends).extracting(Trend::now).containsExactly("1.50 s", "1.50 s", "removed at c2");
        assertThat(steps(trends.get(0))).containsExactly("1.50× slower at c1 Subject of c1");
        assertThat(steps(trends.get(1))).containsExactly("2.0× faster at c4 Subject of c4");
        assertThat(trends).filteredOn(Trend::hasWorsened).hasSize(1);
    }

    @Test
    void theErrorOfANewBaseIsNoStep() {
        assertThat(trends(
                                commit("c1", "c0", row("a", 1.0, 1.0)),
                                commit("c2", "c0", row("a", "s", 1.0, 1.1, 0.2)),
                                commit("c3", "c2", row("a", 1.0, 1.0)),
                                commit("c4", "c2", row("a", 1.0, 1.0)))
                        .get(0)
                        .shifts())
                .isEmpty();
    }

    @Test
    void noStepIsGoodNewsOnlyIfOneCouldHaveShown() {
        ReportModel precise = ReportModel.of(history(commit("c1", "c0", row("a", 1.0, 1.0))), List.of());
        ReportModel rough = ReportModel.of(history(commit("c1", "c0", row("a", "s", 1.0, 1.1, 0.4))), List.of());
        assertThat(Headline.tone(precise)).isEqualTo(Tone.GOOD);
        assertThat(Headline.tone(rough)).isEqualTo(Tone.DOUBTFUL);
        assertThat(Headline.of(rough)).isEqualTo("No step in 1 commit (1 with a wide interval)");
    }

    @Test
    void basesThatWereNeverComparedHideNoLargeStepAndAreNoGoodNews() {
        Trend trend = trends(commit("c1", "c0", row("a", 1.0, 1.0)), commit("c6", "c5", row("a", 2.0, 2.0)))
                .get(0);
        assertThat(trend.points()).extracting(Trend.Point::label).containsExactly("c0", "c1", "c5", "c6");
        assertThat(steps(trend))
                .singleElement()
                .asString()
                .startsWith("2.0× slower at c5")
                .contains("not paired");

        ReportModel near = ReportModel.of(
                history(commit("c1", "c0", row("a", 1.0, 1.0)), commit("c6", "c5", row("a", 1.1, 1.1))), List.of());
        assertThat(Headline.of(near)).isEqualTo("No step in 2 commits, 1 trend with a gap that was not paired");
        assertThat(Headline.tone(near)).isEqualTo(Tone.DOUBTFUL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10 10 10 20 40 80               | 3 steps in 5 commits, 1 worsened trend (8.0× slower since its start)          | 8.0× slower
            100 90 80 70 60 50 100          | 6 steps in 6 commits, 1 worsened trend (back at its start)              | 2.0× slower
            100 200 170                     | 2 steps in 2 commits, 1 worsened trend (1.70× slower since its start)         | 1.70× slower
            10 20 10 20 10 20 10 20         | 7 steps in 7 commits, 1 worsened trend (2.0× slower since its start)          | 2.0× slower
            100 103 106.09 109.273 112.551  | 1 drift in 4 commits, 1 worsened trend (1.13× slower since its start)         | 1.13× slower
            100 100 104 104 108 108 200 200 | 1 step and 1 drift in 7 commits, 1 worsened trend (2.0× slower since its start) | 2.0× slower
            100 200 100                     | 2 steps in 2 commits                                                    |
            100 100 50                      | 1 step in 2 commits, 1 improved trend (2.0× faster since its start)          |
            100 101 102 101                 | No step in 3 commits                                                    |
            """)
    void theOpeningSaysWhereABenchmarkStands(String values, String headline, @Nullable String lost) {
        double[] each =
                Stream.of(values.split(" ")).mapToDouble(Double::parseDouble).toArray();
        Highlights opening = Highlights.of(ReportModel.of(
                history(IntStream.range(1, each.length)
                        .mapToObj(i -> commit("c" + i, "c0", row("a", "s", each[0], each[i], 0)))
                        .toArray(CommitResult[]::new)),
                List.of()));

        assertThat(opening.headline()).isEqualTo(headline);
        assertThat(opening.tone()).isEqualTo(lost == null ? Tone.GOOD : Tone.DOUBTFUL);
        assertThat(opening.groups())
                .flatExtracting(Highlights.Group::items)
                .extracting(Highlights.Item::tag)
                .isEqualTo(Stream.ofNullable(lost).toList());
    }

    @Test
    void aStepAfterCommitsWithoutValuesMayBeTheirs() {
        Trend trend = trends(
                        commit("c1", "c0", row("a", 1.0, 1.0)),
                        commit("c2", "c0"),
                        commit("c3", "c0", row("a", 1.0, 1.2)),
                        commit("c4", "c0"))
                .get(0);
        assertThat(steps(trend)).containsExactly("1.20× slower at c3 Subject of c3 (or another of the 2 in c1..c3)");
        assertThat(trend.removedAt()).isNull();
    }

    @Test
    void aWallTimeThatFewCommitsHaveIsShownOnlyForItsStep() {
        for (double seconds : List.of(1.0, 2.0)) {
            Comparison cpu = row("a", 1.0, 1.0);
            Comparison wall = RecordBuilder.from(row("a", 1.0, seconds))
                    .set("metric", "wall")
                    .build();
            List<Trend> trends =
                    trends(commit("c1", "c0", cpu, wall), commit("c2", "c0", cpu), commit("c3", "c0", cpu));
            assertThat(trends)
                    .noneMatch(Trend::hasWorsened)
                    .extracting(Trend::now)
                    .isEqualTo(seconds == 1 ? List.of("1.00 s") : List.of("not measured after c1", "1.00 s"));
        }
    }

    @Test
    void aLowerRateIsWorseAndAValueMayBeZero() {
        List<Trend> trends =
                trends(commit("c1", "c0", row("rate", "ops/s", 8.0, 4.0, 0.01), row("bytes", "B/op", 0.0, 24.0, 0)));
        assertThat(steps(trends.get(0))).containsExactly("2.0× slower at c1 Subject of c1");
        assertThat(steps(trends.get(1))).containsExactly("from 0 at c1 Subject of c1");
        assertThat(trends.get(1).levelsOf(trends.get(1).lost())).isEqualTo("0 B/op → 24 B/op");
    }
}
