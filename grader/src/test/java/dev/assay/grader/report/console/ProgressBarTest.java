package dev.assay.grader.report.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.support.Progress;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ProgressBarTest {
    private static final String ERASE_LINE = "\r\033[K";

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final PrintStream stream = new PrintStream(bytes, true, UTF_8);

    /** Runs two of four steps, one of which fails, and returns the last frame before the bar is erased. */
    private String frameAtHalfWay(boolean colour, int columns, String subject) throws InterruptedException {
        Progress bar = ProgressBar.on(new Screen(stream, true, colour, columns));
        bar.begin("Grading", 4);
        bar.advance("first", true);
        bar.advance(subject, false);
        while (!bytes.toString(UTF_8).contains("2/4")) {
            Thread.sleep(5);
        }
        bar.end();
        assertThat(bytes.toString(UTF_8)).endsWith(ERASE_LINE);
        List<String> frames = List.of(bytes.toString(UTF_8).split("\r\033\\[K"));
        return frames.get(frames.size() - 1);
    }

    @Test
    void showsTheStepsTheFailuresAndTheLatestSubject() throws InterruptedException {
        assertThat(frameAtHalfWay(false, 100, "a.c\033[2J"))
                .startsWith("Grading ━━━━━━━━━━────────── 2/4  1 failed")
                .endsWith("  a.c\\x1b[2J");
    }

    @Test
    void turnsYellowAfterAFailure() throws InterruptedException {
        assertThat(frameAtHalfWay(true, 100, "a.c")).contains("\033[33m━", "\033[31m  1 failed");
    }

    @Test
    void leavesOutWhatWouldWrapOnANarrowTerminal() throws InterruptedException {
        assertThat(frameAtHalfWay(false, 30, "a-long-name.c")).isEqualTo("Grading ━━━─── 2/4  1 failed");
    }

    @Test
    void writesNothingToAFileOrAPipe() {
        Progress bar = ProgressBar.on(Screen.plain(stream));
        bar.begin("Grading", 1);
        bar.advance("a.c", false);
        bar.end();

        assertThat(bytes.toByteArray()).isEmpty();
    }
}
