package dev.assay.grader.support.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsFilesAsWindowsSavesThem(String charset, @TempDir Path dir) throws IOException {
        Path file = Files.writeString(
                dir.resolve("a.yaml"), "\uFEFFz: 010\t\r\n\t\r\nb:\r\n  - é\r\nc:\r\n", Charset.forName(charset));
        YamlNode root = Yaml.read(file);
        assertThat(root.map().keySet()).containsExactly("z", "b", "c");
        assertThat(root.get("z").orElseThrow().texts()).containsExactly("010");
        assertThat(root.get("b").orElseThrow().texts()).containsExactly("é");
        assertThat(root.get("b").orElseThrow().where()).isEqualTo(file + ":3");
        assertThat(root.get("c").orElseThrow().isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a: 1\nb:\u00A02\nc: 3\n", "a:\n  - b:\u00A02\n", "\nb:\u00A02\n"})
    void namesANoBreakSpaceAfterAKey(String text) {
        assertThatThrownBy(() -> Yaml.parse(text, "f")).hasMessageContainingAll("f:2", "no-break space");
    }

    @Test
    void aStrayByteInACommentDoesNoHarm(@TempDir Path dir) throws IOException {
        Path file = Files.writeString(dir.resolve("a.yaml"), "# é\na: 1\n", Charset.forName("ISO-8859-1"));
        assertThat(Yaml.read(file).get("a").orElseThrow().text()).isEqualTo("1");
    }

    @Test
    void anEmptyFileHasNoKeys() {
        assertThat(Yaml.parse("# nothing\n", "f").map()).isEmpty();
    }

    @Test
    void ownKeysBeatMergedOnes() {
        YamlNode merged = Yaml.parse("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}", "f")
                .get("b")
                .orElseThrow();
        assertThat(merged.get("p").orElseThrow().text()).isEqualTo("1");
        assertThat(merged.get("q").orElseThrow().text()).isEqualTo("3");
    }

    static Stream<Arguments> faults() {
        String bomb = IntStream.range(1, 30)
                .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1))
                .collect(Collectors.joining("", "a0: &a0 x\n", ""));
        return Stream.of(
                Arguments.of("a:\n\tb: 1", "f:2: YAML does not allow a tab"),
                Arguments.of("a: 1\na: 2", "f:2: the key \"a\" is already given at f:1"),
                Arguments.of("a: 1\n---\nb: 2", "f:3: a second YAML document"),
                Arguments.of("```yaml\na: 1\n```", "f:1: this line is a Markdown fence"),
                Arguments.of("a: [1", "not valid YAML"),
                Arguments.of("a: 1\nb: \0", "f:2: YAML does not allow the character"),
                Arguments.of("a: &x [*x]", "does not refer to an anchor"),
                Arguments.of("a:1", "expected keys and values, found \"a:1\""),
                Arguments.of("[".repeat(5000), "more than 50 deep"),
                Arguments.of("#".repeat(Yaml.MAX_BYTES + 1), "larger than 1 MiB"),
                Arguments.of(bomb, "aliases expanded"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("faults")
    void namesTheFault(String text, String message) {
        assertThatThrownBy(() -> Yaml.parse(text, "f").map())
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void reportsEveryUnknownKey() {
        assertThatThrownBy(() -> Yaml.parse("timeLimt: 1\ncolour: 2", "f").allowOnly(List.of("time-limit", "cases")))
                .hasMessageContainingAll(
                        "f:1: unknown key",
                        "did you mean \"time-limit\"?",
                        "f:2: unknown key",
                        "use one of cases, time-limit");
    }
}
