package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Verdict;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A failure of a forked Python run never stands. The programs here tell a fork from a cold start on purpose. */
@Tag("slow")
class FastPathVerdictsTest {
    private static final String PRELUDE = "forked = b'-c' in open('/proc/self/cmdline', 'rb').read().split(bytes(1))\n";

    private Assay assay;

    @BeforeEach
    void setUp(@TempDir Path home) {
        Fixtures.assumeInstalled("python3");
        assay = new Assay(home);
        for (int number = 1; number <= 8; number++) {
            assay.write("suite/" + number + ".in", number + "\n");
            assay.write("suite/" + number + ".ans", number + "\n");
        }
    }

    private Assay.Run grade(String source) {
        return assay.saving("grade", "suite", "-s", assay.write("a.py", PRELUDE + source), "-j", "1");
    }

    @Test
    void aWrongAnswerOrACrashOfAForkIsConfirmedCold() {
        assertThat(grade("print(0 if forked else input())").verdicts())
                .hasSize(8)
                .containsOnly(Verdict.AC);
        assertThat(grade("print(input()); assert not forked").verdicts())
                .hasSize(8)
                .containsOnly(Verdict.AC);
    }

    @Test
    void afterOneDifferenceNoForkCanPassACase() {
        assertThat(grade("n = int(input()); print(n if forked == (n == 8) else 0)")
                        .verdicts())
                .containsExactly(
                        Verdict.AC, Verdict.AC, Verdict.AC, Verdict.AC, Verdict.AC, Verdict.AC, Verdict.AC, Verdict.WA);
    }
}
