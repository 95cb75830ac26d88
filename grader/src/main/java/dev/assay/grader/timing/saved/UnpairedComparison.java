package dev.assay.grader.timing.saved;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.ComparisonBuilder;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.Drift;
import dev.assay.grader.stats.Estimate;
import dev.assay.grader.stats.LikelyRegression;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.CounterRule;
import dev.assay.grader.timing.Incomparable;
import dev.assay.grader.timing.Presence;
import dev.assay.grader.timing.Thresholds;
import dev.assay.grader.timing.importers.Measurements;
import dev.assay.grader.timing.importers.SavedResults;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares a run with earlier ones. Their samples are not paired, so the intervals allow for drift between runs. */
public final class UnpairedComparison {
    public static final double DEFAULT_NOISE = 0.05;

    private final EarlierRuns history;
    private final SavedRun now;
    private final Thresholds thresholds;
    private final double noise;
    private final Set<String> namesWithSeveralPrograms = new HashSet<>();
    private final Map<String, String> renamed = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    /** A measurement, and the run that it is from. */
    private record Sourced(SavedRun run, Measurement measurement) {}

    private UnpairedComparison(EarlierRuns history, SavedRun now, Thresholds thresholds, double noise) {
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
    public static Results compare(EarlierRuns history, SavedRun now, Thresholds thresholds, double noise) {
        return thresholds.withoutSmallChanges(new UnpairedComparison(history, now, thresholds, noise).results());
    }

    private Results results() {
        namesWithSeveralPrograms.addAll(now.namesWithSeveralPrograms());
        history.runs().forEach(run -> namesWithSeveralPrograms.addAll(run.namesWithSeveralPrograms()));
        pairSingleCommands();
        Map<SavedRun.Key, Sourced> olds = index(history.baselines());
        Map<SavedRun.Key, Sourced> news = index(List.of(now));
        Map<SavedRun.Key, List<Drift.Run>> pastCosts = new HashMap<>();
        for (SavedRun run : history.runs()) {
            index(List.of(run))
                    .forEach((key, past) -> pastCosts
                            .computeIfAbsent(key, unused -> new ArrayList<>())
                            .add(new Drift.Run(
                                    past.measurement().cost(),
                                    history.accepted().contains(run.name()))));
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
                            : compare(key, old, fresh, pastCosts.getOrDefault(key, List.of()), shared));
        }
        findings.addAll(ComparabilityWarnings.about(history, now, noise));
        Environment environment = now.results().environment().withMethod("noise", ComparabilityWarnings.percent(noise));
        return ResultsBuilder.builder()
                .command(RunKind.COMPARE.command())
                .complete(true)
                .environment(environment)
                .findings(findings)
                .comparisons(comparisons)
                .measurements(now.measurements())
                .build();
    }

    /** If each of two files holds one command, such as {@code ./old} and {@code ./new}, those two are compared. */
    private void pairSingleCommands() {
        Optional<String> old =
                history.isFolder() ? Optional.empty() : history.runs().get(0).singleCommand();
        Optional<String> fresh = now.singleCommand();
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

    /** Each benchmark's measurement in the first of the runs that has it. */
    private Map<SavedRun.Key, Sourced> index(List<SavedRun> runs) {
        Map<SavedRun.Key, Sourced> measurements = new LinkedHashMap<>();
        for (SavedRun run : runs) {
            Set<String> names =
                    run.measurements().stream().map(Measurement::name).collect(Collectors.toSet());
            for (Measurement measurement : run.measurements()) {
                String name =
                        renamed.getOrDefault(measurement.name(), thresholds.currentName(measurement.name(), names));
                if (!(measurement.value() >= 0 && Double.isFinite(measurement.cost()))) {
                    throw new InputException(
                            run.name(),
                            Text.quote(name) + " has the impossible value " + measurement.value(),
                            "repeat the run that wrote the file");
                }
                measurements.putIfAbsent(
                        new SavedRun.Key(
                                name,
                                namesWithSeveralPrograms.contains(name) ? measurement.program() : "",
                                measurement.metric()),
                        new Sourced(run, measurement));
            }
        }
        return measurements;
    }

    /** The keys that get a row. A metric that only one run has gets none. A benchmark that only one run has gets one. */
    private List<SavedRun.Key> keys(Map<SavedRun.Key, Sourced> olds, Map<SavedRun.Key, Sourced> news) {
        Set<SavedRun.Key> all = new LinkedHashSet<>(news.keySet());
        all.addAll(olds.keySet());
        Set<String> listed = new HashSet<>();
        all.stream()
                .filter(key -> olds.containsKey(key) && news.containsKey(key))
                .forEach(key -> listed.add(name(key)));
        Set<String> twoSided = Set.copyOf(listed);
        Set<String> accountedFor = new HashSet<>(twoSided);
        Map<String, Set<String>> lostByMetric = new TreeMap<>();
        Set<String> dropped = new TreeSet<>();
        List<SavedRun.Key> keys = new ArrayList<>();
        for (SavedRun.Key key : all) {
            if (thresholds.of(name(key), key.metric()).isEmpty()) {
                continue;
            }
            // A time that became a counter is missing, although a new row has its name.
            boolean lost = !news.containsKey(key) && !Metric.COUNTER.is(key.metric()) && accountedFor.add(name(key));
            if ((olds.containsKey(key) && news.containsKey(key)) || listed.add(name(key)) || lost) {
                keys.add(key);
            } else if (twoSided.contains(name(key))) {
                if (news.containsKey(key) || isOftenLeftOut(key, news.keySet())) {
                    dropped.add(key.metric());
                } else {
                    lostByMetric
                            .computeIfAbsent(key.metric(), metric -> new TreeSet<>())
                            .add(Text.quote(name(key)));
                }
            }
        }
        if (keys.isEmpty()) {
            throw all.isEmpty()
                    ? noTimings(now)
                    : new InputException(
                            now.name(),
                            "there is nothing to compare: the settings ignore every benchmark",
                            "narrow the entries that have \"ignore\"");
        }
        lostByMetric.forEach(
                (metric, names) -> findings.add(
                        Finding.error(
                                FindingCode.METRIC_ABSENT,
                                null,
                                null,
                                "the baseline measured " + metric + " of " + Text.some(names, 3)
                                        + ", and the new run did not",
                                "make both runs with the same tool and options, or give that metric \"ignore: true\" in assay-bench.yaml")));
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

    /**
     * Whether the same command can lack this metric in one run and have it in the next. hyperfine 1 shows a command's memory
     * only if it raised the peak, and Assay takes no wall time where it has found that the CPU time covers it.
     */
    private boolean isOftenLeftOut(SavedRun.Key key, Set<SavedRun.Key> measured) {
        if (now.results().command().equals(SavedResults.HYPERFINE)) {
            return Metric.MEMORY.is(key.metric());
        }
        return now.results().kind() != RunKind.OTHER
                && Metric.WALL.is(key.metric())
                && measured.contains(new SavedRun.Key(key.name(), key.program(), Metric.CPU.jsonName()));
    }

    private static String name(SavedRun.Key key) {
        return key.program().isEmpty() ? key.name() : key.name() + " [" + key.program() + "]";
    }

    private ComparisonBuilder row(SavedRun.Key key, Measurement measured) {
        return id(key, measured).row(key.metric(), new Unit(measured.unit()), threshold(key));
    }

    private ComparisonId id(SavedRun.Key key, Measurement measured) {
        return new ComparisonId(
                name(key),
                measured.suite(),
                measured.caseName(),
                measured.params(),
                history.baselineName(),
                now.name());
    }

    private Comparison oneSided(SavedRun.Key key, @Nullable Sourced old, @Nullable Sourced fresh) {
        Measurement measurement = requireNonNull(old != null ? old : fresh).measurement();
        ComparisonBuilder row = row(key, measurement);
        if (old == null) {
            row.newValue(measurement.value()).newSamples(measurement.samples());
        } else {
            row.oldValue(measurement.value()).oldSamples(measurement.samples());
        }
        Presence lost = new Presence(Presence.State.ABSENT, "does not have it: it crashed, failed or was removed");
        return requireNonNull(Incomparable.of(
                        old == null ? Presence.ABSENT : Presence.MEASURED,
                        fresh == null ? lost : Presence.MEASURED,
                        true))
                .into(row);
    }

    private double threshold(SavedRun.Key key) {
        return thresholds.of(name(key), key.metric()).orElseThrow();
    }

    private Comparison compare(SavedRun.Key key, Sourced before, Sourced after, List<Drift.Run> past, int comparisons) {
        Measurement old = before.measurement();
        Measurement fresh = after.measurement();
        Unit unit = new Unit(fresh.unit());
        Unit oldUnit = new Unit(old.unit());
        Incomparable gap = SavedResults.differenceInWork(old, fresh)
                .filter(work -> oldUnit.convertsTo(unit))
                .map(work -> new Incomparable(Comparison.Status.MISSING, "the runs measured it with " + work))
                .orElse(Incomparable.of(oldUnit, unit));
        if (gap != null) {
            return gap.into(row(key, fresh));
        }
        boolean coarse = unit.equals(Unit.SECONDS) && (before.run().isGraded() || now.isGraded());
        CounterRule counter =
                Metric.COUNTER.is(key.metric()) ? new CounterRule(thresholds.direction(name(key)), unit) : null;
        double floor = coarse ? Metric.GRADED_NOISE_FLOOR_SECONDS : floor(key, old, fresh);
        // The rule compares costs, and the cost of a time in any unit is in seconds.
        DecisionRule rule = new DecisionRule(
                counter == null ? threshold(key) : counter.threshold(threshold(key)),
                unit.moreIsBetter() ? 0 : unit.toCost(floor));
        // A counter may be 0, so it has no reciprocal. Where more is better, the sides change places.
        boolean swapped = counter != null && counter.unit().moreIsBetter();
        double maxDrift = Metric.maxDriftOf(key.metric());
        double unknown = Math.min(maxDrift, Math.max(noise, DEFAULT_NOISE));
        Estimate within = Estimate.sum(List.of(spread(old, unknown), spread(fresh, unknown)));
        Drift drift = Drift.of(Math.min(noise, maxDrift), past);
        DoubleFunction<Change> changeAt = alpha -> {
            Change plain = change(
                    rule, (swapped ? fresh : old).cost(), (swapped ? old : fresh).cost(), drift.margin(within, alpha));
            double difference = fresh.cost() - old.cost();
            double unseen = Math.hypot(unseenSpread(before, alpha), unseenSpread(after, alpha));
            return plain.status() != Comparison.Status.UNCHANGED && Math.abs(difference) < unseen
                    ? rule.onDifference(old.cost(), difference, unseen)
                    : plain;
        };
        Change change = LikelyRegression.decide(changeAt, AlphaSpending.ALPHA / comparisons, comparisons);
        List<String> notes = new ArrayList<>();
        if (change.status() == Comparison.Status.INCONCLUSIVE) {
            notes.add("paired runs (assay bench or assay gate) or a longer history would settle it");
        }
        if (Math.min(old.samples().size(), fresh.samples().size()) < 2) {
            notes.add("one of the runs has a single sample, so its spread is unknown");
        }
        Comparison row = change.into(row(key, fresh)
                .threshold(rule.threshold())
                .oldValue(old.valueIn(unit))
                .oldSamples(old.samples().stream()
                        .map(sample -> oldUnit.convert(sample, unit))
                        .toList())
                .newValue(fresh.value())
                .newSamples(fresh.samples())
                .noiseFloor(floor > 0 ? floor : null)
                .note(notes.isEmpty() ? null : String.join("; ", notes)));
        if (counter != null) {
            row = counter.conclude(row, old.value(), fresh.value(), findings::add);
        }
        return withDoubts(row, before, after);
    }

    /** Two long times that happen to agree to the last digit are no proof that nothing changed, so they get no floor. */
    private double floor(SavedRun.Key key, Measurement old, Measurement fresh) {
        Unit unit = new Unit(fresh.unit());
        double floor = fresh.noiseFloorWith(old);
        return unit.isScore() && floor < threshold(key) * old.valueIn(unit) ? 0 : floor;
    }

    private static Comparison withDoubts(Comparison row, Sourced before, Sourced after) {
        if (!ComparabilityWarnings.differences(before.run(), after.run()).isEmpty()) {
            return row.undecided("the runs had different machines or tools");
        }
        return before.measurement().unsteady() || after.measurement().unsteady()
                ? row.undecided("its speed was not steady")
                : row;
    }

    /**
     * The margin, in seconds, of a CPU time that a file gives only as a mean, as hyperfine 1 does. The wall times of the
     * same runs are the only sign of how much it varied. 0 for any other measurement.
     */
    private static double unseenSpread(Sourced sourced, double alpha) {
        Measurement cpu = sourced.measurement();
        if (!Metric.CPU.is(cpu.metric()) || cpu.samples().size() > 1) {
            return 0;
        }
        return sourced.run().results().measurements().stream()
                .filter(one -> Metric.WALL.is(one.metric())
                        && one.name().equals(cpu.name())
                        && one.samples().size() > 1)
                .mapToDouble(wall -> spread(wall, 0).margin(alpha) * Math.min(wall.value(), cpu.value()))
                .findFirst()
                .orElse(0);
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
     * The variance of the logarithm of a value. Two samples say almost nothing about their spread, so the usual spread
     * counts as a few more samples. Otherwise two forks on each side would give a wider interval than one fork.
     */
    private static Estimate spread(Measurement measurement, double usualChange) {
        double usual = usualChange * usualChange / 2;
        int count = measurement.samples().size();
        double mean = Measurements.mean(measurement.samples());
        if (count < 2 || mean <= 0) {
            return Drift.given(usual);
        }
        double squares = measurement.samples().stream()
                .mapToDouble(sample -> Math.pow(sample / mean - 1, 2))
                .sum();
        double borrowed = Math.max(0, 6 - count);
        return new Estimate(0, (squares + borrowed * usual) / (count - 1 + borrowed) / count, count - 1 + borrowed);
    }

    /** Gives the run's own error as the reason, if it has one. */
    private static InputException noTimings(SavedRun run) {
        for (Finding finding : run.results().findings()) {
            if (finding.severity() == Finding.Severity.ERROR && finding.fix() != null) {
                return new InputException(
                        run.name(), "there is nothing to compare: " + finding.message(), finding.fix());
            }
        }
        return new InputException(
                run.name(), "there is nothing to compare: no file holds a timing", SavedResults.formatAdvice());
    }
}
