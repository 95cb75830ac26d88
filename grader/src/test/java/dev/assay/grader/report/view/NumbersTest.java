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
        "123456, ops/s, '123,456 ops/s'"
    })
    void keepsTrailingZerosInAColumn(double value, String unit, String expected) {
        assertThat(Numbers.column(value, unit)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"1.08, +8.0%", "0.969, -3.1%", "0.99999, 0.0%", "2.5, 2.50×", "Infinity, –"})
    void wordsARatioAsAChange(double ratio, String expected) {
        assertThat(Numbers.change(ratio)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0, 50, 0 / 50", ", 50, –", ", , 0 of 1"})
    void aGroupCountsCasesOnlyInASuiteWithoutPoints(Double score, Double maxScore, String expected) {
        assertThat(Numbers.group(new GroupResult("large", Verdict.SKIPPED, score, maxScore, 0, 1)))
                .isEqualTo(expected);
    }
}
