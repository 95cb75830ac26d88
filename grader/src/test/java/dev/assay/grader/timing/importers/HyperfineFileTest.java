package dev.assay.grader.timing.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.timing.saved.EarlierRuns;
import dev.assay.grader.timing.saved.SavedRun;
import dev.assay.grader.timing.saved.UnpairedComparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HyperfineFileTest {
    private Path home;

    @BeforeEach
    void setUp(@TempDir Path directory) {
        home = directory;
    }

    private SavedRun read(String entries) throws IOException {
        return SavedRun.read(Files.writeString(home.resolve("r.json"), "{\"results\": [" + entries + "]}"), "r");
    }

    @Test
    void version1RowsAreNamedByTheirParametersAndAnEarlierPeakIsLeftOut() throws IOException {
        assertThat(read("""
                {"command": "w", "mean": 1, "memory_usage_byte": [900], "parameters": {"n": "100"}},
                {"command": "w", "mean": 1, "memory_usage_byte": [900], "parameters": {"n": "10"}}""").results().measurements())
                .extracting(Measurement::name, Measurement::metric)
                .containsExactly(
                        tuple("w (n = 100)", "wall"), tuple("w (n = 100)", "memory"), tuple("w (n = 10)", "wall"));
    }

    @Test
    void version2HasEveryMetricOfEveryRun() throws IOException {
        SavedRun run = read("""
                {"command": "./w", "name": "w", "measurements": [
                  {"time_wall_clock": {"value": 2, "unit": "second"}, "time_cpu": {"value": 1, "unit": "second"},
                   "memory_peak_resident": {"value": 900, "unit": "byte"}, "exit_code": 3}]}""");

        assertThat(run.results().measurements())
                .extracting(Measurement::name, Measurement::metric, Measurement::value)
                .containsExactly(tuple("w", "cpu", 1.0), tuple("w", "wall", 2.0), tuple("w", "memory", 900.0));
        assertThat(run.failures()).hasSize(1);
    }

    @Test
    void aMeanCpuTimeIsNoSurerThanTheWallTimes() throws IOException {
        String entry =
                "{\"command\": \"w\", \"user\": %s, \"system\": 0, \"mean\": 0.004, \"times\": [0, 0.012, 0, 0.008, 0, 0.004]}";
        EarlierRuns old = EarlierRuns.of(read(entry.replace("%s", "0.00002")));
        for (String cpu : List.of("0.0004", "0.4")) {
            Results results = UnpairedComparison.compare(
                    old, read(entry.replace("%s", cpu)), (name, metric) -> OptionalDouble.of(0.05), 0.05);

            assertThat(results.comparisons().get(0).status())
                    .isEqualTo(cpu.equals("0.4") ? Comparison.Status.REGRESSION : Comparison.Status.INCONCLUSIVE);
        }
    }
}
