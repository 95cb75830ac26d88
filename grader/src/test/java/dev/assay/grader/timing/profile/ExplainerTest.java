package dev.assay.grader.timing.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.grader.model.Cause;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Explanation;
import dev.assay.grader.model.Hotspots;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.Change;
import dev.assay.grader.support.Progress;
import dev.assay.grader.timing.ComparisonId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExplainerTest {
    private static final String NOISE = "within the profile's noise";

    /** A frame that starts with a minus is a library's. */
    private static Profile profile(Map<String, Double> costs) {
        Profile profile = new Profile();
        costs.forEach((stack, cost) -> profile.add(
                Arrays.stream(stack.split(" "))
                        .map(name -> new Profile.Frame(name.replace("-", ""), name.startsWith("-")))
                        .toList(),
                cost));
        return profile;
    }

    /** Ten functions on a machine whose speed differs by up to 60% between runs. */
    private static Profile noisy(Random random, int doubled) {
        Profile profile = new Profile();
        double speed = 1 + 0.6 * random.nextDouble();
        for (int i = 0; i < 10; i++) {
            double cost = (i == doubled ? 2 : 1) * speed * (1 + 0.1 * random.nextGaussian());
            profile.add(List.of(new Profile.Frame("f" + i, false)), cost);
        }
        return profile;
    }

    private static Comparison row(String name, double ratio, Status status) {
        return new Change(ratio, ratio, ratio, status, false)
                .into(new ComparisonId(name, null, null, Map.of(), "old", "new").row("cpu", Unit.SECONDS, 0.05));
    }

    private static List<Comparison> explain(List<Comparison> rows, Explainer.Profiler profiler) {
        return new Explainer(Progress.NONE, () -> false)
                .explain(
                        rows,
                        row -> Optional.of(
                                new Explainer.Subject(row.name(), Quantity.CPU_TIME, row.ratio(), profiler)));
    }

    private static Comparison explain(double ratio, Explainer.Profiler profiler) {
        return explain(List.of(row("a", ratio, Status.REGRESSION)), profiler).get(0);
    }

    private static Comparison counted(double ratio, Map<String, Double> old, Map<String, Double> now) {
        return explain(ratio, first -> new Round("test", Quantity.INSTRUCTIONS, profile(old), profile(now)));
    }

    @Test
    void findsTheDoubledFunctionWhateverTheMachinesSpeed() {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            int planted = seed % 10;
            Comparison row = explain(
                    1.1, first -> new Round("test", Quantity.CPU_TIME, noisy(random, -1), noisy(random, planted)));

            assertThat(row.causes().get(0).function()).as("seed " + seed).isEqualTo("f" + planted);
            assertThat(row.causes().get(0).change()).isCloseTo(0.1, within(0.04));
            assertThat(row.explanation().notes()).isEmpty();
        }
    }

    @Test
    void doesNotBlameTheLargestFunctionForWhatTheProfilerCannotSee() {
        Map<String, Double> same = Map.of("large", 9.0, "small", 1.0);

        Comparison row = explain(1.5, first -> new Round("test", Quantity.CPU_TIME, profile(same), profile(same)));

        assertThat(row.explanation().notes()).singleElement().asString().contains(NOISE);
    }

    @Test
    void chargesALibraryToItsCallerAndMergesRecursion() {
        Comparison row = counted(
                1.3,
                Map.of("main parse", 50.0, "main print", 50.0),
                Map.of("main parse parse", 55.0, "main parse -malloc -grow", 25.0, "main print", 51.0));

        assertThat(row.causes())
                .containsExactly(new Cause("parse", 0.3, 0.5, 0.0, "malloc"), new Cause("print", 0.01, 0.5, 0.0, null));
        assertThat(row.explanation().frames())
                .containsExactly(
                        new Explanation.Frame("main", 0, 1, 1.31),
                        new Explanation.Frame("parse", 1, 0.5, 0.8),
                        new Explanation.Frame("malloc", 2, 0, 0.25),
                        new Explanation.Frame("grow", 3, 0, 0.25),
                        new Explanation.Frame("print", 1, 0.5, 0.51));
    }

    @Test
    void saysWhenInstructionsDoNotAccountForTheTime() {
        Comparison row = counted(2, Map.of("main", 100.0), Map.of("main", 101.0));

        assertThat(row.explanation().notes().get(0)).contains("changed by only 1%");
        assertThat(row.explanation().notes().get(1)).contains("inlined into main");
    }

    @Test
    void givesSharesOfTheNewTotalWhenTheOldSideAllocatedNothing() {
        Comparison row = explain(
                9, first -> new Round("test", Quantity.ALLOCATION, new Profile(), profile(Map.of("make", 64.0))));

        assertThat(row.causes()).containsExactly(new Cause("make", 1, 0.0, 0.0, null));
        assertThat(row.explanation().notes()).singleElement().asString().contains("shares of the new total");
    }

    @Test
    void comparesProgramsWhoseMainClassesDiffer() {
        Profile old = profile(Map.of("Old.main Old.sort", 5.0, "Old.main Older.read", 5.0));
        Profile now = profile(Map.of("New.main New.sort", 5.0, "New.main Older.read", 6.0));
        old.mainClass = "Old";
        now.mainClass = "New";

        Comparison row = explain(1.1, first -> new Round("test", Quantity.CPU_TIME, old, now));

        assertThat(row.causes()).extracting(Cause::function).containsExactly("Older.read");
    }

    @Test
    void boundsTheFramesAndTheCauses() {
        Profile wide = new Profile();
        for (int i = 0; i < 500; i++) {
            wide.add(List.of(new Profile.Frame("f" + i, false)), 1);
        }

        Comparison row = explain(2, first -> new Round("test", Quantity.INSTRUCTIONS, new Profile(), wide));

        assertThat(row.causes()).hasSize(ProfileDifference.MAX_CAUSES);
        assertThat(row.explanation().frames()).hasSize(CallTree.MAX_FRAMES);
    }

    @Test
    void profilesOnlyTheWorstRegressionsAndChangesNoStatus() {
        List<Comparison> rows = new ArrayList<>(IntStream.rangeClosed(0, Explainer.MAX_PROFILED)
                .mapToObj(i -> row("b" + i, 2 + i, Status.REGRESSION))
                .toList());
        rows.add(row("same", 1, Status.UNCHANGED));
        AtomicInteger rounds = new AtomicInteger();

        List<Comparison> explained = explain(rows, first -> {
            rounds.incrementAndGet();
            return new Round("test", Quantity.INSTRUCTIONS, profile(Map.of("f", 1.0)), profile(Map.of("f", 9.0)));
        });

        assertThat(rounds).hasValue(2 * Explainer.MAX_PROFILED);
        assertThat(explained.get(0).explanation().notes().get(0)).contains("stops after 10 explanations");
        assertThat(explained.get(1).causes()).hasSize(1);
        assertThat(explained.get(rows.size() - 1).explanation()).isNull();
        assertThat(explained.stream().map(Comparison::status))
                .isEqualTo(rows.stream().map(Comparison::status).toList());
    }

    @Test
    void startsNoProfileAfterAnInterruption() {
        Explainer.Subject subject = new Explainer.Subject("a", Quantity.CPU_TIME, 2.0, first -> {
            throw new AssertionError("it ran");
        });

        List<Comparison> rows = new Explainer(Progress.NONE, () -> true)
                .explain(List.of(row("a", 2, Status.REGRESSION)), row -> Optional.of(subject));

        assertThat(rows.get(0).explanation().notes().get(0)).contains("interrupted");
    }

    @Test
    void explainsAGainByTheFunctionThatShrank() {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            Comparison row = explain(
                            List.of(row("a", 1 / 1.1, Status.IMPROVEMENT)),
                            first -> new Round("test", Quantity.CPU_TIME, noisy(random, 3), noisy(random, -1)))
                    .get(0);

            assertThat(row.causes().get(0).function()).isEqualTo("f3");
            assertThat(row.causes().get(0).change()).isCloseTo(-0.09, within(0.04));
            assertThat(row.explanation().notes()).isEmpty();
        }
    }

    @Test
    void givesNoAdviceOnInliningWhereAFunctionIsNamed() {
        Comparison row = counted(2, Map.of("main", 2.0, "main work", 98.0), Map.of("main", 2.0, "main work", 198.0));

        assertThat(row.explanation().notes()).isEmpty();
    }

    @Test
    void listsTheSharesOfOneProgramAndTheAllocationsOfAJvm() {
        List<Hotspots> found = new Explainer(Progress.NONE, () -> false)
                .hotspots(
                        "a",
                        Quantity.CPU_TIME,
                        quantity -> first -> new Round(
                                FlightRecorder.NAME,
                                quantity,
                                new Profile(),
                                profile(
                                        quantity.isTime()
                                                ? Map.of("main", 1.0, "main work -sort", 3.0)
                                                : Map.of("make", 64.0))));

        assertThat(found)
                .extracting(Hotspots::functions)
                .containsExactly(
                        List.of(
                                new Hotspots.Hotspot("work", 0.75, 0.0, "sort"),
                                new Hotspots.Hotspot("main", 0.25, 0.0, null)),
                        List.of(new Hotspots.Hotspot("make", 1, 0.0, null)));
        assertThat(found).allMatch(one -> one.explanation().notes().isEmpty());
    }
}
