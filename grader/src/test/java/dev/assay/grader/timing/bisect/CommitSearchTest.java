package dev.assay.grader.timing.bisect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.grader.model.Bisection.Outcome;
import dev.assay.grader.model.Bisection.Result;
import dev.assay.grader.model.Bisection.Step;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.PairedSeries;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Resumption;
import dev.assay.grader.timing.git.Commit;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CommitSearchTest {
    private static final List<String> LINE =
            IntStream.rangeClosed(0, 30).mapToObj(i -> "c" + i).toList();

    /** Commits whose costs are known, and a machine with a given noise. */
    private static final class Simulated implements CommitTimer {
        final Map<String, Map<String, Double>> costs = new TreeMap<>();
        final Map<String, List<String>> merges = new HashMap<>();
        final Map<String, String> subjects = new HashMap<>();
        final Set<String> broken = new HashSet<>();
        final Set<String> timed = new HashSet<>();
        final Random random;
        final double noise;
        Unit unit = Unit.SECONDS;
        int batchesLeft = Integer.MAX_VALUE;

        Simulated(long seed, double noise) {
            this.random = new Random(seed);
            this.noise = noise;
        }

        Simulated step(String benchmark, int at, double factor) {
            for (int i = 0; i < LINE.size(); i++) {
                costs.computeIfAbsent(benchmark, name -> new HashMap<>())
                        .merge(LINE.get(i), i >= at ? factor : 1, (a, b) -> a * b);
            }
            return this;
        }

        Comparison compare(String benchmark, String old, String now, int pairs, List<Comparison> earlier) {
            PairedSeries series = new PairedSeries(
                    new ComparisonId(benchmark, null, null, Map.of(), old, now),
                    Metric.CPU,
                    unit,
                    new DecisionRule(0.05, 0),
                    PairingMode.DUET);
            Resumption.resume(series, earlier);
            for (int i = 0; i < pairs; i++) {
                double cost = costs.get(benchmark).get(now) * Math.exp(noise * random.nextGaussian());
                series.add(unit.scaleCost(1, costs.get(benchmark).get(old)), unit.scaleCost(1, cost));
            }
            return series.conclude(1, null);
        }

        CommitSearch.Answer search(Budget budget) throws IOException {
            List<Comparison> ends = new ArrayList<>();
            costs.keySet().forEach(benchmark -> ends.add(compare(benchmark, "c0", "c30", 25, List.of())));
            return new CommitSearch(this, LINE, ends, budget).run();
        }

        CommitSearch.Answer search() throws IOException {
            return search(new Budget(null, null));
        }

        @Override
        public List<Comparison> time(String old, String now, Set<Series> series, Budget budget)
                throws IOException, Untimeable {
            if (batchesLeft-- <= 0) {
                throw new InterruptedIOException();
            }
            timed.add(now);
            if (broken.contains(now)) {
                throw new Untimeable("it does not build");
            }
            return series.stream()
                    .map(one -> compare(one.name(), old, now, budget.runs(), budget.earlier()))
                    .toList();
        }

        @Override
        public List<List<String>> mergedBranches(String commit, String parent) {
            return merges.containsKey(commit) ? List.of(merges.get(commit)) : List.of();
        }

        @Override
        public boolean reverts(String later, String commit) {
            return commit(later).reverts(commit(commit));
        }

        private Commit commit(String id) {
            return new Commit(id, List.of(), "", subjects.getOrDefault(id, "Change " + id + " only"));
        }

        @Override
        public boolean isInRange(String commit) {
            return true;
        }

        @Override
        public String name(String commit) {
            return commit;
        }
    }

    @Test
    void namesAStepWhereverItIsAndTimesFewCommits() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            int at = 1 + seed % 30;
            Simulated project = new Simulated(seed, 0.03).step("a", at, 1.08);
            project.unit = seed % 2 == 0 ? Unit.SECONDS : new Unit("ops/s");

            CommitSearch.Answer answer = project.search();

            assertThat(answer.outcome()).as("seed %d", seed).isEqualTo(Outcome.FOUND);
            assertThat(answer.commits()).as("seed %d", seed).containsExactly("c" + at);
            assertThat(answer.parent()).isEqualTo("c" + (at - 1));
            assertThat(answer.comparisons())
                    .extracting(Comparison::status)
                    .containsExactly(Comparison.Status.REGRESSION);
            assertThat(project.timed).hasSizeLessThanOrEqualTo(10);
        }
    }

    @Test
    void twoStepsAreBothCandidates() throws IOException {
        for (int seed = 0; seed < 30; seed++) {
            int first = 1 + seed % 14;
            int second = first + 1 + seed % 15;
            double size = seed % 2 == 0 ? 1.08 : 1.2;

            CommitSearch.Answer answer = new Simulated(seed, 0.02)
                    .step("a", first, 1.08)
                    .step("a", second, size)
                    .search();

            assertThat(answer.outcome()).as("seed %d", seed).isEqualTo(Outcome.SEVERAL_STEPS);
            assertThat(answer.commits()).as("seed %d", seed).containsExactlyInAnyOrder("c" + first, "c" + second);
        }
    }

    @Test
    void stepsBelowTheThresholdAreCandidatesIfTogetherTheyPassIt() throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            Simulated project = new Simulated(seed, 0.01);
            List.of(2 + seed, 14, 29 - seed).forEach(at -> project.step("a", at, 1.03));

            assertThat(project.search().commits())
                    .as("seed %d", seed)
                    .contains("c" + (2 + seed), "c14", "c" + (29 - seed));
        }
    }

    @Test
    void aLargerSlowdownThatWasRevertedIsNotTheCause() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            int[] at = new Random(seed).ints(1, 31).distinct().limit(3).sorted().toArray();

            CommitSearch.Answer answer = new Simulated(seed, 0.02)
                    .step("a", at[0], 10)
                    .step("a", at[1], 0.1)
                    .step("a", at[2], 1.2)
                    .search();

            assertThat(answer.outcome()).as("seed %d", seed).isEqualTo(Outcome.FOUND);
            assertThat(answer.commits()).as("seed %d", seed).containsExactly("c" + at[2]);
        }
    }

    @Test
    void aSlowdownThatWasRevertedAndCameBackIsBlamedOnItsReturn() throws IOException {
        CommitSearch.Answer answer = new Simulated(1, 0.01)
                .step("a", 7, 1.2)
                .step("a", 9, 1 / 1.2)
                .step("a", 12, 1.2)
                .search();

        assertThat(answer.commits()).containsExactly("c12");
        assertThat(answer.notes()).singleElement().asString().startsWith("c7 was slow too, but c9");
    }

    @Test
    void aRevertIsFoundByItsSubjectWhereverItIs() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            int[] at = new Random(seed).ints(1, 31).distinct().limit(3).sorted().toArray();
            Simulated project = new Simulated(seed, 0.01)
                    .step("a", at[0], 1.2)
                    .step("a", at[1], 1 / 1.2)
                    .step("a", at[2], 1.2);
            project.subjects.put("c" + at[1], "Revert \"Change c" + at[0] + " only\"");

            assertThat(project.search().commits()).as("seed %d", seed).containsExactly("c" + at[2]);
        }
    }

    @Test
    void aStepIsNamedWhileMuchOfItIsLeft() throws IOException {
        CommitSearch.Answer part =
                new Simulated(1, 0.01).step("a", 5, 2).step("a", 20, 0.85).search();
        CommitSearch.Answer hidden = new Simulated(1, 0.01)
                .step("a", 5, 10)
                .step("a", 7, 1.2)
                .step("a", 9, 0.1)
                .search();

        assertThat(part.commits()).containsExactly("c5");
        assertThat(part.notes()).singleElement().asString().startsWith("By c20, a part");
        assertThat(hidden.outcome()).isEqualTo(Outcome.NOT_PINNED);
        assertThat(hidden.commits()).containsExactlyElementsOf(LINE.subList(5, 10));
    }

    @Test
    void aSlowDriftNamesNoCommit() throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            Simulated project = new Simulated(seed, 0.01);
            IntStream.rangeClosed(11, 20).forEach(at -> project.step("a", at, 1.02));

            CommitSearch.Answer answer = project.search();

            assertThat(answer.outcome()).as("seed %d", seed).isIn(Outcome.NOT_PINNED, Outcome.SEVERAL_STEPS);
            assertThat(answer.commits()).as("seed %d", seed).containsAll(LINE.subList(12, 20));
        }
    }

    @Test
    void heavyNoiseNeverNamesAWrongCommit() throws IOException {
        for (int seed = 0; seed < 30; seed++) {
            CommitSearch.Answer answer =
                    new Simulated(seed, 0.08).step("a", 17, 1.1).search(new Budget(null, 6));

            if (!answer.commits().isEmpty()) {
                assertThat(answer.commits()).as("seed %d", seed).contains("c17");
            }
        }
    }

    @Test
    void brokenCommitsArePassedOverAndThoseBesideTheStepAreCandidates() throws IOException {
        Simulated apart = new Simulated(1, 0.01).step("a", 20, 1.1);
        apart.broken.addAll(LINE.subList(10, 18));
        Simulated beside = new Simulated(1, 0.01).step("a", 16, 1.1);
        beside.broken.addAll(List.of("c15", "c16"));

        CommitSearch.Answer answer = apart.search();

        assertThat(answer.commits()).containsExactly("c20");
        assertThat(answer.steps())
                .filteredOn(step -> step.result() == Result.SKIPPED)
                .extracting(Step::note)
                .isNotEmpty()
                .containsOnly("it does not build");
        answer = beside.search();
        assertThat(answer.outcome()).isEqualTo(Outcome.NOT_PINNED);
        assertThat(answer.commits()).containsExactly("c15", "c16", "c17");
    }

    @Test
    void eachBenchmarkGetsItsOwnCommitUnlessOneExplainsBoth() throws IOException {
        assertThat(new Simulated(1, 0.01)
                        .step("a", 5, 1.3)
                        .step("b", 22, 1.1)
                        .search()
                        .commits())
                .containsExactly("c5", "c22");

        CommitSearch.Answer same = new Simulated(1, 0.01)
                .step("a", 5, 1.3)
                .step("b", 5, 1.1)
                .step("c", 9, 1.0)
                .search();

        assertThat(same.commits()).containsExactly("c5");
        assertThat(same.comparisons()).extracting(Comparison::name).containsExactly("a", "b");
    }

    @Test
    void anotherBenchmarksDriftIsOnlyANote() throws IOException {
        Simulated project = new Simulated(1, 0.002).step("a", 5, 1.3);
        IntStream.rangeClosed(1, 30).forEach(at -> project.step("b", at, 1.003));

        CommitSearch.Answer answer = project.search();

        assertThat(answer.commits()).containsExactly("c5");
        assertThat(answer.notes()).singleElement().asString().startsWith("\"b\" is also slower");
    }

    @Test
    void aMergeIsBlamedOnlyIfItsBranchIsNotSlower() throws IOException {
        for (double cost : List.of(1.0, 1.1)) {
            Simulated project = new Simulated(1, 0.01).step("a", 12, 1.1);
            project.merges.put("c12", List.of("c3", "b1", "b2", "b3"));
            project.costs.get("a").putAll(Map.of("b1", 1.0, "b2", cost, "b3", cost));

            CommitSearch.Answer answer = project.search();

            assertThat(answer.commits()).containsExactly(cost > 1 ? "b2" : "c12");
            assertThat(answer.notes()).singleElement().asString().contains("c12", "merge");
        }
    }

    @Test
    void aCostThatRisesFromZeroHasAFiniteChange() {
        PairedSeries bytes = new PairedSeries(
                new ComparisonId("a", null, null, Map.of(), "c0", "c1"),
                Metric.MEMORY,
                new Unit("B"),
                new DecisionRule(0.05, 8),
                PairingMode.DUET);
        IntStream.range(0, 6).forEach(pair -> bytes.add(0, 80));

        LogRatio change = LogRatio.of(bytes.conclude(1, null));

        assertThat(change.centre()).isCloseTo(Math.log(10), within(1e-9));
        assertThat(change.low()).isPositive();
    }

    @Test
    void aBadCommitThatIsNotSlowerStartsNoSearch() throws IOException {
        Simulated project = new Simulated(1, 0.01).step("a", 12, 1.02).step("b", 3, 0.8);

        assertThat(project.search().outcome()).isEqualTo(Outcome.NOT_SLOWER);
        assertThat(project.timed).isEmpty();
        assertThat(new Simulated(1, 0.5).step("a", 12, 1.0).search().outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    }

    @Test
    void anInterruptionLeavesTheRangeSoFar() throws IOException {
        Simulated project = new Simulated(1, 0.001).step("a", 20, 1.1);
        project.batchesLeft = 2;

        CommitSearch.Answer answer = project.search();

        assertThat(answer.outcome()).isEqualTo(Outcome.INTERRUPTED);
        assertThat(answer.commits()).containsExactlyElementsOf(LINE.subList(16, 23));
        assertThat(answer.notes()).singleElement().asString().contains("--good c15 --bad c22");
    }
}
