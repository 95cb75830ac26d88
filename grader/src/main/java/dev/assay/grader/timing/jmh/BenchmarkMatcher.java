package dev.assay.grader.timing.jmh;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Shard;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.PairedBenchmark;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Sampler;
import dev.assay.grader.timing.ScheduleSummary;
import dev.assay.grader.timing.Thresholds;
import dev.assay.grader.timing.changes.Impact;
import dev.assay.grader.timing.importers.JmhMethod;
import dev.assay.grader.timing.settings.BenchSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches benchmarks across jars by name, and builds the results. */
final class BenchmarkMatcher {
    /** About what the JVMs of a pair take to start and to end. */
    private static final long START_NANOS = 700_000_000;

    /** A screened suite gives full rounds to a few benchmarks at a time, so each round gets its share among so many. */
    private static final int CONFIRMED_AT_ONCE = 4;

    /** The benchmarks of a jar that is timed alone. */
    final List<ForkSampler> singles = new ArrayList<>();

    /** The benchmarks that the baseline does not have. Each runs one fork, to show that it works. */
    final List<ForkSampler> newBenchmarks = new ArrayList<>();

    final List<ForkPairs> pairs = new ArrayList<>();

    /** Of the benchmarks of all shards. */
    List<String> names = List.of();

    private final Thresholds thresholds;
    private final Map<List<String>, ForkSampler> samplers = new LinkedHashMap<>();
    private final List<Match> matches = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private List<String> untimedChanges = List.of();

    /** A side is null if its jar lacks the benchmark, and {@code forks} is null if either is. */
    private record Match(
            ComparisonId id,
            @Nullable ForkSampler old,
            @Nullable ForkSampler now,
            @Nullable ForkPairs forks) {}

    BenchmarkMatcher(Thresholds thresholds) {
        this.thresholds = thresholds;
    }

    void add(Finding finding) {
        findings.add(finding);
    }

    void warn(FindingCode code, String message, String fix) {
        findings.add(Finding.warning(code, null, null, message, fix));
    }

    void note(FindingCode code, String message) {
        findings.add(Finding.note(code, null, null, message));
    }

    /** With {@code versions} the jars are old and new in turn. Otherwise the first is the baseline of the rest. */
    void matchAll(List<JmhJar> jars, boolean versions, Shard.Part shard) {
        if (jars.size() == 1) {
            jars.get(0).specs.keySet().stream()
                    .filter(name -> threshold(name).isPresent())
                    .forEach(name -> singles.add(requireNonNull(sampler(jars.get(0), name))));
        }
        for (int i = 1; i < jars.size(); i += versions ? 2 : 1) {
            match(jars.get(versions ? i - 1 : 0), jars.get(i), jars.size() > 2);
        }
        if (samplers.isEmpty()) {
            boolean ignored = jars.stream().anyMatch(jar -> !jar.specs.isEmpty());
            throw new InputException(
                    "--jmh",
                    ignored ? "the settings ignore every benchmark" : "no benchmark matches",
                    ignored
                            ? "check the patterns under \"only\" and \"match\""
                            : "check the patterns after --; java -jar JAR -l lists the benchmarks");
        }
        keepOnly(shard);
        Map<String, List<ForkPairs>> methods = pairs.stream()
                .collect(
                        Collectors.groupingBy(pair -> pair.now.spec.method(), LinkedHashMap::new, Collectors.toList()));
        pairs.clear();
        methods.values()
                .forEach(ofMethod -> pairs.addAll(ParameterOrder.spread(ofMethod, pair -> pair.now.spec.params())));
    }

    /** The names are dealt out in their order, so that all shards agree whatever each later finds out about them. */
    private void keepOnly(Shard.Part shard) {
        names = samplers.values().stream()
                .map(ForkSampler::name)
                .distinct()
                .sorted()
                .toList();
        Set<String> own = IntStream.range(0, names.size())
                .filter(shard::takes)
                .mapToObj(names::get)
                .collect(Collectors.toSet());
        Predicate<ForkSampler> foreign = sampler -> !own.contains(sampler.name());
        singles.removeIf(foreign);
        newBenchmarks.removeIf(foreign);
        pairs.removeIf(pair -> foreign.test(pair.now));
        matches.removeIf(match -> foreign.test(requireNonNullElse(match.now(), match.old())));
        // The old side of a renamed benchmark goes with the new one.
        Set<ForkSampler> kept = new HashSet<>(singles);
        matches.forEach(match ->
                Stream.of(match.old(), match.now()).filter(Objects::nonNull).forEach(kept::add));
        samplers.values().retainAll(kept);
    }

    private void match(JmhJar baseline, JmhJar candidate, boolean named) {
        Map<String, BenchmarkSpec> all = new LinkedHashMap<>(candidate.specs);
        Map<String, String> oldNames = new LinkedHashMap<>();
        baseline.specs.forEach((old, spec) -> {
            String renamed = thresholds.currentName(old, baseline.specs.keySet());
            String name = candidate.specs.containsKey(renamed) ? renamed : old;
            oldNames.putIfAbsent(name, old);
            all.putIfAbsent(name, spec);
        });
        all.forEach((name, spec) -> {
            ComparisonId id = new ComparisonId(
                    named ? name + " [" + candidate.name + "]" : name,
                    null,
                    null,
                    spec.params(),
                    baseline.name,
                    candidate.name);
            if (threshold(id.name()).isEmpty()) {
                return;
            }
            ForkSampler old = sampler(baseline, oldNames.getOrDefault(name, name));
            ForkSampler now = sampler(candidate, name);
            ForkPairs forks = old == null || now == null ? null : new ForkPairs(id, old, now, thresholds);
            if (forks != null) {
                pairs.add(forks);
            } else if (now != null) {
                newBenchmarks.add(now);
            }
            matches.add(new Match(id, old, now, forks));
        });
    }

    /** Takes out the pairs that the change cannot touch. They still get a row. */
    void skipUntouched(List<String> untimed) {
        pairs.removeIf(pair -> pair.impact.tier() == Impact.Tier.SKIP);
        untimedChanges = untimed;
    }

    /** Empty if both of its metrics are ignored. */
    private OptionalDouble threshold(String name) {
        OptionalDouble score = thresholds.of(name, Metric.SCORE.jsonName());
        return score.isPresent() ? score : thresholds.of(name, Metric.ALLOCATION.jsonName());
    }

    private @Nullable ForkSampler sampler(JmhJar jar, String name) {
        BenchmarkSpec spec = jar.specs.get(name);
        return spec == null
                ? null
                : samplers.computeIfAbsent(List.of(name, jar.name), key -> new ForkSampler(jar, spec, new WarmUp()));
    }

    /** About how long one full round of all pairs takes. */
    long roundNanos() {
        return pairs.stream()
                .mapToLong(pair -> START_NANOS + pair.now.spec.iterations().pairNanos())
                .sum();
    }

    Results results(Environment machine, boolean complete, PairingMode requested, int comparisons) {
        List<Comparison> concluded = new ArrayList<>();
        for (Match match : matches) {
            concluded.addAll(conclude(match, comparisons));
        }
        for (ForkSampler single : singles) {
            if (single.crash != null) {
                findings.add(Finding.error(
                        FindingCode.FAILED_RUNS,
                        null,
                        null,
                        single.name() + " crashed: " + single.crash,
                        "remove the cause of the crash, or leave it out with -- -e PATTERN"));
            }
        }
        List<Measurement> measurements = samplers.values().stream()
                .filter(sampler -> sampler.crash == null)
                .flatMap(sampler -> sampler.measurements().stream())
                .toList();
        Set<String> jvms = new TreeSet<>();
        JmhMethod method = new JmhMethod();
        for (ForkSampler sampler : samplers.values()) {
            sampler.forks.forEach(fork -> jvms.add(fork.jvm()));
            sampler.forks.forEach(fork -> fork.describe(sampler.forks.size(), method));
        }
        addLimits();
        addCommonCrashes();
        Environment environment = jvms.isEmpty() ? machine : machine.withJava(String.join(" and ", jvms));
        for (Map.Entry<String, String> line : method.lines().entrySet()) {
            environment = environment.withMethod(line.getKey(), line.getValue());
        }
        return ResultsBuilder.builder()
                .command(RunKind.BENCH.command())
                .complete(complete)
                .environment(withSchedule(environment, requested))
                .findings(findings)
                .comparisons(concluded)
                .untimedChanges(untimedChanges)
                .measurements(measurements)
                .build();
    }

    /** Their rows name only the candidate's crash, as if the change had caused it. */
    private void addCommonCrashes() {
        List<String> crashed = pairs.stream()
                .filter(pair -> pair.old.crash != null && pair.now.crash != null)
                .map(ForkPairs::name)
                .toList();
        if (!crashed.isEmpty()) {
            warn(
                    FindingCode.FAILED_RUNS,
                    Text.count(crashed.size(), "benchmark") + " crashed in both versions, and cannot be compared: "
                            + Text.some(crashed, 3),
                    "repair what crashes, or leave it out in " + BenchSettings.FILE_NAME
                            + " with benchmarks: [{match: PATTERN, ignore: true}]");
        }
    }

    /** Says once for each benchmark what could not be measured well. */
    private void addLimits() {
        Set<String> unsteady = new HashSet<>();
        Set<String> withoutAllocation = new TreeSet<>();
        for (ForkSampler sampler : samplers.values()) {
            sampler.unsteadiness()
                    .filter(why -> unsteady.add(sampler.name()))
                    .ifPresent(
                            why -> warn(
                                    FindingCode.NOT_STEADY,
                                    sampler.name() + " " + why + ", so its score may not be its final one",
                                    "give it a longer warm-up with -- -wi COUNT -w TIME, and check that its state does not grow"));
            if (!sampler.forks.isEmpty()
                    && !sampler.forks.get(0).values().containsKey(ForkResult.ALLOCATION)
                    && thresholds
                            .of(sampler.name(), Metric.ALLOCATION.jsonName())
                            .isPresent()) {
                withoutAllocation.add(sampler.spec.method());
            }
        }
        withoutAllocation.forEach(method -> note(
                FindingCode.ALLOCATION_NOT_COMPARED,
                "the allocation of " + method
                        + " is left out, since the JVM does not count it apart from that of untimed set-up"));
    }

    /** Gives each round an equal share of the budget, so that the minimum of rounds fits. */
    void fitInto(Budget budget, boolean screens) {
        RoundBudget round = RoundBudget.of(
                budget, singles.size() + (screens ? Math.min(CONFIRMED_AT_ONCE, pairs.size()) : pairs.size()));
        samplers.values().forEach(sampler -> sampler.warmUp.limit(round.extraWarmUpNanos()));
        pairs.forEach(pair -> pair.budget = round);
    }

    private List<Comparison> conclude(Match match, int comparisons) {
        ForkSampler old = match.old();
        ForkSampler now = match.now();
        ForkPairs forks = match.forks();
        if (forks != null && forks.impact.tier() == Impact.Tier.SKIP) {
            return new PairedBenchmark.Sides(forks.old, forks.now, key -> match.id(), thresholds, true).sameCode();
        }
        if (old != null && old.crash != null && now != null && now.crash == null) {
            warn(
                    FindingCode.BASELINE_FAILED,
                    old.name() + " crashed in " + old.jar.name + ", so a slowdown cannot be detected there: "
                            + old.crash,
                    "nothing, if the change fixes it");
        }
        if (forks != null) {
            return forks.conclude(comparisons, findings::add);
        }
        return new PairedBenchmark.Sides(
                        requireNonNullElse(old, Sampler.Idle.ABSENT),
                        requireNonNullElse(now, Sampler.Idle.ABSENT),
                        key -> match.id(),
                        thresholds,
                        true)
                .withoutPairs();
    }

    /** Says which schedule was used, and why. */
    private Environment withSchedule(Environment environment, PairingMode requested) {
        ScheduleSummary summary = new ScheduleSummary(requested, "benchmark");
        for (ForkPairs pair : pairs) {
            if (pair.sequentialTests().isEmpty()) {
                continue;
            }
            summary.add(pair.schedule(), requireNonNullElse(pair.whyNoDuet, "each fork runs one thread"));
        }
        return summary.addTo(
                pairs.stream().anyMatch(ForkPairs::compilesInForeground)
                        ? environment.withMethod("compilation", "forks in lockstep run with -Xbatch")
                        : environment);
    }
}
