package dev.assay.grader.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShellTest {
    @Test
    void aShellReadsQuotedWordsBackAsTheyWere() throws Exception {
        List<String> words = List.of("plain", "", "a b", "it's", "$HOME `id` *", "new\nline", "\033[31m", "~", "#x");
        assertThat(Shell.join(words)).doesNotContain("\033", "\n");
        Process shell = new ProcessBuilder("bash", "-c", "printf '%s\\0' " + Shell.join(words)).start();
        assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8).split("\0"))
                .containsExactlyElementsOf(words);
    }

    @Test
    void theWordsOfAnyLineKeepTheirQuotedSpaces() {
        assertThat(Shell.words("python3 \"my tool\" <big\\ data.txt|wc"))
                .containsExactly("python3", "my tool", "big data.txt", "wc");
    }

    @Test
    void nestedWordsReachIntoQuotedScripts() {
        assertThat(Shell.nestedWords("sh -c 'run --in=\"my data\" >out' && python3 -c \"f('a','b')\"", "="))
                .contains("run", "my data", "out", "a", "b");
        assertThat(Shell.nestedWords("'' \\\\ \"it's\"", "")).containsExactly("\\", "it's");
    }

    @Test
    void onlySimpleLinesAreSplit() {
        assertThat(Shell.split(" python3  'my file.py' --n=1 ''"))
                .contains(List.of("python3", "my file.py", "--n=1", ""));
        for (String line : List.of("a | b", "A=1 b", "a $x", "a 'open", "a *", "a \"b\"", "~/a", "a\nb")) {
            assertThat(Shell.split(line)).as(line).isEmpty();
        }
    }
}
