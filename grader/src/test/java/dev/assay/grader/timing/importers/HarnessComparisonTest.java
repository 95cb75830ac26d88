package dev.assay.grader.timing.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class HarnessComparisonTest {
    @TempDir
    Path home;

    private Assay.Run compare(String old, String fresh) {
        Assay assay = new Assay(home);
        Path settings = assay.write("settings.yaml", "benchmarks: [{match: set, better: higher}]");
        return assay.saving("compare", assay.write("old", old), assay.write("new", fresh), "--settings", settings);
    }

    @Test
    void eachFigureIsJudgedInItsOwnDirection() {
        Assay.Run run = compare(
                "time 800 us\nrate 100 MB/s\nstated 100 req/s higher\nset 100 hits\nunknown 100 MB\nallocs 0 allocs/op",
                "time 1.6 ms\nrate 200 MB/s\nstated 50 req/s higher\nset 50 hits\nunknown 200 MB\nallocs 1 allocs/op");

        assertThat(run.code()).isEqualTo(1);
        assertThat(run.results().comparisons())
                .extracting(Comparison::name, Comparison::unit, Comparison::status)
                .containsExactly(
                        tuple("time", "ns/op", Status.REGRESSION),
                        tuple("rate", "MB/s↑", Status.IMPROVEMENT),
                        tuple("stated", "req/s↑", Status.REGRESSION),
                        tuple("set", "hits↑", Status.REGRESSION),
                        tuple("unknown", "MB", Status.INCONCLUSIVE),
                        tuple("allocs", "allocs/op", Status.REGRESSION));
        assertThat(Recorded.messages(run.results(), "better-direction"))
                .hasSize(3)
                .contains("higher is taken to be better for \"MB/s\"");
        assertThat(Recorded.messages(run.results(), "counter-moved")).hasSize(1);
    }

    @Test
    void aCounterThatMovesFailsUntilItHasADirection() {
        assertThat(compare("set 1 ms\nsize 100 kB", "set 1 ms\nsize 1000 kB").code())
                .isEqualTo(1);
        assertThat(compare("set 1 ms\nsize 1000 kB", "set 1 ms\nsize 100 kB").code())
                .isEqualTo(1);
        assertThat(compare("set 1 ms\nsize 100 kB", "set 1 ms\nsize 101 kB").code())
                .isZero();
        assertThat(compare("set 100 kB", "set 1000 kB").code()).isZero();
    }

    @Test
    void aChangedUnitAffectsOnlyItsOwnFigure() {
        Assay.Run run = compare(
                "heap 2 MB lower\nfree 2 MB\nsize 2 kB\nsort 4 ms\nslow 1 ms",
                "heap 2000 kB lower\nfree 2000 kB\nsize 2 kB lower\nsort 40 ticks\nslow 2 ms");

        assertThat(run.results().comparisons())
                .extracting(Comparison::name, Comparison::status)
                .containsExactly(
                        tuple("heap", Status.MISSING),
                        tuple("free", Status.MISSING),
                        tuple("size", Status.NEW),
                        tuple("sort", Status.NEW),
                        tuple("slow", Status.REGRESSION),
                        tuple("sort", Status.MISSING));
        assertThat(run.results().comparisons().get(0).note()).isEqualTo("its unit changed from MB to kB");
    }

    @Test
    void criterionsFolderIsOneSideOfAComparison() {
        Path recorded = Recorded.FOLDER.toAbsolutePath();

        Assay.Run run =
                new Assay(home).saving("compare", recorded.resolve("criterion"), recorded.resolve("criterion.txt"));

        assertThat(run.code()).isZero();
        assertThat(run.results().comparisons())
                .extracting(Comparison::status)
                .containsExactly(Status.INCONCLUSIVE, Status.NEW, Status.INCONCLUSIVE);
    }
}
