package dev.assay.grader.measure.jmh;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.measure.importers.JmhFile;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who meets whom among the benchmarks of some jars, and what came of it. */
final class BenchmarkMatcher {
    /** The benchmarks of a jar that is timed alone. */
    final List<ForkSampler> loners = new ArrayList<>();

    /** Those that the baseline lacks. One fork shows that they work. */
    final List<ForkSampler> newcomers = new ArrayList<>();

    final List<ForkPairs> pairs = new ArrayList<>();

    private final Thresholds thresholds;
    private final Map<List<String>, ForkSampler> sides = new LinkedHashMap<>();
    private final List<Match> matches = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    /** A side is null if its jar lacks the benchmark, and {@code forks} is null if either is. */
    private record Match(
            ComparisonId subject,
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
    void enter(List<JmhJar> jars, boolean versions) {
        if (jars.size() == 1) {
            jars.get(0).workloads.keySet().stream()
                    .filter(name -> threshold(name).isPresent())
                    .forEach(name -> loners.add(requireNonNull(side(jars.get(0), name))));
        }
        for (int i = 1; i < jars.size(); i += versions ? 2 : 1) {
            match(jars.get(versions ? i - 1 : 0), jars.get(i), jars.size() > 2);
        }
        if (sides.isEmpty()) {
            boolean ignored = jars.stream().anyMatch(jar -> !jar.workloads.isEmpty());
            throw new InputException(
                    "--jmh",
                    ignored ? "the settings ignore every benchmark" : "no benchmark matches",
                    ignored
                            ? "check the patterns under \"only\" and \"match\""
                            : "check the patterns after --; java -jar JAR -l lists the benchmarks");
        }
    }

    private void match(JmhJar baseline, JmhJar candidate, boolean named) {
        Map<String, Workload> all = new LinkedHashMap<>(candidate.workloads);
        baseline.workloads.forEach(all::putIfAbsent);
        all.forEach((name, workload) -> {
            ComparisonId subject = new ComparisonId(
                    named ? name + " [" + candidate.name + "]" : name,
                    null,
                    null,
                    workload.params(),
                    baseline.name,
                    candidate.name);
            if (threshold(subject.name()).isEmpty()) {
                return;
            }
            ForkSampler old = side(baseline, name);
            ForkSampler now = side(candidate, name);
            ForkPairs forks = old == null || now == null ? null : new ForkPairs(subject, old, now, thresholds);
            if (forks != null) {
                pairs.add(forks);
            } else if (now != null) {
                newcomers.add(now);
            }
            matches.add(new Match(subject, old, now, forks));
        });
    }

    /** Empty if both of its metrics are ignored. */
    private OptionalDouble threshold(String name) {
        OptionalDouble score = thresholds.of(name, JmhFile.SCORE);
        return score.isPresent() ? score : thresholds.of(name, JmhFile.ALLOCATION);
    }

    private @Nullable ForkSampler side(JmhJar jar, String name) {
        Workload workload = jar.workloads.get(name);
        return workload == null
                ? null
                : sides.computeIfAbsent(List.of(name, jar.name), key -> new ForkSampler(jar, workload));
    }

    /** The least time for one round of everything. */
    long passNanos() {
        return Stream.concat(loners.stream(), pairs.stream().map(pair -> pair.now))
                .mapToLong(side -> side.workload.iterations().nanos())
                .sum();
    }

    Results results(Environment machine, boolean complete, PairingMode asked, int comparisons) {
        List<Comparison> concluded = new ArrayList<>();
        for (Match match : matches) {
            concluded.addAll(conclude(match, comparisons));
        }
        for (ForkSampler loner : loners) {
            if (loner.crash != null) {
                findings.add(Finding.error(
                        FindingCode.FAILED_RUNS,
                        null,
                        null,
                        loner.name() + " crashed: " + loner.crash,
                        "mend it, or leave it out with -- -e PATTERN"));
            }
        }
        List<Measurement> measurements = sides.values().stream()
                .filter(side -> side.crash == null)
                .flatMap(side -> side.measurements().stream())
                .toList();
        Set<String> jvms = new TreeSet<>();
        sides.values()
                .forEach(side -> side.solos.stream()
                        .map(JmhJar.Fork::jvm)
                        .filter(Objects::nonNull)
                        .forEach(jvms::add));
        Environment environment = jvms.isEmpty() ? machine : machine.withJava(String.join(" and ", jvms));
        return new Results(
                "bench",
                complete,
                withSchedule(environment, asked),
                List.of(),
                List.of(),
                List.of(),
                findings,
                concluded,
                measurements);
    }

    private List<Comparison> conclude(Match match, int comparisons) {
        ForkSampler old = match.old();
        ForkSampler now = match.now();
        ForkPairs forks = match.forks();
        if (now == null || now.crash != null) {
            return List.of(oneSided(
                    match,
                    null,
                    Comparison.Status.MISSING,
                    now == null ? "the new jar does not have it" : "it crashed: " + now.crash));
        }
        if (old != null && old.crash != null) {
            warn(
                    FindingCode.BASELINE_FAILED,
                    old.name() + " crashed in " + old.jar.name + ", so no slowdown can be seen there: " + old.crash,
                    "nothing, if the change mends it");
            return List.of(
                    old.solos.isEmpty()
                            ? oneSided(match, now, Comparison.Status.NEW, "it crashed in the baseline")
                            : oneSided(
                                    match, now, Comparison.Status.INCONCLUSIVE, "some of the baseline's forks crash"));
        }
        if (forks == null) {
            return List.of(oneSided(match, now, Comparison.Status.NEW, "the baseline does not have it"));
        }
        return forks.conclude(comparisons);
    }

    /** {@code known} is the new side, if it may have a score. */
    private Comparison oneSided(Match match, @Nullable ForkSampler known, Comparison.Status status, String note) {
        ComparisonId subject = match.subject();
        Optional<Measurement> score = Optional.ofNullable(known)
                .flatMap(side -> side.measurements().stream().findFirst());
        Double value = score.map(Measurement::value).orElse(null);

        return new Comparison(
                subject.name(),
                null,
                null,
                subject.params(),
                subject.baseline(),
                subject.candidate(),
                JmhFile.SCORE,
                score.map(Measurement::unit).orElse(""),
                null,
                value,
                null,
                null,
                null,
                null,
                null,
                threshold(subject.name()).orElseThrow(),
                status,
                note,
                List.of(),
                List.of());
    }

    /** Says which schedule was used, and why. */
    private Environment withSchedule(Environment environment, PairingMode asked) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (ForkPairs pair : pairs) {
            if (pair.sequentialTests().isEmpty()) {
                continue;
            }
            boolean duet = pair.schedule() == PairingMode.DUET;
            if (duet
                    && pair.objection
                            .filter(reason -> !reason.equals(ThreadProfiler.TOO_SHORT))
                            .isPresent()) {
                warn(
                        FindingCode.DUET_DOES_NOT_FIT,
                        "a duet may hide a change in " + pair.name() + ": " + pair.objection.get(),
                        "leave --schedule out, or use --schedule interleaved");
            }
            String why = pair.schedule() == asked
                    ? "as asked"
                    : pair.objection
                            .map(reason -> "since " + reason)
                            .orElse(
                                    duet
                                            ? "since each fork keeps one core busy"
                                            : "since a duet needs the supervisor and taskset");
            counts.merge((duet ? "duet on one core, " : "interleaved, ") + why, 1, Integer::sum);
        }
        StringJoiner text = new StringJoiner("; ");
        counts.forEach(
                (how, count) -> text.add(counts.size() == 1 ? how : how + " (" + Text.count(count, "benchmark") + ")"));
        return counts.isEmpty() ? environment : environment.withMethod("schedule", text.toString());
    }
}
