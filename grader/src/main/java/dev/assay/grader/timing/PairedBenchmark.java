package dev.assay.grader.timing;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.stats.Pairs;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark in a baseline and a candidate. It keeps a {@link PairedSeries} for each figure, with its cross-check, and
 * makes the rows. A subclass says only how the two {@link Sampler}s run, and what their runs put in doubt.
 */
public abstract class PairedBenchmark implements Benchmark {
    /** For a figure that the settings leave out. A total may still need its pairs. */
    private static final DecisionRule IGNORED = new DecisionRule(Double.MAX_VALUE, 0);

    /** Why a resumed benchmark does not join a duet: the two kinds of pairs would be pooled. */
    protected static final String WAS_INTERLEAVED = "its earlier pairs were";

    private final Sides sides;
    private final Map<FigureId, Tracked> tracked = new LinkedHashMap<>();
    private final Map<FigureId, CrossCheck> crossChecks = new HashMap<>();
    private final Map<FigureId, ShortPairs> screened = new LinkedHashMap<>();

    /** How many comparisons share the error probability of its wave; 0 if it was in none. */
    private int comparisonsOfWave;

    /**
     * What is compared.
     *
     * @param ids what the row of each figure is called
     * @param versions see {@link Incomparable#of(Presence, Presence, boolean)}
     */
    public record Sides(
            Sampler old, Sampler now, Function<FigureId, ComparisonId> ids, Thresholds thresholds, boolean versions) {
        /** The rows of a benchmark that cannot run in pairs, because a side lacks it. */
        public List<Comparison> withoutPairs() {
            return List.copyOf(gaps(false).values());
        }

        /** The rows of a benchmark that the change cannot touch. Each name gets one, which stands for all its metrics. */
        public List<Comparison> sameCode() {
            Map<String, Comparison> rows = new LinkedHashMap<>();
            units().forEach((key, unit) -> {
                ComparisonId id = ids.apply(key);
                String metric = key.metric().jsonName();
                thresholds
                        .of(id.name(), metric)
                        .ifPresent(threshold -> rows.putIfAbsent(
                                id.name(),
                                id.row(metric, unit, threshold)
                                        .status(Status.UNCHANGED)
                                        .basis(Comparison.Basis.SAME_CODE)
                                        .build()));
            });
            return List.copyOf(rows.values());
        }

        /** The candidate's figures, and then those that only the baseline has. */
        private Map<FigureId, Unit> units() {
            Map<FigureId, Unit> units = new LinkedHashMap<>(now.units());
            old.units().forEach(units::putIfAbsent);
            return units;
        }

        private @Nullable Incomparable gap(FigureId key) {
            return Incomparable.of(old.presence(key), now.presence(key), versions);
        }

        /** The rows without a ratio. Each name gets one, and a gap of the whole run stands for those of its parts. */
        private Map<FigureId, Comparison> gaps(boolean started) {
            Map<FigureId, Comparison> rows = new LinkedHashMap<>();
            Map<String, Status> named = new HashMap<>();
            Map<FigureId, Unit> oldUnits = old.units();
            units().forEach((key, unit) -> {
                Incomparable gap = gap(key);
                if (gap == null) {
                    gap = Incomparable.of(oldUnits.getOrDefault(key, unit), unit);
                }
                if (gap == null && !started) {
                    gap = Incomparable.NOT_RUN;
                }
                if (gap == null || named.containsKey("")) {
                    return;
                }
                ComparisonId id = ids.apply(key);
                OptionalDouble threshold = thresholds.of(id.name(), key.metric().jsonName());
                Status earlier = named.get(key.name());
                // A new figure must not hide a lost one, as when a time becomes a counter.
                boolean lost = earlier == Status.NEW && gap.status() != Status.NEW && key.metric() != Metric.COUNTER;
                if (threshold.isPresent() && (earlier == null || lost)) {
                    named.put(key.name(), gap.status());
                    rows.put(
                            key,
                            gap.into(id.row(key.metric().jsonName(), unit, threshold.getAsDouble())
                                    .newValue(now.value(key))));
                }
            });
            return rows;
        }
    }

    /** @param unit that of the values which go into the series */
    private record Tracked(
            PairedSeries series, Unit unit, @Nullable CounterRule counter) {
        void add(PairedSeries target, Figure old, Figure now) {
            target.add(old.unit().convert(old.value(), unit), now.unit().convert(now.value(), unit));
        }
    }

    protected PairedBenchmark(Sides sides) {
        this.sides = sides;
    }

    /** Starts a series for each figure that both sides have in units that convert. The values are not used. Earlier series are dropped, and short pairs kept. */
    protected final void track(Map<FigureId, Figure> olds, Map<FigureId, Figure> news) {
        tracked.clear();
        news.forEach((key, now) -> {
            Figure old = olds.get(key);
            if (old == null || !old.unit().convertsTo(now.unit())) {
                return;
            }
            ComparisonId id = sides.ids().apply(key);
            OptionalDouble threshold =
                    sides.thresholds().of(id.name(), key.metric().jsonName());
            CounterRule counter = key.metric() == Metric.COUNTER
                    ? new CounterRule(sides.thresholds().direction(id.name()), now.unit())
                    : null;
            DecisionRule rule = threshold.isEmpty()
                    ? IGNORED
                    : new DecisionRule(
                            counter == null ? threshold.getAsDouble() : counter.threshold(threshold.getAsDouble()),
                            floor(old, now));
            Unit unit = counter == null ? now.unit() : counter.unit();
            PairedSeries series = new PairedSeries(id, key.metric(), unit, rule, PairingMode.INTERLEAVED);
            tracked.put(key, new Tracked(series, now.unit(), counter));
        });
    }

    /** A rate is compared by its reciprocal, so its floor does not convert. */
    private static double floor(Figure old, Figure now) {
        return Math.max(now.floor(), now.unit().moreIsBetter() ? 0 : old.unit().convert(old.floor(), now.unit()));
    }

    /** The figures that have a series. */
    protected final Set<FigureId> keys() {
        return tracked.keySet();
    }

    protected final PairedSeries series(FigureId key) {
        return requireNonNull(tracked.get(key)).series();
    }

    /** Whether the figure has a series, and the settings do not ignore it. */
    protected final boolean isCompared(FigureId key) {
        return tracked.containsKey(key) && !series(key).rule().equals(IGNORED);
    }

    /** Whether the run that the budget resumes interleaved one of its figures. */
    protected final boolean wasInterleaved(Budget budget) {
        return !budget.earlier().isEmpty()
                && sides.units().keySet().stream()
                        .anyMatch(key ->
                                budget.resumesInterleaved(sides.ids().apply(key).name()));
    }

    /** Adds a round to the series of the figures that both runs have. */
    protected final void add(Map<FigureId, Figure> olds, Map<FigureId, Figure> news, PairingMode schedule) {
        tracked.forEach((key, one) -> {
            if (olds.containsKey(key) && news.containsKey(key)) {
                one.add(one.series(), olds.get(key), news.get(key));
                one.series().switchTo(schedule);
            }
        });
    }

    /** Like {@link #add}, for a {@linkplain Screenable#shortRound short round}. */
    protected final void addShort(Map<FigureId, Figure> olds, Map<FigureId, Figure> news, PairingMode schedule) {
        tracked.forEach((key, one) -> {
            if (isCompared(key) && olds.containsKey(key) && news.containsKey(key)) {
                PairedSeries full = one.series();
                PairedSeries brief = screened.computeIfAbsent(
                                key,
                                none -> new ShortPairs(
                                        new PairedSeries(full.id, full.metric, full.unit, full.rule(), schedule)))
                        .series();
                one.add(brief, olds.get(key), news.get(key));
            }
        });
    }

    /** See {@link Screenable}. */
    public final List<ShortPairs> shortPairs() {
        return List.copyOf(screened.values());
    }

    /** See {@link Screenable}. */
    public final void confirmedAmong(int comparisons) {
        comparisonsOfWave = comparisons;
    }

    /** Has a figure checked against plain pairs. {@code how} is as for {@link CrossCheck}. */
    protected final void startCrossCheck(FigureId key, String how) {
        crossChecks.put(key, new CrossCheck(series(key), how));
    }

    /** Call it when the rounds themselves become plain. */
    protected final void stopCrossChecks() {
        crossChecks.clear();
    }

    protected final @Nullable CrossCheck crossCheckOf(FigureId key) {
        return crossChecks.get(key);
    }

    /** Adds a plain pair to the cross-checks. */
    protected final void addPlain(Map<FigureId, Figure> olds, Map<FigureId, Figure> news) {
        crossChecks.forEach((key, check) -> {
            if (olds.containsKey(key) && news.containsKey(key)) {
                requireNonNull(tracked.get(key)).add(check.plain(), olds.get(key), news.get(key));
            }
        });
    }

    @Override
    public final boolean wantsCrossCheck() {
        return !crossChecks.isEmpty()
                && comparedKeys().stream().map(crossChecks::get).anyMatch(check -> check != null && check.wantsPair());
    }

    /** Whether the way in which the sides now run gives this metric a row. */
    protected boolean measures(Metric metric) {
        return true;
    }

    /** What a figure's row should say about how it was measured. */
    protected abstract List<String> notes(FigureId key);

    /** The row, made undecided if the runs put it in doubt. */
    protected abstract Comparison withDoubts(FigureId key, Comparison row);

    private List<FigureId> comparedKeys() {
        Map<Metric, Boolean> measured = new HashMap<>();
        return keys().stream()
                .filter(key -> isCompared(key)
                        && sides.gap(key) == null
                        && measured.computeIfAbsent(key.metric(), this::measures))
                .toList();
    }

    @Override
    public List<SequentialTest> sequentialTests() {
        return comparedKeys().stream().<SequentialTest>map(this::series).toList();
    }

    /**
     * The final rows.
     *
     * @param comparisons the number that the whole run makes, from {@link MeasurementSession#measure}
     * @param findings gets an error for a counter that moved in a way that cannot be judged
     */
    public List<Comparison> conclude(int comparisons, Consumer<Finding> findings) {
        Map<FigureId, Comparison> rows = sides.gaps(!tracked.isEmpty());
        for (FigureId key : comparedKeys()) {
            rows.put(key, screenedOrMeasured(key, Math.max(comparisons, comparisonsOfWave), findings));
        }
        return sides.units().keySet().stream()
                .filter(rows::containsKey)
                .map(rows::get)
                .toList();
    }

    private Comparison screenedOrMeasured(FigureId key, int comparisons, Consumer<Finding> findings) {
        ShortPairs brief = screened.get(key);
        if (brief != null && series(key).size() == 0) {
            return brief.conclude();
        }
        Comparison full = conclude(key, comparisons, findings);
        // Full pairs that are in doubt for a reason of their own put the short ones in doubt too.
        CrossCheck check = crossChecks.get(key);
        boolean doubted =
                (check != null && check.disagrees()) || !withDoubts(key, full).equals(full);
        return brief == null || doubted || !brief.standsAgainst(full)
                ? full
                : brief.conclude()
                        .withNote(String.format(
                                Locale.ROOT,
                                "%s gave %.3f times the cost, and did not decide it",
                                Text.count(series(key).size(), "full pair"),
                                full.ratio()));
    }

    private Comparison conclude(FigureId key, int comparisons, Consumer<Finding> findings) {
        CrossCheck check = crossChecks.get(key);
        String unchecked = check == null ? null : check.note();
        List<String> notes = new ArrayList<>(unchecked == null ? List.of() : List.of(unchecked));
        notes.addAll(notes(key));
        Comparison row = series(key).conclude(comparisons, notes.isEmpty() ? null : String.join("; ", notes));
        CounterRule counter = requireNonNull(tracked.get(key)).counter();
        if (counter != null && row.pairs() != null) {
            Pairs samples = Pairs.of(row);
            return counter.conclude(
                    row, samples.oldCost(), LocationEstimate.of(samples.news()).value(), findings);
        }
        return withDoubts(key, check == null ? row : check.conclude(row, comparisons));
    }
}
