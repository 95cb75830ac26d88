package dev.assay.grader.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.json.ResultsFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunKindTest {
    @ParameterizedTest
    @CsvSource({"grade, GRADE", "validate, VALIDATE", "bench, BENCH", "compare, COMPARE", "gate, GATE", "future, OTHER"
    })
    void aSavedFileKeepsItsCommandEvenIfItIsUnknown(String command, RunKind kind) throws IOException {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        ResultsFile.write(SampleResults.run(command).build(), saved);

        Results opened = ResultsFile.read("saved.json", () -> new ByteArrayInputStream(saved.toByteArray()));

        assertThat(opened.kind()).isEqualTo(kind);
        assertThat(opened.command()).isEqualTo(command);
        assertThat(saved.toString(UTF_8)).doesNotContain("\"kind\"");
    }
}
