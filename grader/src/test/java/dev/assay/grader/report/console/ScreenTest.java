package dev.assay.grader.report.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.support.Diagnostic;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScreenTest {
    private static String printed(boolean colour, Consumer<Screen> printing) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        printing.accept(new Screen(new PrintStream(bytes, true, UTF_8), true, colour, 80));
        return bytes.toString(UTF_8);
    }

    @Test
    void stylesAppearOnlyOnAColourScreen() {
        Diagnostic problem = new Diagnostic("a.yaml:2", "bad\nvalue", "remove it");

        assertThat(printed(false, screen -> screen.print(problem)))
                .isEqualTo("error: a.yaml:2: bad\n    value\n  fix: remove it\n");
        assertThat(printed(true, screen -> screen.print(problem)))
                .isEqualTo("\033[31merror: \033[0ma.yaml:2: bad\n    value\n\033[2m  fix: \033[0mremove it\n");
    }

    @Test
    void theUsersTextCannotControlAColourTerminal() {
        assertThat(printed(true, screen -> screen.print(Line.of(Style.BOLD, "a\033[2J"))))
                .isEqualTo("\033[1ma\\x1b[2J\033[0m\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"::error::x", "##[error]x", "##vso[task.complete]", "##teamcity[message]"})
    void theUsersTextIsNoCommandToACiSystem(String text) {
        String line = printed(false, screen -> screen.print(Line.of(text)));

        assertThat(line).doesNotStartWith("::").doesNotContain("##");
        assertThat(line.replace("\\", "")).isEqualTo(text + "\n");
    }

    @Test
    void columnsLineUpDespiteStylesAndWideCharacters() {
        Table table = new Table("<>");
        table.add(Line.of(Style.RED, "日本"), Line.of("1"));
        table.add(Line.of("abc"), Line.of("22"));

        assertThat(printed(true, table::print)).isEqualTo("  \033[31m日本\033[0m   1\n  abc   22\n");
    }
}
