package dev.assay.grader.timing.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ParameterOrderTest {
    @Test
    void everyValueComesBeforeTheOtherCombinations() {
        List<String> all = List.of("a1", "a2", "a3", "b1", "b2", "b3");

        assertThat(ParameterOrder.spread(all, one -> Map.of("kind", one.substring(0, 1), "size", one.substring(1))))
                .containsExactly("a1", "b2", "a3", "a2", "b1", "b3");
    }

    @Test
    void theSampleEndsWithTheLastNewValue() {
        List<Map<String, String>> all = List.of(
                Map.of("kind", "a", "size", "1"), Map.of("kind", "b", "size", "2"), Map.of("kind", "a", "size", "2"));

        assertThat(ParameterOrder.holdingEveryValue(all)).isEqualTo(2);
        assertThat(ParameterOrder.holdingEveryValue(List.of(Map.of(), Map.of())))
                .isOne();
    }

    @Test
    void modesWithoutParametersKeepTheirOrder() {
        assertThat(ParameterOrder.spread(List.of("thrpt", "avgt"), one -> Map.of()))
                .containsExactly("thrpt", "avgt");
    }
}
