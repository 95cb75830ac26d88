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
import org.junit.jupiter.api.Test;

class PairedTrendsTest {
    private static List<Trend> trends(CommitResult... commits) {
        return ReportModel.of(history(commits), List.of()).trends();
    }

    private static List<String> steps(Trend trend) {
        return trend.steps().stream()
                .map(step -> step.change() + " " + trend.placeOf(step))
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
        assertThat(steps(trend)).containsExactly("+10.0% c12 Subject of c12");
        assertThat(trend.levelsOf(trend.latestStep())).isEqualTo("1.7 s → 1.87 s");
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
        assertThat(steps(Trend.of(runs.subList(0, 19), runs.get(19)).get(0))).containsExactly("+10.0% c12");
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
        assertThat(steps(trends.get(0))).containsExactly("+50.0% c1 Subject of c1");
        assertThat(steps(trends.get(1))).containsExactly("-50.0% c4 Subject of c4");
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
                        .steps())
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
    void basesThatWereNeverComparedGiveNoStep() {
        Trend trend = trends(commit("c1", "c0", row("a", 1.0, 1.0)), commit("c6", "c5", row("a", 2.0, 2.0)))
                .get(0);
        assertThat(trend.points()).extracting(Trend.Point::label).containsExactly("c0", "c1", "c5", "c6");
        assertThat(trend.steps()).isEmpty();
    }

    @Test
    void aStepAfterCommitsWithoutValuesMayBeTheirs() {
        Trend trend = trends(
                        commit("c1", "c0", row("a", 1.0, 1.0)),
                        commit("c2", "c0"),
                        commit("c3", "c0", row("a", 1.0, 1.2)),
                        commit("c4", "c0"))
                .get(0);
        assertThat(steps(trend)).containsExactly("+20.0% c3 Subject of c3 (or another of the 2 in c1..c3)");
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
        assertThat(steps(trends.get(0))).containsExactly("2.00× c1 Subject of c1");
        assertThat(steps(trends.get(1))).containsExactly("from 0 c1 Subject of c1");
        assertThat(trends.get(1).levelsOf(trends.get(1).latestStep())).isEqualTo("0 B/op → 24 B/op");
    }
}
