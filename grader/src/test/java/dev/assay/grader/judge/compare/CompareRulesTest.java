package dev.assay.grader.judge.compare;

import static dev.assay.grader.judge.compare.Comparing.ACCEPTED;
import static dev.assay.grader.judge.compare.Comparing.judge;
import static dev.assay.grader.judge.compare.Comparing.rules;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.support.BadValueException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareRulesTest {
    private static CompareRules kattis(String flags) {
        return CompareRules.kattis(flags.isEmpty() ? List.of() : List.of(flags.split(" ")));
    }

    @ParameterizedTest
    @CsvSource({
        "'', 'yes  1', YES 1, true",
        "'', 1.0, 1, false",
        "case_sensitive, yes, YES, false",
        "space_change_sensitive, 'a 1', 'A 1', true",
        "space_change_sensitive, ' a', a, false",
        "space_change_sensitive, 'a ', a, false",
        "float_tolerance 1e-6, 1000000500, 1000000000, true",
        "float_tolerance 1e-6, 0x10, 16, false",
        "float_tolerance 1e-6, INF, inf, true",
        "float_absolute_tolerance 0.1, 100.1, 100, true",
        "float_absolute_tolerance 0.1, 101, 100, false",
        "float_relative_tolerance 0.1, 110, 100, true",
        "float_relative_tolerance 0.1, 0.01, 0, false",
        "float_relative_tolerance 0.1 float_absolute_tolerance 0.01, 0.01, 0, true",
        "float_tolerance 0.1 space_change_sensitive, '1.05 2', '1 2', true",
        "float_tolerance 0.1 space_change_sensitive, '1.05  2', '1 2', false"
    })
    void followsTheKattisValidator(String flags, String output, String answer, boolean accepted) {
        String message = judge(output, answer, kattis(flags));
        assertThat(message.equals(ACCEPTED)).as(message).isEqualTo(accepted);
        assertThat(message).doesNotContain("--");
    }

    @Test
    void kattisRulesTakeTheAnswerAsAJudgeWould() {
        assertThat(judge("7\n", "7\r\n", kattis(""))).isEqualTo(ACCEPTED);
        assertThat(judge("7\n", "\ufeff7\n", kattis(""))).contains("the answer has a byte-order mark");
    }

    @ParameterizedTest
    @CsvSource({
        "case_insensitive, is not a flag",
        "float_tolerance, has no value",
        "float_tolerance nan, is not a value",
        "float_tolerance -1, is not a value",
        "float_tolerance 1e999999999, is not a value",
        "float_tolerance 1 float_tolerance 1, already set",
        "float_relative_tolerance 1 float_tolerance 1, already set",
        "float_tolerance 1 float_absolute_tolerance 1, already set"
    })
    void refusesBadKattisFlags(String flags, String problem) {
        assertThatThrownBy(() -> kattis(flags))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining(problem);
    }

    @ParameterizedTest
    @CsvSource({
        "wcmp, a/b, a b, true",
        "wcmp, A, a, false",
        "wcmp, '\ufeffa', a, true",
        "wcmp, a, '\ufeffa', true",
        "ncmp, 1/-2, 1 -2, true",
        "ncmp, 01, 1, false",
        "icmp, +1, 1, false",
        "hcmp, -0, 0, false",
        "yesno, Yes, YES, true",
        "nyesno, yes no, YES/YES, false",
        "lcmp, 'a  b /c', a b/c/, true",
        "lcmp, a/b, a b, false",
        "fcmp, a^/b, a/b^/, true",
        "fcmp, 'a/ /', a, true",
        "fcmp, a, a///, true",
        "fcmp, 'a /', a/, false",
        "fcmp, a/, 'a /', false",
        "fcmp, a//b, a/b, false",
        "fcmp, 'a  b', a b, false",
        "rcmp4, 1.0001, 1, true",
        "rcmp4, 1.00011, 1, false",
        "rcmp6, 5000001, 5000000, true",
        "rcmp6, nan, 1, false",
        "rcmp9, 1.000000001000001, 1, true",
        "rcmp9, 1.000000002, 1, false",
        "dcmp, 1000.001, 1000, true",
        "acmp, 1000.001, 1000, false",
        "acmp, 1.0000015, 1, true",
        "rncmp, 1.000015 2, 1 2, true",
        "std::rcmp6.cpp, 1e0, 1, true"
    })
    void followsTheStockCheckers(String name, String output, String answer, boolean accepted) {
        String message = judge(
                withLineEnds(output),
                withLineEnds(answer),
                CompareRules.testlib(name).orElseThrow());
        assertThat(message.equals(ACCEPTED)).as(message).isEqualTo(accepted);
        assertThat(message).doesNotContain("--");
    }

    private static String withLineEnds(String text) {
        return text.replace('/', '\n').replace('^', '\r');
    }

    @Test
    void leavesOtherCheckersToBeBuilt() {
        assertThat(CompareRules.testlib("uncmp")).isEmpty();
    }

    @Test
    void describesItself() {
        assertThat(rules("").describe()).isEqualTo("tokens");
        assertThat(rules("--compare lines --ignore-case --float-tolerance 0.000001")
                        .describe())
                .isEqualTo("lines, ignoring case, tolerance 1e-6");
        assertThat(kattis("case_sensitive float_absolute_tolerance 0.30").describe())
                .isEqualTo("Kattis tokens, absolute tolerance 0.3, relative tolerance 0, also for integers");
        assertThat(CompareRules.testlib("fcmp").orElseThrow().describe()).isEqualTo("testlib whole-lines");
    }
}
