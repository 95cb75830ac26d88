package dev.assay.grader.suite.formats.kattis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TimeLimitWriterTest {
    @Test
    void addsTheLimitAndKeepsEveryOtherByte() throws IOException {
        Map<String, String> files = Map.of(
                "name: å # why", "name: å # why\nlimits:\n  time_limit: 2\n",
                "limits: # these\r\n    # a\r\n    memory: 9\r\n",
                        "limits: # these\r\n    time_limit: 2\r\n    # a\r\n    memory: 9\r\n",
                "limits:\nname: a\n", "limits:\n  time_limit: 2\nname: a\n",
                "limits:\n  time_limit: # later\n", "limits:\n  time_limit: 2 # later\n",
                "limits: {memory: 9}\n", "limits: {time_limit: 2, memory: 9}\n",
                "limits: {}\n", "limits: {time_limit: 2}\n");
        for (Map.Entry<String, String> file : files.entrySet()) {
            for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
                assertThat(new String(
                                TimeLimitWriter.withLimit(("\ufeff" + file.getKey()).getBytes(charset), "2"), charset))
                        .isEqualTo("\ufeff" + file.getValue());
            }
        }
        assertThatThrownBy(() -> TimeLimitWriter.withLimit("{name: a}".getBytes(UTF_8), "2"))
                .hasMessageContaining("layout");
    }
}
