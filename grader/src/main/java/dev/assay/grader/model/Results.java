package dev.assay.grader.model;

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
 * @param bisection null unless the command is {@code bisect}
 * @param commits empty unless the command is {@code history}; in git's order
 * @param shard null unless these are one part of a run
 */
public record Results(
        String command,
        boolean complete,
        Environment environment,
        List<SuiteInfo> suites,
        List<CaseResult> results,
        List<SolutionResult> solutions,
        List<Finding> findings,
        List<Comparison> comparisons,
        List<Measurement> measurements,
        List<Counterexample> counterexamples,
        List<Mutant> mutants,
        @Nullable Bisection bisection,
        List<CommitResult> commits,
        @Nullable Shard shard) {

    /** The results of a whole run. */
    public Results(
            String command,
            boolean complete,
            Environment environment,
            List<SuiteInfo> suites,
            List<CaseResult> results,
            List<SolutionResult> solutions,
            List<Finding> findings,
            List<Comparison> comparisons,
            List<Measurement> measurements) {
        this(
                command,
                complete,
                environment,
                suites,
                results,
                solutions,
                findings,
                comparisons,
                measurements,
                List.of(),
                List.of(),
                null,
                List.of(),
                null);
    }

    /** The results of a command that judges solutions, and times nothing repeatedly. */
    public static Results graded(
            String command,
            boolean complete,
            Environment environment,
            List<SuiteInfo> suites,
            List<CaseResult> results,
            List<SolutionResult> solutions,
            List<Finding> findings) {
        return new Results(command, complete, environment, suites, results, solutions, findings, List.of(), List.of());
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
    public Results withFindings(List<Finding> more) {
        List<Finding> all = new ArrayList<>(findings);
        all.addAll(more);
        return withOnlyFindings(all);
    }

    /** These results, with {@code all} in place of the present findings. */
    public Results withOnlyFindings(List<Finding> all) {
        Copy copy = new Copy(this);
        copy.findings = all;
        return copy.results();
    }

    public Results withRows(List<SuiteInfo> otherSuites, List<CaseResult> otherResults) {
        return new Results(
                command,
                complete,
                environment,
                otherSuites,
                otherResults,
                solutions,
                findings,
                comparisons,
                measurements,
                counterexamples,
                mutants,
                bisection,
                commits,
                shard);
    }

    public Results withKind(RunKind kind) {
        Copy copy = new Copy(this);
        copy.command = kind.command();
        return copy.results();
    }

    public Results withComplete(boolean isComplete) {
        Copy copy = new Copy(this);
        copy.complete = isComplete;
        return copy.results();
    }

    public Results withEnvironment(Environment other) {
        Copy copy = new Copy(this);
        copy.environment = other;
        return copy.results();
    }

    public Results withComparisons(List<Comparison> all) {
        Copy copy = new Copy(this);
        copy.comparisons = all;
        return copy.results();
    }

    public Results withMeasurements(List<Measurement> all) {
        Copy copy = new Copy(this);
        copy.measurements = all;
        return copy.results();
    }

    public Results withCounterexamples(List<Counterexample> found) {
        Copy copy = new Copy(this);
        copy.counterexamples = found;
        return copy.results();
    }

    public Results withMutants(List<Mutant> made) {
        Copy copy = new Copy(this);
        copy.mutants = made;
        return copy.results();
    }

    public Results withBisection(Bisection found) {
        Copy copy = new Copy(this);
        copy.bisection = found;
        return copy.results();
    }

    public Results withCommits(List<CommitResult> measured) {
        Copy copy = new Copy(this);
        copy.commits = measured;
        return copy.results();
    }

    public Results asShard(Shard part) {
        Copy copy = new Copy(this);
        copy.shard = part;
        return copy.results();
    }

    /** The fields of some results, while one of them is changed. */
    private static final class Copy {
        private final Results original;
        private String command;
        private boolean complete;
        private Environment environment;
        private List<Finding> findings;
        private List<Comparison> comparisons;
        private List<Measurement> measurements;
        private List<Counterexample> counterexamples;
        private List<Mutant> mutants;
        private @Nullable Bisection bisection;
        private List<CommitResult> commits;
        private @Nullable Shard shard;

        Copy(Results original) {
            this.original = original;
            command = original.command;
            complete = original.complete;
            environment = original.environment;
            findings = original.findings;
            comparisons = original.comparisons;
            measurements = original.measurements;
            counterexamples = original.counterexamples;
            mutants = original.mutants;
            bisection = original.bisection;
            commits = original.commits;
            shard = original.shard;
        }

        Results results() {
            return new Results(
                    command,
                    complete,
                    environment,
                    original.suites,
                    original.results,
                    original.solutions,
                    findings,
                    comparisons,
                    measurements,
                    counterexamples,
                    mutants,
                    bisection,
                    commits,
                    shard);
        }
    }
}
