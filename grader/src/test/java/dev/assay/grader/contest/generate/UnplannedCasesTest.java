package dev.assay.grader.contest.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.suite.PlannedCase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnplannedCasesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            2.in,              ,                  ,                   2.ans
            in/2,              ,                  ,                   out/2
            inputs/input2.txt, ,                  ,                   outputs/output2.txt
            in/main.in,        ,                  ,                   in/main.ans
            2.txt,             ,                  ,                   2.txt.ans
            2.in,              1.in,              1.out,              2.out
            in/in-2.in,        in/1.in,           in/1.out,           in/in-2.out
            in/2.in,           in/1.in,           out/1.out,          out/2.out
            tests/02,          tests/01,          tests/01.a,         tests/02.a
            b/input.txt,       a/input.txt,       a/expected.txt,     b/expected.txt
            input/input07.txt, input/input00.txt, output/output00.txt, output/output07.txt
            """)
    void aNewAnswerIsNamedAsTheSuiteNamesItsOwn(String input, String knownInput, String knownAnswer, String answer) {
        PlannedCase example = knownInput == null ? null : PlannedCase.of(knownInput, knownAnswer, null);
        assertThat(UnplannedCases.answerOf(input, example)).isEqualTo(answer);
    }
}
