package dev.assay.grader.timing.importers;

import static dev.assay.grader.timing.importers.Recorded.file;
import static dev.assay.grader.timing.importers.Recorded.output;
import static dev.assay.grader.timing.importers.Recorded.rows;
import static dev.assay.grader.timing.importers.Recorded.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Results;
import org.junit.jupiter.api.Test;

class PytestBenchmarkFileTest {
    @Test
    void theMedianIsOneSampleWithOrWithoutTheData() {
        String json = text("pytest.json");
        String withoutData = json.replaceAll("\"data\": \\[[^]]*],", "");
        Results results = output(json);

        assertThat(rows(results))
                .containsExactly(
                        "test_s.py::test_sort[10] | score | 186.85 ns/op",
                        "test_s.py::test_sort[1000] | score | 6998.6 ns/op",
                        "test_s.py::test_join | score | 1154 ns/op");
        assertThat(withoutData).doesNotContain("\"data\"");
        assertThat(output(withoutData)).isEqualTo(results);
        assertThat(results.environment().toolchains()).containsEntry("Python", "CPython 3.11.2");
        assertThat(results.environment().startedAt()).endsWith("T15:50:51Z");
    }

    @Test
    void theJsonMayFollowPytestsProgress() {
        assertThat(output("...   [100%]" + text("pytest.json") + "\n3 passed in 1.41s\n"))
                .isEqualTo(file("pytest.json"));
    }
}
