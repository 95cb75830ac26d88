package dev.assay.grader.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*|a|true",
                "*|a/b|false",
                "**|a/b|true",
                "a/*|a/b|true",
                "**/b|b|true",
                "**/b|x/y/b|true",
                "**/b|xb|false",
                "?|😀|true",
                "a?b|a/b|false",
                "{a,b{1,2}}x|b2x|true",
                "{a,b}x|abx|false",
                "x{,y}|x|true",
                "{a|{a|true",
                "a,b|a,b|true",
                "a\\*|ab|false",
                "a.b|axb|false",
                "1|10|false"
            })
    void matchesWholeNames(String pattern, String name, boolean matches) {
        assertThat(Glob.of(pattern).matches(name)).isEqualTo(matches);
    }

    @Test
    void anEscapedNameMatchesOnlyItself() {
        Random random = new Random(1);
        List<String> names = Stream.generate(() -> random.ints(random.nextInt(5), 0, 8)
                        .mapToObj(i -> "a/*?{},\\".substring(i, i + 1))
                        .collect(Collectors.joining()))
                .limit(150)
                .toList();
        for (String name : names) {
            assertThat(names.stream().filter(Glob.of(Glob.escape(name))::matches))
                    .containsOnly(name);
        }
    }

    @Test
    void doesNotBacktrack() {
        assertThat(Glob.of("{*a,a*}".repeat(60) + "b").matches("a".repeat(200))).isFalse();
    }

    @Test
    void inAFlatNameASlashIsAnOrdinaryCharacter() {
        assertThat(Glob.flat("sort*").matches("sort/large/1")).isTrue();
        assertThat(Glob.flat("sort?1").matches("sort/1")).isTrue();
        assertThat(Glob.flat("**/1").matches("sort/1")).isTrue();
        assertThat(Glob.flat("**/1").matches("1")).isFalse();
        assertThat(Glob.of("sort*").matches("sort/large/1")).isFalse();
    }
}
