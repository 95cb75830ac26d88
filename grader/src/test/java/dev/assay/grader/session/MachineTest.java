package dev.assay.grader.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.support.Units;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineTest {
    @ParameterizedTest
    @CsvSource({"256, 8", "2048, 3", "16384, 1"})
    void jobsFitTheCoresAndTheMemory(long limitMiB, int jobs) {
        assertThat(Machine.jobsFor(limitMiB * Units.MIB, 8, 8 * Units.GIB)).isEqualTo(jobs);
    }
}
