package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Metric;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.Incomparable;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.programs.InstructionCounter.NotCounted;
import dev.assay.grader.timing.programs.InstructionCounter.Tool;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides how often each program's instructions are counted, and compares the counts. */
final class InstructionCounts {
    private static final Metric METRIC = Metric.INSTRUCTIONS;

    /** The numbers of pairs after which a change is analysed. Only counts that vary need the last two. */
    private static final List<Integer> ANALYSES =
            List.of(2, AlphaSpending.MINIMUM_PAIRS, 2 * AlphaSpending.MINIMUM_PAIRS);

    private final InstructionCounter counter;
    private final BenchPlan plan;
    private final BooleanSupplier cancelled;
    private final Map<CaseSampler, Tool> tools = new HashMap<>();
    private final Map<CasePair, CountedChange> changes = new HashMap<>();
    private final Map<CasePair, NotCounted> failedPairs = new HashMap<>();

    /** The first failure of each program. It is not tried again. */
    private final Map<TimedProgram, NotCounted> failures = new LinkedHashMap<>();

    private boolean countedAny;
    private int cases;

    InstructionCounts(InstructionCounter counter, BenchPlan plan, BooleanSupplier cancelled) {
        this.counter = counter;
        this.plan = plan;
        this.cancelled = cancelled;
    }

    /**
     * Call it after the warm-up, which fills caches such as Python's bytecode.
     *
     * @param singles programs that are compared with none
     * @throws InputException if none of the programs can be counted
     */
    void count(List<SuitePair> pairs, List<TimedProgram> singles, Progress progress) {
        cases = pairs.stream().mapToInt(pair -> pair.casePairs.size()).sum();
        progress.begin(
                "Counting instructions",
                cases + singles.stream().mapToLong(one -> one.samplers.size()).sum());
        for (SuitePair suitePair : pairs) {
            for (CasePair casePair : suitePair.casePairs) {
                DecisionRule own = suitePair.rule(casePair.id, METRIC, 1);
                DecisionRule rule = own != null || plan.bare() ? own : suitePair.rule(suitePair.totalId(), METRIC, 1);
                try {
                    if (rule != null && !casePair.hasFailed() && !cancelled.getAsBoolean()) {
                        changes.put(casePair, compare(suitePair, casePair, rule));
                        countedAny = true;
                    }
                } catch (NotCounted e) {
                    failedPairs.put(casePair, e);
                }
                progress.advance(casePair.name(), false);
            }
        }
        singles.forEach(program -> countAlone(program, progress));
        if (!countedAny && !failures.isEmpty()) {
            Finding first = errors().get(0);
            throw new InputException(InstructionCounter.FLAG, first.message(), requireNonNull(first.fix()));
        }
    }

    private void countAlone(TimedProgram program, Progress progress) {
        for (CaseSampler sampler : program.samplers) {
            try {
                if (!sampler.hasFailed() && !cancelled.getAsBoolean()) {
                    countUpTo(1, program, sampler);
                    countedAny = true;
                }
            } catch (NotCounted e) {
                return; // It is among the failures.
            }
            progress.advance(sampler.name(), false);
        }
    }

    /** Equal counts decide that nothing changed. Any other result is believed once the counts are seen to repeat. */
    private CountedChange compare(SuitePair suitePair, CasePair casePair, DecisionRule rule) throws NotCounted {
        Integer runs = plan.budget().runs();
        int most = runs == null ? Budget.MAX_RUNS : runs;
        CountedChange change = countPairs(suitePair, casePair, 1, 1);
        if (change.isNone()) {
            return change;
        }
        for (int pairs : ANALYSES) {
            int allowed = Math.min(pairs, most);
            change = countPairs(suitePair, casePair, Math.max(2, allowed), allowed);
            if (change.under(rule, cases).settled() || allowed == most) {
                break;
            }
        }
        return change;
    }

    private CountedChange countPairs(SuitePair suitePair, CasePair casePair, int olds, int news) throws NotCounted {
        do {
            countUpTo(olds, requireNonNull(suitePair.old), casePair.old);
            countUpTo(news, requireNonNull(suitePair.now), casePair.now);
        } while (tools.get(casePair.old) != tools.get(casePair.now));
        return CountedChange.of(casePair.old.counts, casePair.now.counts);
    }

    /** Counts from an earlier tool are dropped. */
    private void countUpTo(int runs, TimedProgram program, CaseSampler sampler) throws NotCounted {
        NotCounted earlier = failures.get(program);
        if (earlier != null) {
            throw earlier;
        }
        try {
            while (sampler.counts.size() < runs || tools.get(sampler) != counter.tool()) {
                long count = counter.count(program, sampler);
                if (tools.put(sampler, counter.tool()) != counter.tool()) {
                    sampler.counts.clear();
                }
                sampler.counts.add((double) count);
            }
        } catch (NotCounted e) {
            if (!cancelled.getAsBoolean()) {
                failures.put(program, e);
            }
            throw e;
        }
    }

    /** The rows of the cases that both sides passed, and of their total. */
    List<Comparison> conclude(SuitePair suitePair) {
        List<Comparison> rows = new ArrayList<>();
        List<CountedChange> parts = new ArrayList<>();
        for (CasePair casePair : suitePair.casePairs) {
            if (casePair.hasFailed()) {
                continue;
            }
            DecisionRule rule = suitePair.rule(casePair.id, METRIC, 1);
            CountedChange change = changes.get(casePair);
            NotCounted failure = failedPairs.get(casePair);
            if (change != null) {
                parts.add(change);
            }
            if (rule != null && change != null) {
                rows.add(row(casePair.id, rule, change));
            } else if (rule != null && (failure == null || !failure.isJvm)) {
                Incomparable why = failure == null || !failures.containsValue(failure)
                        ? Incomparable.NOT_RUN
                        : new Incomparable(Comparison.Status.INCONCLUSIVE, "a side could not be counted");
                rows.add(why.into(casePair.id.row(METRIC.jsonName(), METRIC.unit(), rule.threshold())));
            }
        }
        DecisionRule rule = suitePair.rule(suitePair.totalId(), METRIC, parts.size());
        if (rule != null && !plan.bare() && !parts.isEmpty() && parts.size() == suitePair.casesInTotal()) {
            rows.add(row(
                    suitePair.totalId(),
                    rule,
                    parts.stream().reduce(CountedChange::plus).orElseThrow()));
        }
        return rows;
    }

    private Comparison row(ComparisonId id, DecisionRule rule, CountedChange counted) {
        Change change = counted.under(rule, cases);
        return change.into(id.row(METRIC.jsonName(), METRIC.unit(), rule.threshold())
                .oldValue(counted.old())
                .oldSamples(counted.olds())
                .newValue(counted.old() + counted.difference())
                .newSamples(counted.news())
                .pairs(counted.olds().size())
                .schedule(PairingMode.INTERLEAVED.label())
                .noiseFloor(rule.floor())
                .note(note(change)));
    }

    private static @Nullable String note(Change change) {
        return change.status() == Comparison.Status.INCONCLUSIVE
                ? "the count differs from run to run, as with threads, random seeds or work that depends on the clock"
                : null;
    }

    List<Finding> errors() {
        List<Finding> errors = new ArrayList<>();
        failures.forEach((program, failure) -> errors.add(Finding.error(
                FindingCode.NOT_COUNTED,
                plan.bare() ? null : program.job.suite().name(),
                null,
                program.job.source().name() + " cannot be counted: " + failure.getMessage(),
                failure.fix)));
        return errors;
    }

    /** Says which tools counted. */
    Environment addTo(Environment environment) {
        Set<Tool> used = EnumSet.noneOf(Tool.class);
        used.addAll(tools.values());
        return used.isEmpty()
                ? environment
                : environment.withMethod(
                        METRIC.jsonName(),
                        used.stream().map(tool -> tool.label).collect(Collectors.joining(" and ", "counted by ", "")));
    }
}
