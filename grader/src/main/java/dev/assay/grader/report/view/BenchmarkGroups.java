package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A run's measurements, sorted into groups.
 *
 * @param rest those that no group shows: benchmarks that stand alone, a suite's cases, and further metrics
 */
public record BenchmarkGroups(List<BenchmarkGroup> groups, List<Measurement> rest) {
    private static final List<Metric> TIMES = List.of(Metric.SCORE, Metric.WALL, Metric.CPU);
    private static final List<Metric> SPACES = List.of(Metric.ALLOCATION, Metric.MEMORY);
    private static final int MAX_ID = 80;

    /** @param unit all rates of operations have the same here, and so have all times of one */
    private record Key(String group, String mode, Set<String> parameters, String unit) {}

    private record Member(
            BenchmarkName name,
            String method,
            Measurement time,
            @Nullable Measurement space) {}

    static BenchmarkGroups of(ReportModel model) {
        List<Measurement> measurements = model.measurements();
        boolean compared = !model.results().comparisons().isEmpty();
        boolean programs =
                measurements.stream().map(Measurement::program).distinct().count() > 1;
        Map<List<String>, List<Measurement>> benchmarks = new LinkedHashMap<>();
        for (Measurement one : measurements) {
            if (one.caseName() == null && (one.suite() == null || !one.params().isEmpty())) {
                benchmarks
                        .computeIfAbsent(List.of(one.name(), one.program()), key -> new ArrayList<>())
                        .add(one);
            }
        }
        Map<Key, Map<List<Object>, Member>> members = new LinkedHashMap<>();
        for (List<Measurement> metrics : benchmarks.values()) {
            Measurement time = first(metrics, TIMES);
            if (time == null || !(time.value() > 0 && Double.isFinite(time.value()))) {
                continue;
            }
            boolean harness = Metric.SCORE.is(time.metric());
            BenchmarkName name = harness ? BenchmarkName.of(time.name(), time.params()) : BenchmarkName.ofCommand(time);
            if ((harness && name.isSubScore()) || (compared && name.params().isEmpty())) {
                continue;
            }
            Unit unit = new Unit(time.unit());
            String method = name.method() + (harness && programs ? " (" + time.program() + ")" : "");
            Key key = new Key(
                    model.shortNames().of(name.prefix() + name.group()).replaceFirst("\\.$", ""),
                    name.mode(),
                    name.params().keySet(),
                    unit.isScore() ? Boolean.toString(unit.moreIsBetter()) : unit.symbol());
            members.computeIfAbsent(key, unused -> new LinkedHashMap<>())
                    .putIfAbsent(
                            List.of(method, name.params()), new Member(name, method, time, first(metrics, SPACES)));
        }
        members.values().removeIf(own -> own.size() < 2);
        List<BenchmarkGroup> groups = new ArrayList<>();
        Set<String> ids = new HashSet<>(Set.of("changes"));
        Set<Measurement> shown = new HashSet<>();
        members.forEach((key, own) -> {
            String title = title(key, members.keySet());
            groups.add(group(id(title, ids), title, List.copyOf(own.values())));
            for (Member member : own.values()) {
                shown.add(member.time());
                Optional.ofNullable(member.space()).ifPresent(shown::add);
            }
        });
        return new BenchmarkGroups(
                groups,
                measurements.stream().filter(one -> !shown.contains(one)).toList());
    }

    private static @Nullable Measurement first(List<Measurement> measurements, List<Metric> metrics) {
        return metrics.stream()
                .flatMap(metric -> measurements.stream().filter(one -> metric.is(one.metric())))
                .findFirst()
                .orElse(null);
    }

    private static String title(Key key, Set<Key> all) {
        List<Key> same =
                all.stream().filter(other -> other.group().equals(key.group())).toList();
        boolean modes = !key.mode().isEmpty()
                && same.stream().anyMatch(other -> !other.mode().equals(key.mode()));
        boolean parameters = !key.parameters().isEmpty()
                && (key.group().isEmpty()
                        || same.stream().anyMatch(other -> !other.parameters().equals(key.parameters())));
        return (key.group().isEmpty() ? "Times" : key.group())
                + (modes ? " " + key.mode() : "")
                + (parameters ? " by " + String.join(", ", key.parameters()) : "");
    }

    /** Some file systems ignore case, so the ids differ in more than that. */
    private static String id(String title, Set<String> taken) {
        String plain = title.replaceAll("[^A-Za-z0-9_.]+", "-").replaceAll("^[-.]+|-$", "");
        String stem = plain.isEmpty() ? "chart" : plain.substring(0, Math.min(plain.length(), MAX_ID));
        String id = stem;
        for (int n = 2; !taken.add(id.toLowerCase(Locale.ROOT)); n++) {
            id = stem + "-" + n;
        }
        return id;
    }

    private static BenchmarkGroup group(String id, String title, List<Member> members) {
        Map<String, List<String>> values = new TreeMap<>();
        for (String parameter : members.get(0).name().params().keySet()) {
            values.put(
                    parameter,
                    members.stream()
                            .map(member -> value(member, parameter))
                            .distinct()
                            .toList());
        }
        List<String> varied = new ArrayList<>();
        List<String> fixed = new ArrayList<>();
        values.forEach(
                (name, own) -> (own.size() > 1 ? varied : fixed).add(own.size() > 1 ? name : name + "=" + own.get(0)));
        Predicate<String> numeric =
                name -> requireNonNull(values.get(name)).stream().allMatch(BenchmarkName::isNumber);
        boolean oneMethod = members.stream().map(Member::method).distinct().count() == 1;
        String rival =
                oneMethod ? varied.stream().filter(numeric.negate()).findFirst().orElse(null) : null;
        varied.remove(rival);
        Unit unit = new Unit(members.get(0).time().unit());
        Set<String> methods = new LinkedHashSet<>();
        Map<List<String>, Map<String, BenchmarkGroup.Cell>> cells = new LinkedHashMap<>();
        for (Member member : members) {
            String method = rival == null ? member.method() : rival + "=" + value(member, rival);
            List<String> point =
                    varied.stream().map(name -> value(member, name)).toList();
            methods.add(method);
            cells.computeIfAbsent(point, unused -> new LinkedHashMap<>())
                    .put(method, new BenchmarkGroup.Cell(method, point, inUnit(member.time(), unit), member.space()));
        }
        Comparator<List<String>> order = Comparator.comparingInt(List::size);
        for (int i = 0; i < varied.size(); i++) {
            int at = i;
            List<String> seen = requireNonNull(values.get(varied.get(i)));
            boolean numbers = numeric.test(varied.get(i));
            order = order.thenComparingDouble(
                    point -> numbers ? Double.parseDouble(point.get(at)) : seen.indexOf(point.get(at)));
        }
        if (rival != null) {
            fixed.add(0, members.get(0).method());
        }
        return new BenchmarkGroup(
                id,
                title,
                String.join(", ", fixed),
                varied,
                List.copyOf(methods),
                cells.keySet().stream().sorted(order).toList(),
                unit.symbol(),
                cells);
    }

    private static String value(Member member, String parameter) {
        return member.name().params().getOrDefault(parameter, "");
    }

    /** Within a group, all units are times or all are rates, so one factor converts a value and its interval. */
    private static Measurement inUnit(Measurement one, Unit unit) {
        double factor = one.valueIn(unit) / one.value();
        return one.with()
                .unit(unit.symbol())
                .value(factor * one.value())
                .low(one.low() == null ? null : factor * one.low())
                .high(one.high() == null ? null : factor * one.high())
                .build();
    }
}
