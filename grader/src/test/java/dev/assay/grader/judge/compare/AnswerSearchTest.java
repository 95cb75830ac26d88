package dev.assay.grader.judge.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.suite.CompareMode;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class AnswerSearchTest {
    private static final Settings CONTAINS = Settings.NONE.with(Setting.COMPARE, CompareMode.CONTAINS);
    private static final List<String> WORDS = List.of("a", "A", "b", "1", "1.0", "1.1", "1.2");

    private final OutputComparator comparator = new OutputComparator();

    /** Empty if the output is accepted. */
    private String message(String output, String answer, Settings settings) throws IOException {
        return comparator
                .compare(
                        ByteSource.of(output.getBytes(UTF_8)),
                        ByteSource.of(answer.getBytes(UTF_8)),
                        CompareRules.of(settings))
                .map(Mismatch::message)
                .orElse("");
    }

    private static List<String> words(SplittableRandom random, int count, int from, int to) {
        return random.ints(count, from, to).mapToObj(WORDS::get).toList();
    }

    @Test
    void agreesWithComparingTheTokensAtEveryStart() throws IOException {
        for (int seed = 0; seed < 1500; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int from = random.nextInt(5);
            List<String> answer = words(random, random.nextInt(5), from, from + 3);
            List<String> output = words(random, random.nextInt(14), from, from + 3);
            Settings rules = Settings.NONE.with(Setting.IGNORE_CASE, random.nextBoolean());
            rules = random.nextBoolean() ? rules.with(Setting.FLOAT_TOLERANCE, 0.1) : rules;
            boolean expected = false;
            for (int at = 0; at + answer.size() <= output.size(); at++) {
                expected |= message(
                                String.join(" ", output.subList(at, at + answer.size())),
                                String.join(" ", answer),
                                rules)
                        .isEmpty();
            }
            assertThat(message(String.join("\n", output), String.join(" ", answer), CONTAINS.over(rules))
                            .isEmpty())
                    .as("seed %d", seed)
                    .isEqualTo(expected);
        }
    }

    @Test
    void matchesWholeTokensOfACleanedAnswer() throws IOException {
        assertThat(message("Sum: 3 bye", "\ufeff3\r\n", CONTAINS)).isEmpty();
        assertThat(message("Sum: 13", "3", CONTAINS)).startsWith("the output does not contain the answer");
        assertThat(message("x " + "7".repeat(2001), "7".repeat(2000), CONTAINS)).isNotEmpty();
    }

    @Test
    void repeatedNumbersDoNotExhaustTheSearch() throws IOException {
        Settings rounded = CONTAINS.with(Setting.FLOAT_TOLERANCE, 1e-6);
        assertThat(message("0 ".repeat(20_000) + "1.0", "0 ".repeat(10_000) + "1", rounded))
                .isEmpty();
    }

    @Test
    void aLongAnswerIsRefused() {
        assertThatThrownBy(() -> message("x", "y".repeat(AnswerSearch.MAX_ANSWER_BYTES + 1), CONTAINS))
                .hasMessageContaining("answers of up to 4");
    }

    @Test
    void aRejectionSaysWhenExtraTextIsTheOnlyDifference() throws IOException {
        assertThat(message("Enter two numbers: 3\n", "3\n", Settings.NONE))
                .endsWith("extra text, such as a prompt; --compare contains would accept this output");
        assertThat(message("n? 3\nn? 4\n", "3\n4\n", Settings.NONE)).endsWith("within the answer or joined to it");
        assertThat(message("Sum=3\n", "3\n", Settings.NONE)).endsWith("within the answer or joined to it");
        assertThat(message("3 9 4", "3 4", Settings.NONE)).doesNotContain("extra text");
        assertThat(message("Sum: 4", "3", Settings.NONE)).doesNotContain("extra text");
        assertThat(message("Sum:", "", Settings.NONE)).doesNotContain("extra text");
    }
}
