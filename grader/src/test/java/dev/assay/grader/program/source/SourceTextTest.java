package dev.assay.grader.program.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SourceTextTest {
    private static final List<String> PIECES = List.of(
            "\"",
            "'",
            "`",
            "\\",
            "\"\"\"",
            "/*",
            "*/",
            "//",
            "#",
            "\n",
            "\r",
            " ",
            "{",
            "}",
            "(",
            ")",
            ";",
            ".",
            "=",
            "<",
            "#include",
            "import ",
            "from ",
            "public ",
            "class ",
            "package ",
            "main",
            "export ",
            "é",
            "\ud83d",
            "\0");
    private static final List<String> LANGUAGES = List.of("c", "java", "python", "javascript", "rust", "bash");

    private static String noise(SplittableRandom random) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(30); i > 0; i--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }

    @Test
    void anyTextCanBeScannedAndOnlyWhatItHoldsIsFound() {
        for (int seed = 0; seed < 3000; seed++) {
            String noise = noise(new SplittableRandom(seed));
            SourceText text = new SourceText(noise, LANGUAGES.get(seed % LANGUAGES.size()));
            assertThat(text.readsInput).as("seed %d", seed).isFalse();
            assertThat(text.quotedNames).as("seed %d", seed).allMatch(noise::contains);
        }
    }

    @Test
    void commentsAndLiteralsHideWhateverTheyHold() {
        for (int seed = 0; seed < 1000; seed++) {
            String noise = noise(new SplittableRandom(seed));
            String literal = noise.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
            String source = "/* " + noise.replace("*/", "* /")
                    + " */ class B { char c = '\"', d = '\\''; String s = \" " + literal + "\"; } // "
                    + noise.replace("\n", "") + "\npublic final class A { void main() {} }";
            assertThat(JavaSources.publicType(source)).as("seed %d", seed).isEqualTo("A");
            assertThat(new SourceText(source, "java").defined)
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrder("A", "B");
        }
    }

    /** A scanner that is quadratic, or that recurses, does not get through these. */
    @Test
    void longRunsOfOnePieceAreRead() {
        for (String piece : List.of("\\\"", "/*", "'", "(", "#include ", "import ", "public ", " ")) {
            String source = "class A { String s = \"" + piece.repeat(200_000 / piece.length()) + "\n}";
            assertThat(JavaSources.publicType(source)).isNull();
            for (String language : List.of("c", "python")) {
                assertThat(new SourceText(source.replaceFirst("\"", ""), language).words)
                        .contains("A");
            }
        }
    }
}
