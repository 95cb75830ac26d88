package dev.assay.grader.contest.validate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InputSpoilerTest {
    private static Map<String, String> spoilFirst(String... inputs) {
        return new InputSpoiler(List.of(inputs), List.of()).spoil(inputs[0]);
    }

    @Test
    void aCountedListIsSpoiltInEveryWay() {
        assertThat(spoilFirst("2\n5 6\n", "1\n7\n", "3\n1 2 3\n").values())
                .containsExactly(
                        "\1\0\177\u00ff\n",
                        "2\n5 6\njunk?!#~\n",
                        "2\n5\n",
                        "2 \n5 6\n",
                        "02\n5 6\n",
                        "340282366920938463463374607431768211458\n5 6\n",
                        "2\n5 340282366920938463463374607431768211462\n");
    }

    @Test
    void aListThatRunsToTheEndIsNotCutShort() {
        assertThat(spoilFirst("2 5 6\n", "1 7\n", "3 1\n")).doesNotContainKey("its last value missing");
    }

    @Test
    void whatARealInputHasIsNoFault() {
        assertThat(spoilFirst("10\n", "0011\n", "1".repeat(50) + "\n").keySet())
                .noneMatch(key -> key.contains("number"));
        assertThat(new InputSpoiler(List.of("1\n"), List.of("7".repeat(30))).spoil("1\n"))
                .doesNotContainKey("a first number of 39 digits");
        assertThat(spoilFirst("hello\n", "how  are you?\n")).containsOnlyKeys("nothing but binary bytes");
    }
}
