package dev.assay.grader.timing.profile;

import dev.assay.grader.model.Cause;
import dev.assay.grader.model.Explanation;
import dev.assay.grader.model.Hotspots;
import dev.assay.grader.stats.Estimate;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the functions whose cost grew between the two sides of some rounds, or for a gain, those whose cost fell.
 *
 * <p>The machine's speed moves more between two profiled runs than most regressions do. So a profile of time gives only
 * each function's share, and the two totals are set to the ratio that the paired measurement found. Instructions and bytes
 * do not depend on the machine's speed, and are compared as they are.
 */
final class ProfileDifference {
    static final int MAX_CAUSES = 10;

    /** A smaller share of the total is not listed. */
    private static final double LEAST_CHANGE = 0.001;

    private static final double ALPHA = 0.01;

    /** A profile that grew by less than this part of the measured change has missed most of it. */
    private static final double LEAST_SEEN = 1.0 / 3;

    private final List<Round> rounds;
    private final Quantity quantity;
    private final @Nullable Double ratio;

    /** 1 to look for growth, and -1 to look for savings. */
    private final int direction;

    private final boolean scaled;
    private final Costs totals;
    private final double base;
    private final Map<String, Costs> functions = new HashMap<>();

    /** By function, and then by the library function that it calls. */
    private final Map<String, Map<String, Costs>> libraryCalls = new HashMap<>();

    private final List<Map.Entry<String, Costs>> ranked;

    /** A cost on each side, in each round. */
    private final class Costs {
        final double[] old = new double[rounds.size()];
        final double[] now = new double[rounds.size()];

        /** Positive in the direction that is looked for. */
        double change(int round) {
            return direction * (now[round] * newWeight(round) - old[round] * oldWeight(round));
        }

        double meanChange() {
            return mean(this::change);
        }
    }

    /** @param ratio the measured new cost over the old one; null if it says nothing about the profiles' totals */
    ProfileDifference(List<Round> rounds, @Nullable Double ratio, int direction) {
        this.direction = direction;
        this.rounds = List.copyOf(rounds);
        this.quantity = rounds.get(0).quantity();
        this.ratio = ratio;
        this.totals = new Costs();
        for (int round = 0; round < rounds.size(); round++) {
            charge(rounds.get(round).old(), round, true);
            charge(rounds.get(round).now(), round, false);
        }
        double oldTotal = mean(round -> totals.old[round]);
        this.base = Math.max(Double.MIN_NORMAL, oldTotal > 0 ? oldTotal : mean(round -> totals.now[round]));
        this.scaled = ratio != null
                && quantity.isTime()
                && IntStream.range(0, rounds.size()).allMatch(round -> totals.old[round] > 0 && totals.now[round] > 0);
        this.ranked = functions.entrySet().stream()
                .filter(entry -> entry.getValue().meanChange() >= LEAST_CHANGE)
                .sorted(Comparator.comparingDouble((Map.Entry<String, Costs> entry) ->
                                -entry.getValue().meanChange())
                        .thenComparing(Map.Entry::getKey))
                .limit(MAX_CAUSES)
                .toList();
    }

    private void charge(Profile profile, int round, boolean old) {
        profile.costs.forEach((stack, cost) -> {
            int owner = Profile.owner(stack);
            String function = stack.get(owner).function();
            List<Costs> charged =
                    new ArrayList<>(List.of(totals, functions.computeIfAbsent(function, key -> new Costs())));
            if (owner + 1 < stack.size()) {
                charged.add(libraryCalls
                        .computeIfAbsent(function, key -> new HashMap<>())
                        .computeIfAbsent(stack.get(owner + 1).function(), key -> new Costs()));
            }
            for (Costs costs : charged) {
                (old ? costs.old : costs.now)[round] += cost;
            }
        });
    }

    /** What turns a cost of the old side into a share of the old total. */
    private double oldWeight(int round) {
        return 1 / (scaled ? totals.old[round] : base);
    }

    private double newWeight(int round) {
        return scaled && ratio != null ? ratio / totals.now[round] : 1 / base;
    }

    private double mean(IntToDoubleFunction ofRound) {
        return StatUtils.mean(
                IntStream.range(0, rounds.size()).mapToDouble(ofRound).toArray());
    }

    private double noise(IntToDoubleFunction ofRound) {
        return Estimate.of(
                        IntStream.range(0, rounds.size()).mapToDouble(ofRound).toArray())
                .margin(ALPHA);
    }

    private boolean isAboveNoise(IntToDoubleFunction ofRound) {
        // The small constant keeps rounding errors from counting.
        return mean(ofRound) > noise(ofRound) + 1e-9;
    }

    /**
     * Whether the first function's growth is more than noise. Scaling alone makes every function grow, also when the
     * profiler cannot see the cause. So the function must also have grown in its share, or in its unscaled cost.
     */
    private boolean isFirstReal() {
        if (ranked.isEmpty()) {
            return false;
        }
        if (quantity == Quantity.INSTRUCTIONS && rounds.size() == 1) {
            return true;
        }
        Costs first = ranked.get(0).getValue();
        return isAboveNoise(first::change)
                && (!scaled
                        || isAboveNoise(i -> direction * (first.now[i] / totals.now[i] - first.old[i] / totals.old[i]))
                        || isAboveNoise(i -> direction * (first.now[i] - first.old[i]) / base));
    }

    /** Whether more rounds are unlikely to put another function first. */
    boolean isSettled() {
        if (quantity == Quantity.INSTRUCTIONS && ranked.isEmpty()) {
            return true;
        }
        if (!isFirstReal() || ranked.size() == 1) {
            return isFirstReal();
        }
        Costs first = ranked.get(0).getValue();
        Costs second = ranked.get(1).getValue();
        IntToDoubleFunction lead = round -> first.change(round) - second.change(round);
        return noise(lead) < Math.max(mean(lead), first.meanChange() / 4);
    }

    String tool() {
        return rounds.get(0).tool();
    }

    /** Largest first. */
    List<Cause> causes() {
        List<Cause> causes = new ArrayList<>();
        for (Map.Entry<String, Costs> entry : ranked) {
            Costs costs = entry.getValue();
            double noise = noise(costs::change);
            String through = libraryCalls.getOrDefault(entry.getKey(), Map.of()).entrySet().stream()
                    .filter(call -> call.getValue().meanChange() > costs.meanChange() / 2)
                    .max(Comparator.comparingDouble(call -> call.getValue().meanChange()))
                    .map(Map.Entry::getKey)
                    .orElse(null);
            causes.add(new Cause(
                    entry.getKey(),
                    CallTree.rounded(direction * costs.meanChange()),
                    CallTree.rounded(mean(round -> costs.old[round] * oldWeight(round))),
                    Double.isFinite(noise) ? CallTree.rounded(noise) : null,
                    through));
        }
        return causes;
    }

    Explanation explanation(String benchmark) {
        return explanation(benchmark, doubts(), " of each side");
    }

    /** For rounds whose old side is empty, so that a function's growth is its share of the new side. */
    Hotspots hotspots(String benchmark) {
        return new Hotspots(
                causes().stream()
                        .map(cause ->
                                new Hotspots.Hotspot(cause.function(), cause.change(), cause.noise(), cause.through()))
                        .toList(),
                explanation(benchmark, functions.isEmpty() ? List.of(noSamples()) : List.of(), ""));
    }

    private String noSamples() {
        return quantity == Quantity.ALLOCATION
                ? "The profiler took no samples: little or nothing is allocated."
                : "The profiler took no samples: the run is too short, or it spends its time waiting.";
    }

    private Explanation explanation(String benchmark, List<String> doubts, String ofWhat) {
        CallTree tree = new CallTree();
        Set<String> notes = new LinkedHashSet<>(doubts);
        for (int i = 0; i < rounds.size(); i++) {
            Round round = rounds.get(i);
            tree.add(round.old(), oldWeight(i) / rounds.size(), true);
            tree.add(round.now(), newWeight(i) / rounds.size(), false);
            notes.addAll(round.old().notes);
            notes.addAll(round.now().notes);
        }
        String method = quantity.label + " by " + tool() + ", " + Text.count(rounds.size(), "profile") + ofWhat;
        return new Explanation(benchmark, method, List.copyOf(notes), tree.frames());
    }

    /** A build's flags are not known here. But where a function other than main has the cost, inlining has not hidden it. */
    private boolean mayHideInlinedCode(Map.Entry<String, Costs> function) {
        return function.getKey().equals("main") && mean(round -> function.getValue().old[round]) > base / 2;
    }

    private List<String> doubts() {
        if (functions.isEmpty()) {
            return List.of(noSamples());
        }
        List<String> doubts = new ArrayList<>();
        if (!isFirstReal()) {
            doubts.add("The difference is within the profile's noise, so no function is shown to be the cause.");
        }
        if (mean(round -> totals.old[round]) == 0) {
            doubts.add("The old side's profile is empty, so the numbers are shares of the new total.");
        }
        double growth = totals.meanChange();
        if (quantity == Quantity.INSTRUCTIONS && ratio != null && growth < LEAST_SEEN * direction * (ratio - 1)) {
            doubts.add(
                    "The number of instructions changed by only " + Units.decimal(100 * direction * growth, 1)
                            + "%. The rest may be cache misses, slow instructions, system calls or waiting, which callgrind does not count.");
        }
        if (quantity == Quantity.INSTRUCTIONS && isFirstReal() && mayHideInlinedCode(ranked.get(0))) {
            doubts.add("Code that the compiler inlined into " + ranked.get(0).getKey()
                    + " counts as part of it. If it calls functions of yours, -fno-inline keeps them apart.");
        }
        return doubts;
    }
}
