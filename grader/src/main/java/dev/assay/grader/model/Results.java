package dev.assay.grader.model;

import dev.assay.grader.support.Buildable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one command found out. This is the results file, field for field.
 *
 * @param command the name of the command that made it; to branch on it, use {@link #kind}
 * @param complete false if the run was interrupted, or if a merge lacks a part
 * @param results by suite, then solution, then case, whatever order they ran in
 * @param overall always follows from the comparisons, whatever is given
 * @param untimedChanges the changed methods that no benchmark runs
 * @param bisection null unless the command is {@code bisect}
 * @param commits empty unless the command is {@code history}; in git's order
 * @param shard null unless these are one part of a run
 */
@Buildable
public record Results(
        String command,
        boolean complete,
        Environment environment,
        List<SuiteInfo> suites,
        List<CaseResult> results,
        List<SolutionResult> solutions,
        List<Finding> findings,
        List<Comparison> comparisons,
        List<String> untimedChanges,
        @Nullable Overall overall,
        List<Measurement> measurements,
        List<Counterexample> counterexamples,
        List<Mutant> mutants,
        @Nullable Bisection bisection,
        List<CommitResult> commits,
        @Nullable Shard shard)
        implements ResultsBuilder.With {

    public Results {
        overall = comparisons.isEmpty() ? null : Overall.of(comparisons);
    }

    public RunKind kind() {
        return RunKind.of(command);
    }

    /** The case results by suite and then by solution, all in their order. */
    public Map<String, Map<String, List<CaseResult>>> bySolution() {
        Map<String, Map<String, List<CaseResult>>> rows = new LinkedHashMap<>();
        for (CaseResult result : results) {
            rows.computeIfAbsent(result.suite(), suite -> new LinkedHashMap<>())
                    .computeIfAbsent(result.solution(), solution -> new ArrayList<>())
                    .add(result);
        }
        return rows;
    }

    /** These results, with {@code more} findings after the present ones. */
    public Results plusFindings(List<Finding> more) {
        List<Finding> all = new ArrayList<>(findings);
        all.addAll(more);
        return withFindings(all);
    }

    public Results withKind(RunKind kind) {
        return withCommand(kind.command());
    }
}
