package dev.assay.grader.contest.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.contest.stress.grammar.GrammarInputs;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextShrinkerTest {
    /** The grammar is always the validator. Without its help, the shrinker must guess the counts. */
    private static String shrink(String grammar, boolean helps, String text, Predicate<String> fails) {
        GrammarInputs inputs = GeneratedInputsTest.inputsOf(grammar);
        assertThat(inputs.parse(text)).isPresent();
        return TextShrinker.shrink(
                text,
                helps ? List.of(inputs) : List.of(),
                smaller -> inputs.parse(smaller).isPresent() && fails.test(smaller),
                () -> false);
    }

    @Test
    void aListOf300WithAFaultThatNeedsThreeComesBackWithThree() {
        for (String separator : List.of("SPACE", "NEWLINE")) {
            for (int seed = 0; seed < 4; seed++) {
                String numbers = new SplittableRandom(seed)
                        .ints(300, 1, 1_000_000)
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(separator.equals("SPACE") ? " " : "\n"));
                String shrunk = shrink(
                        "INT(1, 300, n) NEWLINE REP(n, " + separator + ") INT(1, 10^6) END NEWLINE",
                        seed % 2 == 0,
                        "300\n" + numbers + "\n",
                        text -> text.lines()
                                        .skip(1)
                                        .flatMap(line -> Stream.of(line.split(" ")))
                                        .filter(token -> Integer.parseInt(token) >= 950_000)
                                        .count()
                                >= 3);
                assertThat(shrunk.split("\\s")).containsExactly("3", "950000", "950000", "950000");
            }
        }
    }

    @Test
    void countsFollowInTextsGridsParallelListsAndTests() {
        for (boolean helps : List.of(true, false)) {
            assertThat(shrink(
                            "INT(1, 99, n) NEWLINE REGEX(\"[0-2]+\", s) NEWLINE ASSERT(STRLEN(s) == n)",
                            helps,
                            "9\n001021100\n",
                            text -> text.contains("21")))
                    .isEqualTo("2\n21\n");
            assertThat(shrink(
                            "INT(1, 9, h) SPACE INT(1, 9, w) NEWLINE REP(h) REGEX(\"[.#]+\", s) ASSERT(STRLEN(s) == w) NEWLINE END",
                            helps,
                            "3 4\n....\n..#.\n....\n",
                            text -> text.contains("#")))
                    .isEqualTo("1 1\n#\n");
            assertThat(shrink(
                            "INT(1, 9, n) NEWLINE REP(2) REP(n, SPACE) INT(-9, 9) END NEWLINE END",
                            helps,
                            "4\n5 6 -7 8\n4 3 2 1\n",
                            text -> text.matches("\\d\n[^\n]*-7[^\n]*\n.+\n")))
                    .isEqualTo("1\n-7\n0\n");
            assertThat(shrink(
                            "INT(1, 9, t) NEWLINE REP(t) INT(1, 9, n) NEWLINE REP(n, SPACE) INT(0, 99) END NEWLINE END",
                            helps,
                            "3\n2\n5 6\n3\n4 77 2\n2\n8 9\n",
                            text -> text.contains("77")))
                    .isEqualTo("1\n1\n77\n");
        }
    }

    @Test
    void aGrammarMovesNumbersIntoTheirNewRanges() {
        String grammar = "INT(1, 99, n) NEWLINE INT(n, n) SPACE INT(2 * n, 2 * n) SPACE INT(0, 999) NEWLINE";
        assertThat(shrink(grammar, true, "40\n40 80 777\n", text -> text.contains("777")))
                .isEqualTo("1\n1 2 777\n");
    }
}
