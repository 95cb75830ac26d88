package dev.assay.grader.contest.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.TestCase.CaseConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaseKeysTest {
    @TempDir
    Path home;

    private String key(String name, String input, String extraFile, CaseConfig config) throws IOException {
        Path files = Files.createDirectory(home.resolve(name + ".files"));
        Files.writeString(files.resolve("extra.txt"), extraFile);
        Path file = Files.writeString(home.resolve(name + ".in"), input);
        return CaseKeys.of(new TestCase(name, file, file, config.withFiles(files)))
                .hex();
    }

    @Test
    void aKeyFollowsWhatProgramsReadAndNotWhereTheCaseLies() throws IOException {
        CaseConfig plain = CaseConfig.NONE;
        String first = key("a", "1", "x", plain);

        assertThat(key("b", "1", "x", plain.worth("other", 5.0))).isEqualTo(first);
        assertThat(List.of(
                        first,
                        key("c", "2", "x", plain),
                        key("d", "1", "y", plain),
                        key("e", "1", "x", plain.withArgs(List.of("-v"))),
                        key("f", "1", "x", plain.withValidatorArgs(Map.of("", List.of("n=1"))))))
                .doesNotHaveDuplicates();
    }
}
