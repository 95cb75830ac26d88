package dev.assay.grader.report.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressLogTest {
    @Test
    void printsWhileNothingAdvancesAndNotAfterItsEnd() throws InterruptedException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ProgressLog log = new ProgressLog(
                Screen.plain(new PrintStream(bytes, true, StandardCharsets.UTF_8)), Duration.ofMillis(5));
        log.begin("Grading", 4);
        log.advance("a.c", true);
        log.start();
        while (bytes.toString(StandardCharsets.UTF_8).lines().count() < 2) {
            Thread.sleep(5);
        }
        log.stop();
        String printed = bytes.toString(StandardCharsets.UTF_8);
        Thread.sleep(20);

        assertThat(printed.lines()).allMatch(line -> line.endsWith(" s] Grading 1/4, 1 failed: a.c"));
        assertThat(bytes.toString(StandardCharsets.UTF_8)).isEqualTo(printed);
    }
}
