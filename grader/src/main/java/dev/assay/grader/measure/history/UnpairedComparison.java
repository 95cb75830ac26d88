package dev.assay.grader.measure.history;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.measure.Costs;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.measure.importers.JmhFile;
import dev.assay.grader.measure.importers.JsonValue;
import dev.assay.grader.measure.importers.Measurements;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.Drift;
import dev.assay.grader.stats.Estimate;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compares a run with earlier ones. Nothing ties their samples together, so the drift between runs is allowed for. */
public final class UnpairedComparison {
    public static final double DEFAULT_NOISE = 0.05;

    /** Memory and allocation do not follow the machine's speed, so they drift by at most this much. */
    private static final Map<String, Double> STEADY = Map.of("memory", 0.02, JmhFile.ALLOCATION, 0.01);

    private static final Map<String, Double> FLOORS = Map.of("B", (double) Units.MIB, "B/op", 1.0, "s", 1e-4);
    private static final double GRADED_FLOOR_SECONDS = 0.02;

    private final History history;
    private final SavedRun now;
    private final Thresholds thresholds;
    private final double noise;
    private final Set<String> contested = new HashSet<>();
    private final Map<String, String> renamed = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    /** A figure, and the run that it is from. */
    private record Sourced(SavedRun run, Measurement figure) {}

    private UnpairedComparison(History history, SavedRun now, Thresholds thresholds, double noise) {
        this.history = history;
        this.now = now;
        this.thresholds = thresholds;
        this.noise = noise;
    }

    /**
     * The comparisons of {@code now} with its baseline, and {@code now}'s own measurements.
     *
     * @param noise the standard deviation of the change between two runs of the same code, as a fraction
     * @throws InputException if there is nothing to compare
     */
    public static Results compare(History history, SavedRun now, Thresholds thresholds, double noise) {
        return new UnpairedComparison(history, now, thresholds, noise).results();
    }

    private Results results() {
        contested.addAll(now.contested());
        history.runs().forEach(run -> contested.addAll(run.contested()));
        pairLoneCommands();
        Map<SavedRun.Key, Sourced> olds = index(history.baselines());
        Map<SavedRun.Key, Sourced> news = index(List.of(now));
        Map<SavedRun.Key, List<Double>> pasts = new HashMap<>();
        for (SavedRun run : history.runs()) {
            index(List.of(run))
                    .forEach((key, past) -> pasts.computeIfAbsent(key, unused -> new ArrayList<>())
                            .add(cost(past.figure())));
        }
        List<SavedRun.Key> keys = keys(olds, news);
        int shared = (int) keys.stream()
                .filter(key -> olds.containsKey(key) && news.containsKey(key))
                .count();
        List<Comparison> comparisons = new ArrayList<>();
        for (SavedRun.Key key : keys) {
            Sourced old = olds.get(key);
            Sourced fresh = news.get(key);
            comparisons.add(
                    old == null || fresh == null
                            ? oneSided(key, old, fresh)
                            : compare(
                                    key, old, fresh, pasts.getOrDefault(key, List.of()), AlphaSpending.RISK / shared));
        }
        findings.addAll(ComparabilityWarnings.about(history, now, noise));
        Environment environment = now.results().environment().withMethod("noise", ComparabilityWarnings.percent(noise));
        return new Results(
                "compare",
                true,
                environment,
                List.of(),
                List.of(),
                List.of(),
                findings,
                comparisons,
                now.measurements());
    }

    /** Two files of one command each, such as {@code ./old} and {@code ./new}, can only be meant for each other. */
    private void pairLoneCommands() {
        Optional<String> old =
                history.isFolder() ? Optional.empty() : history.runs().get(0).loneCommand();
        Optional<String> fresh = now.loneCommand();
        if (old.isPresent() && fresh.isPresent() && !old.equals(fresh)) {
            renamed.put(old.get(), fresh.get());
            findings.add(Finding.note(
                    FindingCode.DIFFERENT_COMMANDS,
                    null,
                    null,
                    "each file holds one command, so " + Text.quote(old.get()) + " is compared with "
                            + Text.quote(fresh.get())));
        }
    }

    /** Each benchmark's figure in the first of the runs that has it. */
    private Map<SavedRun.Key, Sourced> index(List<SavedRun> runs) {
        Map<SavedRun.Key, Sourced> figures = new LinkedHashMap<>();
        for (SavedRun run : runs) {
            for (Measurement figure : run.measurements()) {
                String name = renamed.getOrDefault(figure.name(), figure.name());
                if (!(figure.value() >= 0 && Double.isFinite(cost(figure)))) {
                    throw new InputException(
                            run.name(),
                            Text.quote(name) + " has the impossible figure " + figure.value(),
                            "repeat the run that wrote the file");
                }
                figures.putIfAbsent(
                        new SavedRun.Key(name, contested.contains(name) ? figure.program() : "", figure.metric()),
                        new Sourced(run, figure));
            }
        }
        return figures;
    }

    /** What gets a row. A metric that only one side took does not, and a one-sided benchmark gets one row. */
    private List<SavedRun.Key> keys(Map<SavedRun.Key, Sourced> olds, Map<SavedRun.Key, Sourced> news) {
        Set<SavedRun.Key> all = new LinkedHashSet<>(news.keySet());
        all.addAll(olds.keySet());
        Set<String> listed = new HashSet<>();
        all.stream()
                .filter(key -> olds.containsKey(key) && news.containsKey(key))
                .forEach(key -> listed.add(name(key)));
        Set<String> twoSided = Set.copyOf(listed);
        Set<String> dropped = new TreeSet<>();
        List<SavedRun.Key> keys = new ArrayList<>();
        for (SavedRun.Key key : all) {
            if (thresholds.of(name(key), key.metric()).isEmpty()) {
                continue;
            }
            if ((olds.containsKey(key) && news.containsKey(key)) || listed.add(name(key))) {
                keys.add(key);
            } else if (twoSided.contains(name(key))) {
                dropped.add(key.metric());
            }
        }
        if (keys.isEmpty()) {
            throw new InputException(
                    now.name(),
                    "there is nothing to compare: "
                            + (all.isEmpty() ? "no file holds a timing" : "the settings ignore every benchmark"),
                    all.isEmpty() ? JsonValue.FORMATS : "narrow the entries that have \"ignore\"");
        }
        for (String metric : dropped) {
            findings.add(Finding.warning(
                    FindingCode.METRIC_ABSENT,
                    null,
                    null,
                    "only one side measured " + metric + ", so that is not compared",
                    "make both runs with the same tool and options"));
        }
        return keys;
    }

    private static String name(SavedRun.Key key) {
        return key.program().isEmpty() ? key.name() : key.name() + " [" + key.program() + "]";
    }

    private static double cost(Measurement figure) {
        return Costs.of(figure.value(), figure.unit());
    }

    private Comparison oneSided(SavedRun.Key key, @Nullable Sourced old, @Nullable Sourced fresh) {
        Measurement figure = requireNonNull(old != null ? old : fresh).figure();
        return new Comparison(
                name(key),
                figure.suite(),
                figure.caseName(),
                figure.params(),
                history.baselineName(),
                now.name(),
                key.metric(),
                figure.unit(),
                old == null ? null : figure.value(),
                old == null ? figure.value() : null,
                null,
                null,
                null,
                null,
                null,
                threshold(key),
                old == null ? Comparison.Status.NEW : Comparison.Status.MISSING,
                old == null ? null : "it crashed, failed or was removed",
                old == null ? List.of() : figure.samples(),
                old == null ? figure.samples() : List.of());
    }

    private double threshold(SavedRun.Key key) {
        return thresholds.of(name(key), key.metric()).orElseThrow();
    }

    private Comparison compare(SavedRun.Key key, Sourced before, Sourced after, List<Double> past, double risk) {
        Measurement old = before.figure();
        Measurement fresh = after.figure();
        String unit = fresh.unit();
        boolean coarse = unit.equals("s") && (before.run().isGraded() || now.isGraded());
        DecisionRule rule =
                new DecisionRule(threshold(key), coarse ? GRADED_FLOOR_SECONDS : FLOORS.getOrDefault(unit, 0.0));
        double usual = STEADY.getOrDefault(key.metric(), Double.MAX_VALUE);
        double unknown = Math.min(usual, Math.max(noise, DEFAULT_NOISE));
        Estimate within = Estimate.sum(List.of(spread(old, unknown), spread(fresh, unknown)));
        Change change = change(
                rule,
                cost(old),
                cost(fresh),
                Drift.of(Math.min(noise, usual), past).margin(within, risk));
        List<String> notes = new ArrayList<>();
        if (change.status() == Comparison.Status.INCONCLUSIVE) {
            notes.add("paired runs (assay bench or assay gate) or a longer history would settle it");
        }
        if (Math.min(old.samples().size(), fresh.samples().size()) < 2) {
            notes.add("a side has a single sample, so its spread is unknown");
        }
        return new Comparison(
                name(key),
                fresh.suite(),
                fresh.caseName(),
                fresh.params(),
                history.baselineName(),
                now.name(),
                key.metric(),
                unit,
                Costs.convert(old.value(), old.unit(), unit),
                fresh.value(),
                change.ratio(),
                change.low(),
                change.high(),
                null,
                null,
                rule.threshold(),
                change.status(),
                notes.isEmpty() ? null : String.join("; ", notes),
                old.samples().stream()
                        .map(sample -> Costs.convert(sample, old.unit(), unit))
                        .toList(),
                fresh.samples());
    }

    private static Change change(DecisionRule rule, double old, double fresh, double margin) {
        // Far below the floor a cost is rounding error, and its logarithm means nothing.
        Change change = Math.min(old, fresh) > rule.floor() / 100
                ? rule.onLogRatio(old, Math.log(fresh / old), margin)
                : rule.onDifference(old, fresh - old, Math.max(old, fresh) * -Math.expm1(-margin));
        return Math.abs(fresh - old) < rule.floor()
                ? new Change(change.ratio(), change.low(), change.high(), Comparison.Status.UNCHANGED, true)
                : change;
    }

    /**
     * The variance of the logarithm of a figure. Two samples say next to nothing of their spread, so the usual one counts
     * as a few more samples. Without that, two forks a side would prove less than one.
     */
    private static Estimate spread(Measurement figure, double usualChange) {
        double usual = usualChange * usualChange / 2;
        int count = figure.samples().size();
        double mean = Measurements.mean(figure.samples());
        if (count < 2 || mean <= 0) {
            return Drift.given(usual);
        }
        double squares = figure.samples().stream()
                .mapToDouble(sample -> Math.pow(sample / mean - 1, 2))
                .sum();
        double borrowed = Math.max(0, 6 - count);
        return new Estimate(0, (squares + borrowed * usual) / (count - 1 + borrowed) / count, count - 1 + borrowed);
    }
}
