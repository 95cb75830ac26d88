package dev.assay.grader.grade.shard;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.Shard;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.SuiteInfoCaseInfoBuilder;
import dev.assay.grader.model.scoring.SolutionScorer;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.run.batch.ValidationShare;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Suite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Splits a run's work into shards. Each shard computes the same partition from the same arguments, and runs its part.
 */
public final class ShardPlanner {
    private final int index;
    private final int count;
    private final long[] loads;
    private final RunDigest run = new RunDigest();
    private final Map<String, List<String>> solutions = new LinkedHashMap<>();
    private final Map<String, GradingJob> splitJobs = new HashMap<>();

    /** For shard {@code index}, from 1, of {@code count}. */
    public ShardPlanner(int index, int count) {
        this.index = index;
        this.count = count;
        this.loads = new long[count];
    }

    /** This shard's part of the grading jobs. */
    public List<GradingJob> takeJobs(List<Suite> suites, List<GradingJob> jobs, ProgramMaker builder)
            throws IOException {
        List<GradingJob> taken = new ArrayList<>();
        for (Suite suite : suites) {
            List<GradingJob> own = jobs.stream()
                    .filter(job -> job.suite().name().equals(suite.name()))
                    .toList();
            describe(suite, own.stream().map(GradingJob::source).toList(), builder);
            taken.addAll(take(own));
        }
        return taken;
    }

    /**
     * This shard's part of a validation. A suite's checks are never split, nor is a reference solution's run. A suite
     * that infers its time limit goes to one shard as a whole.
     */
    public ValidationShare takeValidation(List<Suite> suites, ProgramMaker builder) throws IOException {
        Set<String> checked = new HashSet<>();
        Set<String> references = new HashSet<>();
        for (Suite suite : suites) {
            describe(
                    suite,
                    suite.referenceSolutions().stream()
                            .map(reference -> Source.reference(reference, suite))
                            .toList(),
                    builder);
            boolean together = suite.infersTimeLimit();
            if (assign(suite.cases().size()
                    * (together ? 1L + suite.referenceSolutions().size() : 1))) {
                checked.add(suite.name());
            }
            for (ReferenceSolution reference : suite.referenceSolutions()) {
                if (together
                        ? checked.contains(suite.name())
                        : assign(suite.cases().size())) {
                    references.add(suite.name() + "\0" + reference.name());
                }
            }
        }
        return new ValidationShare() {
            @Override
            public boolean checks(Suite suite) {
                return checked.contains(suite.name());
            }

            @Override
            public boolean runs(Suite suite, ReferenceSolution reference) {
                return references.contains(suite.name() + "\0" + reference.name());
            }
        };
    }

    /** Adds a suite's work to the run's digest, so that a merge can recognise a shard of another run. */
    private void describe(Suite suite, List<Source> sources, ProgramMaker builder) throws IOException {
        run.addSuite(suite, sources, builder);
        solutions.put(suite.name(), sources.stream().map(Source::name).toList());
    }

    /** Gives work that cannot be split to the shard that has the least work so far. True if that is this shard. */
    private boolean assign(long runs) {
        int least = 0;
        for (int shard = 1; shard < count; shard++) {
            least = loads[shard] < loads[least] ? shard : least;
        }
        loads[least] += Math.max(1, runs);
        return least == index - 1;
    }

    /**
     * This shard's part of one suite's jobs. Each shard gets the same number of whole jobs, so that those solutions are
     * built only once. The remaining jobs are split by case to balance the shards, unless their cases depend on each
     * other.
     */
    List<GradingJob> take(List<GradingJob> jobs) {
        List<GradingJob> taken = new ArrayList<>();
        int whole = jobs.size() - jobs.size() % count;
        for (int i = 0; i < jobs.size(); i++) {
            GradingJob job = jobs.get(i);
            int cases = job.suite().cases().size();
            if (i < whole || job.skipRule() != null || job.suite().config().scoring() != null || cases < 2) {
                if (assign(cases)) {
                    taken.add(job);
                }
                continue;
            }
            BitSet share = new BitSet();
            for (int test = 0; test < cases; test++) {
                share.set(test, assign(1));
            }
            if (!share.isEmpty()) {
                taken.add(job.withShare(share));
                splitJobs.put(job.suite().name() + "\0" + job.source().name(), job.withShare(share));
            }
        }
        return taken;
    }

    /** Marks results as this shard's. The row of a solution that was split covers the cases that ran here. */
    public Results markAsShard(Results results) {
        Map<String, Map<String, List<CaseResult>>> rows = results.bySolution();
        List<SolutionResult> summed = new ArrayList<>();
        for (SolutionResult row : results.solutions()) {
            GradingJob part = splitJobs.get(row.suite() + "\0" + row.solution());
            if (part == null) {
                summed.add(row);
                continue;
            }
            List<SuiteInfo.CaseInfo> cases = requireNonNull(part.share()).stream()
                    .mapToObj(test -> SuiteInfoCaseInfoBuilder.builder()
                            .name(part.suite().cases().get(test).name())
                            .build())
                    .toList();
            summed.add(SolutionScorer.of(
                    new SuiteInfo(row.suite(), "", row.timeLimitSeconds(), 0, 0, "", cases, null, null, null),
                    row,
                    rows.getOrDefault(row.suite(), Map.of()).getOrDefault(row.solution(), List.of())));
        }
        Environment environment = results.environment().withMethod("shard", index + " of " + count);
        return ResultsBuilder.builder()
                .command(results.command())
                .complete(results.complete())
                .environment(environment)
                .suites(results.suites())
                .results(results.results())
                .solutions(summed)
                .findings(results.findings())
                .build()
                .withShard(new Shard(index, count, run.hex(results.command()), solutions));
    }
}
