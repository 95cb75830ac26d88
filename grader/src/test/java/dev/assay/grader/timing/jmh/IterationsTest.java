package dev.assay.grader.timing.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IterationsTest {
    /** From the count and the milliseconds of the warm-up, and then of the measurement; {@code -} is not set. */
    private static List<String> texts(String plan) {
        String[] words = Arrays.stream(plan.split(" "))
                .map(word -> word.replace("-", ""))
                .toArray(String[]::new);
        return List.of(words[0], nanos(words[1]), "", words[2], nanos(words[3]), "");
    }

    private static String nanos(String millis) {
        return millis.isEmpty() ? "" : millis + "000000";
    }

    private static String shown(Iterations plan) {
        return plan.warmups() + " " + plan.warmupNanos() / 1_000_000 + " " + plan.measured() + " "
                + plan.measuredNanos() / 1_000_000;
    }

    @ParameterizedTest
    @CsvSource({
        "- - - -,       - - - -,          5 200 3 200,     2 100 2 50",
        "- - - -,       5 10000 5 10000,  5 200 3 200,     2 100 2 50",
        "- - - -,       1 50 2 20,        1 50 2 20,       1 50 2 20",
        "- - - -,       0 - 20 1000,      0 200 3 200,     0 200 2 50",
        "9 1000 - -,    5 10000 5 10000,  9 1000 3 200,    9 1000 2 50",
        "- - 4 3000,    5 10000 5 10000,  5 200 4 3000,    2 100 4 3000"
    })
    void optionsRuleAndAnnotationsOnlyShorten(String options, String annotations, String full, String brief) {
        Iterations plan = Iterations.of(texts(options), texts(annotations), "avgt");

        assertThat(shown(plan)).isEqualTo(full);
        assertThat(shown(plan.shortened())).isEqualTo(brief);
    }

    @ParameterizedTest
    @CsvSource({"- - - -, 0 0 1 0", "50 - 100 -, 50 0 100 0"})
    void singleShotsKeepTheirCounts(String annotations, String full) {
        assertThat(shown(Iterations.of(texts("- - - -"), texts(annotations), "ss")))
                .isEqualTo(full);
    }
}
