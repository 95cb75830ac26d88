package dev.assay.grader.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadWatchTest {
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
        List<ThreadWatch.Snapshot> snapshots = new ArrayList<>();
        // The figures are milliseconds in each tenth of a second.
        for (long step = 0; step < 10_000_000; step += 1_000_000) {
            snapshots.add(new ThreadWatch.Snapshot(
                    100 * step,
                    (ran + otherRan) * step,
                    stolen * step,
                    Map.of(
                            "1", new ThreadWatch.Use("a.B.c-jmh-worke", ran * step, queued * step),
                            "2", new ThreadWatch.Use(other, otherRan * step, 0))));
        }

        assertThat(ThreadWatch.objection(snapshots, 600_000_000).orElse("")).isEqualTo(objection);
        assertThat(ThreadWatch.objection(snapshots.subList(0, 3), 600_000_000)).isPresent();
    }
}
