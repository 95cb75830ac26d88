package dev.assay.grader.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineTest {
    @ParameterizedTest
    @CsvSource({"0::/job/step/task, job/memory.max", "4:memory:/job/step, memory/job/memory.limit_in_bytes"})
    void aLimitOnAParentGroupCounts(String groups, String file, @TempDir Path mount) throws IOException {
        Path step = Files.createDirectories(mount.resolve(file).resolveSibling("step"));
        Files.writeString(step.resolve("memory.max"), "max\n");
        Files.writeString(mount.resolve(file), "4096\n");
        assertThat(Machine.groupLimit("9:cpu:/other\n" + groups + "\n", mount.toString()))
                .isEqualTo(4096);
    }

    @ParameterizedTest
    @CsvSource({"256, 8", "2048, 3", "16384, 1"})
    void jobsFitTheCoresAndTheMemory(long limitMiB, int jobs) {
        assertThat(Machine.jobsFor(limitMiB * Units.MIB, 8, 8 * Units.GIB)).isEqualTo(jobs);
    }
}
