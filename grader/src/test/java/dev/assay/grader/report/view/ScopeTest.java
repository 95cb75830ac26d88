package dev.assay.grader.report.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ScopeTest {
    @Test
    void aSolutionThatWasNotCheckedIsNotCountedAsUnexpected() {
        assertThat(Scope.asExpected(Arrays.asList(null, null), "solution")).isEqualTo("2 solutions not checked");
        assertThat(Scope.asExpected(Arrays.asList(true, false, null), "solution"))
                .isEqualTo("1 of 2 solutions as expected, 1 not checked");
    }
}
