package dev.assay.grader.judge.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Difference;
import dev.assay.grader.model.Difference.Excerpt;
import java.util.List;
import org.junit.jupiter.api.Test;

class MismatchLocationTest {
    private static Difference difference(String output, String answer, String flags) {
        return Comparing.compare(Comparing.text(output), Comparing.text(answer), Comparing.rules(flags))
                .orElseThrow()
                .difference();
    }

    @Test
    void showsTwoLinesOnEachSideAndMarksTheToken() {
        Difference difference = difference("1\n2\n3\né 45\n5\n6\n7\n", "1 2 3\r\né 46 5\r\n", "");
        assertThat(difference.actual()).isEqualTo(new Excerpt(2, List.of("2", "3", "é 45", "5", "6"), 2, 2, 4));
        assertThat(difference.expected()).isEqualTo(new Excerpt(1, List.of("1 2 3", "é 46 5"), 1, 2, 4));
    }

    @Test
    void marksTheEndOfTheText() {
        assertThat(difference("", "1", "").actual()).isEqualTo(new Excerpt(1, List.of(), 0, 0, 0));
        assertThat(difference("1\n", "1 2", "").actual()).isEqualTo(new Excerpt(1, List.of("1"), 1, 0, 0));
        assertThat(difference("1", "1 2", "").actual()).isEqualTo(new Excerpt(1, List.of("1"), 1, 0, 0));
    }

    @Test
    void marksWhiteSpaceThatCounts() {
        Difference difference = difference("\n1\n", "\n1\r\n", "--compare exact");
        assertThat(difference.expected()).isEqualTo(new Excerpt(1, List.of("", "1\r"), 1, 1, 2));
        assertThat(difference.actual()).isEqualTo(new Excerpt(1, List.of("", "1"), 1, 1, 1));
    }

    @Test
    void cutsLongLinesBetweenCharacters() {
        String side = "€€ ".repeat(30_000);
        Excerpt excerpt = difference("0\n" + side + "x " + side + "\n0", "0\n" + side + "y " + side + "\n0", "")
                .actual();
        assertThat(excerpt.firstLine()).isEqualTo(2);
        assertThat(excerpt.lines()).singleElement().asString().matches("…[€ ]{15,30}x[€ ]{15,30}…");
        assertThat(excerpt.lines().get(0).substring(excerpt.markFrom(), excerpt.markTo()))
                .isEqualTo("x");
    }

    @Test
    void countsLinesAndTokensAcrossBuffers() {
        String before = "1 2\n".repeat(40_000) + "33 ".repeat(50_000);
        assertThat(Comparing.judge(before + "4", before + "5", ""))
                .isEqualTo("line 40001, token 50001: expected 5, got 4");
    }
}
