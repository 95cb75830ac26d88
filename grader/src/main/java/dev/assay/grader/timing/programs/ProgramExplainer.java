package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Hotspots;
import dev.assay.grader.model.Metric;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.Progress;
import dev.assay.grader.timing.Valgrind;
import dev.assay.grader.timing.profile.Explainer;
import dev.assay.grader.timing.profile.ProgramProfiler;
import dev.assay.grader.timing.profile.Quantity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the case and the quantity to profile for each change of a program, and for a program that stands alone. */
public final class ProgramExplainer {
    static final Hotspots OF_HARNESS = Hotspots.none(
            "a harness chooses how much work it does; give it a fixed number of iterations, and leave out --self-timed");

    private final Session session;
    private final Progress progress;
    private final @Nullable Valgrind valgrind;
    private final Explainer explainer;

    /** @param valgrind null if it is not installed */
    public ProgramExplainer(Session session, @Nullable Valgrind valgrind, Progress progress) {
        this.session = session;
        this.progress = progress;
        this.valgrind = valgrind;
        this.explainer = new Explainer(progress, session.runners()::isCancelled);
    }

    /** A harness repeats its benchmarks until their time is up, so the two sides' profiles would not show the same work. */
    static Comparison ofHarness(Comparison row) {
        return Explainer.isChange(row) ? row.explained(List.of(), OF_HARNESS.explanation()) : row;
    }

    /** Profiles a program that is compared with none, on its slowest case. */
    void profile(TimedProgram program) {
        program.samplers.stream()
                .filter(sampler -> sampler.hasRun() && !sampler.hasFailed())
                .max(Comparator.comparingDouble(sampler -> seconds(sampler, Metric.WALL)))
                .ifPresent(sampler -> {
                    progress.begin("Profiling", 1);
                    boolean waits = seconds(sampler, Metric.CPU) < seconds(sampler, Metric.WALL) / 2;
                    String name = program.job.source().name();
                    sampler.hotspots = explainer.hotspots(
                            program.bare ? name : name + " on " + sampler.name(),
                            waits ? Quantity.WALL_TIME : Quantity.CPU_TIME,
                            quantity -> new ProgramProfiler(
                                    null, program.forProfiling(sampler), quantity, valgrind, session.work()));
                    progress.advance(name, false);
                });
    }

    private static double seconds(CaseSampler sampler, Metric metric) {
        return requireNonNullElse(sampler.typical(metric), 0.0);
    }

    /** Whether any of the pairs has a regression or a gain. */
    static boolean hasChange(List<Comparison> comparisons, List<SuitePair> pairs) {
        Set<String> names = new HashSet<>();
        for (SuitePair pair : pairs) {
            names.add(pair.totalId().name());
            pair.casePairs.forEach(casePair -> names.add(casePair.name()));
        }
        return comparisons.stream().anyMatch(row -> Explainer.isChange(row) && names.contains(row.name()));
    }

    /** The comparisons in their order, with the changes of {@code pairs} explained. */
    List<Comparison> explain(List<Comparison> comparisons, List<SuitePair> pairs) {
        Map<List<String>, Comparison> rows = new HashMap<>();
        comparisons.forEach(row -> rows.put(List.of(row.name(), row.metric()), row));
        Map<String, List<CasePair>> cases = new HashMap<>();
        Map<CasePair, SuitePair> owners = new HashMap<>();
        for (SuitePair pair : pairs) {
            cases.put(pair.totalId().name(), pair.casePairs);
            for (CasePair casePair : pair.casePairs) {
                cases.put(casePair.name(), List.of(casePair));
                owners.put(casePair, pair);
            }
        }
        return explainer.explain(comparisons, change -> {
            // A total is explained by the case that moved it most.
            return cases.getOrDefault(change.name(), List.of()).stream()
                    .filter(casePair -> !casePair.hasFailed())
                    .max(Comparator.comparingDouble(
                            casePair -> Explainer.direction(change) * growth(row(rows, casePair, change.metric()))))
                    .map(casePair -> subject(requireNonNull(owners.get(casePair)), casePair, change, rows));
        });
    }

    /** A case that ran in a duet has no row of wall time, and CPU time stands for it. */
    private static Optional<Comparison> row(Map<List<String>, Comparison> rows, CasePair casePair, String metric) {
        return Optional.ofNullable(rows.get(List.of(casePair.name(), metric)))
                .or(() -> Optional.ofNullable(rows.get(List.of(casePair.name(), Metric.CPU.jsonName()))));
    }

    private static double growth(Optional<Comparison> row) {
        return row.map(one -> requireNonNullElse(one.newValue(), 0.0) - requireNonNullElse(one.oldValue(), 0.0))
                .orElse(0.0);
    }

    private Explainer.Subject subject(
            SuitePair pair, CasePair casePair, Comparison change, Map<List<String>, Comparison> rows) {
        String metric = change.metric();
        Optional<Comparison> cpu = row(rows, casePair, Metric.CPU.jsonName());
        Optional<Comparison> own = row(rows, casePair, metric);
        boolean onlyWaits = Metric.WALL.is(metric) && Explainer.direction(change) * (growth(cpu) - growth(own) / 2) < 0;
        Quantity quantity =
                Metric.MEMORY.is(metric) ? Quantity.ALLOCATION : onlyWaits ? Quantity.WALL_TIME : Quantity.CPU_TIME;
        Optional<Comparison> measured = onlyWaits || cpu.isEmpty() ? own : cpu;
        return new Explainer.Subject(
                casePair.name(),
                quantity,
                quantity == Quantity.ALLOCATION
                        ? null
                        : measured.map(Comparison::ratio).orElse(null),
                new ProgramProfiler(
                        requireNonNull(pair.old).forProfiling(casePair.old),
                        requireNonNull(pair.now).forProfiling(casePair.now),
                        quantity,
                        valgrind,
                        session.work()));
    }
}
