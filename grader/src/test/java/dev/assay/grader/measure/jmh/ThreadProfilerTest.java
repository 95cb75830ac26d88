package dev.assay.grader.measure.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Isolated("it measures times")
class ThreadProfilerTest {
    @ParameterizedTest
    @CsvSource({
        "95, 0, main, 0, 0, ''",
        "50, 45, main, 0, 0, ''",
        "60, 0, main, 0, 35, ''",
        "95, 0, C2 CompilerThre, 90, 0, ''",
        "60, 0, GC Thread#0, 35, 0, ''",
        "60, 0, main, 0, 0, it spends time waiting",
        "95, 0, ForkJoinPool.co, 60, 0, it runs several threads"
    })
    void aDuetFitsOneBusyThread(int ran, int queued, String other, int otherRan, int stolen, String objection) {
        List<ThreadProfiler.Snapshot> snapshots = new ArrayList<>();
        // The numbers are milliseconds in each tenth of a second.
        for (long step = 0; step < 10_000_000; step += 1_000_000) {
            snapshots.add(new ThreadProfiler.Snapshot(
                    100 * step,
                    (ran + otherRan) * step,
                    stolen * step,
                    Map.of(
                            "1", new ThreadProfiler.Use("a.B.c-jmh-worke", ran * step, queued * step),
                            "2", new ThreadProfiler.Use(other, otherRan * step, 0))));
        }

        Optional<ThreadProfiler.ThreadProfile> threadProfile = ThreadProfiler.threadProfile(snapshots, 600_000_000);
        Optional<ThreadProfiler.ThreadProfile> glimpse =
                ThreadProfiler.threadProfile(snapshots.subList(0, 3), 600_000_000);

        assertThat(ThreadProfiler.objection(threadProfile, threadProfile, 0.05).orElse(""))
                .isEqualTo(objection);
        assertThat(ThreadProfiler.objection(glimpse, threadProfile, 0.05))
                .contains(objection.isEmpty() ? ThreadProfiler.TOO_SHORT : objection);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0.08, 0.05, false",
        "0.08, 0, 0.05, false",
        "0.08, 0.09, 0.05, true",
        "0, 0.08, 0.2, true",
        "0, 0.01, 0.01, true"
    })
    void aWaitOnOneSideRulesOutADuetIfItCouldMatter(double old, double now, double threshold, boolean fits) {
        assertThat(ThreadProfiler.objection(
                        Optional.of(new ThreadProfiler.ThreadProfile(0, old)),
                        Optional.of(new ThreadProfiler.ThreadProfile(0, now)),
                        threshold))
                .isEqualTo(fits ? Optional.empty() : Optional.of("one side waits more"));
    }
}
