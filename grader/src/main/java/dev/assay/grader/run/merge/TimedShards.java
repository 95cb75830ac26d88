package dev.assay.grader.run.merge;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What is special about the shards of a gate or a bench. Each has already kept to its part of the error probability, so
 * their rows stand as they are. But that something is absent from the whole run shows only when it is absent from all.
 */
public final class TimedShards {
    private TimedShards() {}

    /** In a shard, makes a note of each error that another shard may prove wrong. */
    public static Results withOpenQuestions(Results results) {
        return results.shard() == null
                ? results
                : results.withFindings(results.findings().stream()
                        .map(one -> isAboutWholeRun(one) && one.severity() == Finding.Severity.ERROR
                                ? one.withSeverity(Finding.Severity.NOTE)
                                : one)
                        .toList());
    }

    private static boolean isAboutWholeRun(Finding finding) {
        return finding.is(FindingCode.NOTHING_COMPARED) || finding.is(FindingCode.PATTERN_UNUSED);
    }

    /** Keeps those findings about the whole run on which all parts agree, and makes their notes errors again. */
    static void settle(Set<Finding> findings, List<Results> parts) {
        List<Finding> open =
                findings.stream().filter(TimedShards::isAboutWholeRun).toList();
        open.forEach(findings::remove);
        for (Finding one : open) {
            boolean agreed = withRows(parts).stream()
                    .allMatch(part -> part.findings().stream().anyMatch(other -> saysTheSame(one, other)));
            if (agreed && findings.stream().noneMatch(other -> saysTheSame(one, other))) {
                findings.add(one.severity() == Finding.Severity.NOTE ? one.withSeverity(Finding.Severity.ERROR) : one);
            }
        }
    }

    private static boolean saysTheSame(Finding one, Finding other) {
        return one.code().equals(other.code())
                && (one.is(FindingCode.NOTHING_COMPARED) || one.message().equals(other.message()));
    }

    /** With more shards than benchmarks, some have none. */
    private static List<Results> withRows(List<Results> parts) {
        return parts.stream().filter(part -> !part.comparisons().isEmpty()).toList();
    }

    static <T> List<T> byName(List<Results> parts, Function<Results, List<T>> rows, Function<T, String> name) {
        return parts.stream()
                .flatMap(part -> rows.apply(part).stream())
                .sorted(Comparator.comparing(name))
                .toList();
    }

    /** The changed methods that no part's benchmarks run. */
    static List<String> untimedChanges(List<Results> parts) {
        List<Results> timed = withRows(parts);
        return timed.stream()
                .limit(1)
                .flatMap(part -> part.untimedChanges().stream())
                .filter(method ->
                        timed.stream().allMatch(part -> part.untimedChanges().contains(method)))
                .toList();
    }
}
