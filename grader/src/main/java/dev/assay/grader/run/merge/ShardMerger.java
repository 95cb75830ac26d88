package dev.assay.grader.run.merge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Shard;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.scoring.AcceptedFindings;
import dev.assay.grader.model.scoring.ExpectationFindings;
import dev.assay.grader.process.SandboxLayer;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Merges the parts of a run, and computes again everything that depends on the whole run. */
public final class ShardMerger {
    private final List<Finding> problems = new ArrayList<>();

    /** Results, and the name of their file for messages. */
    public record Part(String file, Results results) {
        Shard shard() {
            return requireNonNull(results.shard());
        }

        String run() {
            return results.shard() == null ? "" : shard().run() + "/" + shard().count();
        }
    }

    private ShardMerger() {}

    /**
     * Merges the run that most of the parts belong to. A shard that is missing, repeated or foreign becomes an error
     * finding that names it. At least one part must be a shard.
     */
    public static Results ofShards(List<Part> parts) {
        ShardMerger merge = new ShardMerger();
        SortedMap<Integer, Part> shards = merge.selectShards(parts);
        Shard first = requireNonNull(shards.get(shards.firstKey())).shard();
        List<String> missing = IntStream.rangeClosed(1, Math.min(first.count(), 1_000_000))
                .filter(index -> !shards.containsKey(index))
                .mapToObj(index -> index + "/" + first.count())
                .toList();
        if (!missing.isEmpty()) {
            merge.problem(
                    FindingCode.MISSING_SHARD,
                    null,
                    (missing.size() == 1 ? "shard " : "shards ") + Text.some(missing, 50)
                            + (missing.size() == 1 ? " is" : " are") + " missing",
                    "run with --shard " + missing.get(0) + ", and give every shard's file to assay report");
        }
        for (Part part : shards.values()) {
            if (!part.results().complete()) {
                merge.problem(
                        FindingCode.INCOMPLETE_SHARD,
                        part.file(),
                        "shard " + part.shard().index() + "/" + first.count() + " was interrupted",
                        part.results().comparisons().isEmpty()
                                ? "run it again; --resume keeps what it finished"
                                : "run it again");
            }
        }
        return merge.join(shards.values().stream().map(Part::results).toList(), first.solutions(), missing.isEmpty());
    }

    /** Whether these are separate runs of one command that judged nothing twice, and so can be joined. */
    public static boolean areDisjoint(List<Results> runs) {
        Set<String> judged = new HashSet<>();
        Map<String, List<Object>> suites = new HashMap<>();
        for (Results run : runs) {
            if (!run.command().equals(runs.get(0).command())
                    || !run.measurements().isEmpty()
                    || !run.comparisons().isEmpty()
                    || run.suites().isEmpty()
                    || !run.solutions().stream().allMatch(row -> judged.add(row.suite() + "\0" + row.solution()))) {
                return false;
            }
            for (SuiteInfo suite : run.suites()) {
                List<Object> definition = List.of(
                        suite.cases().stream().map(SuiteInfo.CaseInfo::name).toList(),
                        suite.cases().stream().map(SuiteInfo.CaseInfo::points).toList(),
                        suite.timeLimitSeconds(),
                        suite.memoryLimitBytes(),
                        suite.judging());
                if (!suites.computeIfAbsent(suite.name(), name -> definition).equals(definition)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Joins runs for which {@link #areDisjoint} holds. */
    public static Results ofRuns(List<Results> runs) {
        return new ShardMerger().join(runs, Map.of(), true);
    }

    private SortedMap<Integer, Part> selectShards(List<Part> parts) {
        Map<String, Set<Integer>> runs = new LinkedHashMap<>();
        parts.stream()
                .filter(part -> !part.run().isEmpty())
                .forEach(part -> runs.computeIfAbsent(part.run(), run -> new HashSet<>())
                        .add(part.shard().index()));
        String run = Collections.max(
                        runs.entrySet(),
                        Comparator.comparingInt(entry -> entry.getValue().size()))
                .getKey();
        SortedMap<Integer, Part> shards = new TreeMap<>();
        for (Part part : parts) {
            if (!part.run().equals(run)) {
                problem(
                        FindingCode.FOREIGN_SHARD,
                        part.file(),
                        (part.run().isEmpty()
                                        ? "it is not a shard"
                                        : "it is shard " + part.shard().index() + "/"
                                                + part.shard().count() + " of another run")
                                + ", so it was left out",
                        "run every shard with the same shard count, flags, commits, suite files and programs, and the same version of Assay");
                continue;
            }
            Part earlier = shards.putIfAbsent(part.shard().index(), part);
            if (earlier != null) {
                problem(
                        FindingCode.REPEATED_SHARD,
                        part.file(),
                        "shard " + part.shard().index() + "/" + part.shard().count() + " is repeated: it is also in "
                                + earlier.file() + ", which was used",
                        "give each shard's file only once");
            }
        }
        return shards;
    }

    private void problem(FindingCode code, @Nullable String file, String message, String fix) {
        problems.add(Finding.error(code, null, file, message, fix));
    }

    private Results join(List<Results> parts, Map<String, List<String>> order, boolean allPresent) {
        Map<String, SuiteMerger> suites = new LinkedHashMap<>();
        order.forEach((suite, solutions) -> suites.put(suite, new SuiteMerger(solutions)));
        Set<Finding> findings = new LinkedHashSet<>();
        for (Results part : parts) {
            Function<String, SuiteMerger> of = name -> suites.computeIfAbsent(name, key -> new SuiteMerger(List.of()));
            part.suites().forEach(suite -> of.apply(suite.name()).add(suite));
            part.solutions().forEach(row -> of.apply(row.suite()).add(row));
            part.bySolution().forEach((suite, rows) -> rows.forEach(of.apply(suite)::add));
            findings.addAll(part.findings());
        }
        TimedShards.settle(findings, parts);
        List<SuiteInfo> infos = new ArrayList<>();
        List<CaseResult> results = new ArrayList<>();
        List<SolutionResult> solutions = new ArrayList<>();
        suites.values().forEach(suite -> suite.appendTo(infos, results, solutions, allPresent));
        findings.addAll(problems);
        boolean complete = allPresent && parts.stream().allMatch(Results::complete);
        Results whole = ResultsBuilder.builder()
                .command(parts.get(0).command())
                .complete(complete)
                .environment(environment(parts))
                .suites(infos)
                .results(results)
                .solutions(solutions)
                .findings(List.copyOf(findings))
                .comparisons(TimedShards.byName(parts, Results::comparisons, Comparison::name))
                .measurements(TimedShards.byName(parts, Results::measurements, Measurement::name))
                .untimedChanges(TimedShards.untimedChanges(parts))
                .build();
        return whole.kind() == RunKind.VALIDATE
                ? AcceptedFindings.apply(ExpectationFindings.of(whole), AcceptedFindings.listsOf(whole))
                : whole;
    }

    /** The first part's machine, with the others named where they differ. The time is the longest part's. */
    public static Environment environment(List<Results> parts) {
        List<Environment> all = parts.stream().map(Results::environment).toList();
        Environment first = all.get(0);
        Map<String, String> toolchains = new TreeMap<>();
        Map<String, String> sandbox = new LinkedHashMap<>();
        Set<String> processors = new LinkedHashSet<>();
        for (Environment environment : all) {
            environment
                    .toolchains()
                    .forEach((language, version) ->
                            toolchains.merge(language, version, (a, b) -> a.contains(b) ? a : a + "; " + b));
            environment
                    .sandbox()
                    .forEach(
                            (layer, state) -> sandbox.merge(layer, state, (a, b) -> a.equals(SandboxLayer.ON) ? b : a));
            processors.add(requireNonNullElse(environment.processor(), "unknown"));
        }
        Map<String, String> method = new LinkedHashMap<>(first.method());
        method.remove("shard");
        method.put("merged from", Text.count(parts.size(), "part"));
        Double elapsed = all.stream()
                .map(Environment::elapsedSeconds)
                .filter(Objects::nonNull)
                .max(Double::compare)
                .orElse(null);
        return first.withElapsedSeconds(elapsed)
                .withProcessor(processors.size() > 1 ? String.join("; ", processors) : first.processor())
                .withSandbox(sandbox)
                .withToolchains(toolchains)
                .withMethod(method);
    }
}
