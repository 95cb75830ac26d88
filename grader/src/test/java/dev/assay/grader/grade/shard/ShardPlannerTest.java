package dev.assay.grader.grade.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.run.batch.Jobs;
import dev.assay.grader.run.batch.SkipRule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShardPlannerTest {
    private static List<GradingJob> jobs(int solutions, int cases, SkipRule rule) {
        return IntStream.range(0, solutions)
                .mapToObj(i -> Jobs.of("s" + i, cases, rule))
                .toList();
    }

    private static List<String> runs(List<GradingJob> jobs) {
        return jobs.stream()
                .flatMap(job -> IntStream.range(0, job.suite().cases().size())
                        .filter(i -> job.share() == null || job.share().get(i))
                        .mapToObj(i -> job.source().name() + "/" + i))
                .toList();
    }

    @Test
    void eachRunGoesToExactlyOneShardAndTheShardsAreBalanced() {
        for (int count = 1; count <= 5; count++) {
            for (int solutions = 1; solutions <= 6; solutions++) {
                List<GradingJob> jobs = jobs(solutions, 7, null);
                List<String> all = new ArrayList<>();
                List<Integer> sizes = new ArrayList<>();
                for (int index = 1; index <= count; index++) {
                    List<String> part = runs(new ShardPlanner(index, count).take(jobs));
                    all.addAll(part);
                    sizes.add(part.size());
                }
                assertThat(all).containsExactlyInAnyOrderElementsOf(runs(jobs));
                assertThat(Collections.max(sizes) - Collections.min(sizes))
                        .as("%d solutions on %d shards", solutions, count)
                        .isLessThanOrEqualTo(1);
            }
        }
    }

    @Test
    void aJobWhoseCasesDependOnEachOtherIsNotSplit() {
        List<GradingJob> jobs = jobs(1, 7, SkipRule.failFast());
        assertThat(new ShardPlanner(1, 2).take(jobs)).isEqualTo(jobs);
        assertThat(new ShardPlanner(2, 2).take(jobs)).isEmpty();
    }
}
