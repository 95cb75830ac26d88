package dev.assay.grader.report.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource({
        "0.00042, s, 420 µs", "0.99996, s, 1 s", "0, s, 0 s", "1234.5, s, 1235 s", "62677288, us/op, 62.7 s/op",
        "0.494, us/op, 494 ns/op", "999.7, ns/op, 1 µs/op", "3145728, B, 3 MiB", "12.345, ops/s, 12.3 ops/s",
                "NaN, s, –"
    })
    void givesThreeDigitsInAUnitThatSuits(double value, String unit, String expected) {
        assertThat(Numbers.value(value, unit)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "1.5, s, 1.50 s",
        "0.02, s, 20.0 ms",
        "0.5, s, 500 ms",
        "0.99996, s, 1.00 s",
        "2e6, B, 1.91 MiB",
        "8, B, 8 B",
        "123456, ops/s, 123k ops/s"
    })
    void keepsTrailingZerosInAColumn(double value, String unit, String expected) {
        assertThat(Numbers.column(value, unit)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "1.08, 1.080× slower",
        "0.8, 1.25× faster",
        "0.99999, no change",
        "2.1, 2.1× slower",
        "0.05, 20× faster",
        "Infinity, –"
    })
    void wordsARatioAsAChange(double ratio, String expected) {
        assertThat(ChangeWords.TIME.of(ratio)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "1.596, 2.01, s, 1.60× to 2.0× slower",
        "0.04, 0.05, ops/s, 20× to 25× faster",
        "0.5, 1.5, B/op, 2.0× less to 1.50× more",
        "1.5, , #, at least 1.50× worse",
        "0.001, 900, s, too wide to tell"
    })
    void wordsAnIntervalInOneWay(Double low, Double high, String unit, String expected) {
        assertThat(ChangeWords.ofUnit(unit).interval(low, high)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0, 50, 0 / 50", ", 50, –", ", , 0 of 1"})
    void aGroupCountsCasesOnlyInASuiteWithoutPoints(Double score, Double maxScore, String expected) {
        assertThat(Numbers.group(new GroupResult("large", Verdict.SKIPPED, score, maxScore, 0, 1)))
                .isEqualTo(expected);
    }
}
