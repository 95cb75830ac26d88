package dev.assay.grader.batch.shard;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.batch.ValidationShare;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Shard;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.scoring.SolutionScorer;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramBuilder;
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

/** Deals a run's work into shards. Every shard deals alike, from the same arguments, and keeps its own hand. */
public final class ShardPlanner {
    private final int index;
    private final int count;
    private final long[] loads;
    private final RunDigest run = new RunDigest();
    private final Map<String, List<String>> solutions = new LinkedHashMap<>();
    private final Map<String, GradingJob> parts = new HashMap<>();

    /** For shard {@code index}, from 1, of {@code count}. */
    public ShardPlanner(int index, int count) {
        this.index = index;
        this.count = count;
        this.loads = new long[count];
    }

    /** Our part of grading. */
    public List<GradingJob> takeEntries(List<Suite> suites, List<GradingJob> entries, ProgramBuilder builder)
            throws IOException {
        List<GradingJob> ours = new ArrayList<>();
        for (Suite suite : suites) {
            List<GradingJob> own = entries.stream()
                    .filter(entry -> entry.suite().name().equals(suite.name()))
                    .toList();
            describe(suite, own.stream().map(GradingJob::source).toList(), builder);
            ours.addAll(take(own));
        }
        return ours;
    }

    /** Our part of validating. A suite's checks go whole, and so does each example; a suite that infers its limit, too. */
    public ValidationShare takeValidation(List<Suite> suites, ProgramBuilder builder) throws IOException {
        Set<String> checked = new HashSet<>();
        Set<String> examples = new HashSet<>();
        for (Suite suite : suites) {
            describe(
                    suite,
                    suite.examples().stream()
                            .map(example -> Source.example(example, suite))
                            .toList(),
                    builder);
            boolean together = ValidationShare.infersLimit(suite);
            if (takesWhole(
                    suite.cases().size() * (together ? 1L + suite.examples().size() : 1))) {
                checked.add(suite.name());
            }
            for (ReferenceSolution example : suite.examples()) {
                if (together
                        ? checked.contains(suite.name())
                        : takesWhole(suite.cases().size())) {
                    examples.add(suite.name() + "\0" + example.name());
                }
            }
        }
        return new ValidationShare() {
            @Override
            public boolean checks(Suite suite) {
                return checked.contains(suite.name());
            }

            @Override
            public boolean runs(Suite suite, ReferenceSolution example) {
                return examples.contains(suite.name() + "\0" + example.name());
            }
        };
    }

    /** Adds a suite's work to the run's digest, so that a merge can recognise a shard of another run. */
    private void describe(Suite suite, List<Source> sources, ProgramBuilder builder) throws IOException {
        run.addSuite(suite, sources, builder);
        solutions.put(suite.name(), sources.stream().map(Source::name).toList());
    }

    /** Gives work that cannot be split to the shard with least so far. True if that is ours. */
    private boolean takesWhole(long runs) {
        int least = 0;
        for (int shard = 1; shard < count; shard++) {
            least = loads[shard] < loads[least] ? shard : least;
        }
        loads[least] += Math.max(1, runs);
        return least == index - 1;
    }

    /**
     * Our part of one suite's entries. Solutions go whole while there is one for every shard, so that each is built once.
     * The rest go case by case, which evens the shards out; but not one whose cases depend on each other.
     */
    private List<GradingJob> take(List<GradingJob> entries) {
        List<GradingJob> ours = new ArrayList<>();
        int whole = entries.size() - entries.size() % count;
        for (int i = 0; i < entries.size(); i++) {
            GradingJob entry = entries.get(i);
            int cases = entry.suite().cases().size();
            if (i < whole || entry.skipRule() != null || entry.suite().rules().scoring() != null || cases < 2) {
                if (takesWhole(cases)) {
                    ours.add(entry);
                }
                continue;
            }
            BitSet share = new BitSet();
            for (int test = 0; test < cases; test++) {
                share.set(test, takesWhole(1));
            }
            if (!share.isEmpty()) {
                ours.add(entry.withShare(share));
                parts.put(entry.suite().name() + "\0" + entry.source().name(), entry.withShare(share));
            }
        }
        return ours;
    }

    /** Marks results as this shard's. The row of a solution that was split covers the cases that ran here. */
    public Results stamp(Results results) {
        Map<String, Map<String, List<CaseResult>>> rows = results.bySolution();
        List<SolutionResult> summed = new ArrayList<>();
        for (SolutionResult row : results.solutions()) {
            GradingJob part = parts.get(row.suite() + "\0" + row.solution());
            if (part == null) {
                summed.add(row);
                continue;
            }
            List<SuiteInfo.CaseInfo> cases = requireNonNull(part.share()).stream()
                    .mapToObj(test -> new SuiteInfo.CaseInfo(
                            part.suite().cases().get(test).name(), null, null))
                    .toList();
            summed.add(SolutionScorer.of(
                    new SuiteInfo(row.suite(), "", row.timeLimitSeconds(), 0, 0, "", cases),
                    row,
                    rows.getOrDefault(row.suite(), Map.of()).getOrDefault(row.solution(), List.of())));
        }
        Environment environment = results.environment().withMethod("shard", index + " of " + count);
        return Results.graded(
                        results.command(),
                        results.complete(),
                        environment,
                        results.suites(),
                        results.results(),
                        summed,
                        results.findings())
                .asShard(new Shard(index, count, run.hex(results.command()), solutions));
    }
}
