package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.report.console.Screen;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ParserTest {
    private final Screen screen = Screen.plain(new PrintStream(OutputStream.nullOutputStream()));

    @Test
    void noLineOfHelpIsWiderThan110Columns() {
        for (String name : Cli.COMMANDS) {
            assertThat(Parser.help(name, Cli.command(name).syntax(), screen).lines())
                    .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(110));
        }
    }

    @Test
    void theHelpOfHistoryLeavesOutWhatItRefusesOrIgnores() {
        assertThat(Parser.help("history", Cli.command("history").syntax(), screen))
                .containsSubsequence("--store", "--command", "--jmh", "--json", "--time-limit")
                .doesNotContain("--solutions", "--explain", "--fail-on", "--gradebook", "--fail-fast");
    }

    @Test
    void theHelpOfMutateOffersOnlySourcesAndCountsBuildsInTheBudget() {
        assertThat(Parser.help("mutate", Cli.command("mutate").syntax(), screen).replaceAll("\\s+", " "))
                .contains("A right solution to mutate", "builds included (default 50s)")
                .doesNotContain("a jar or an executable");
    }

    @Test
    void helpPrintsEachPercentSignOnce() {
        Option option = Option.value("--limit", "N", "Like 5%, or 7%n.");
        Command.Syntax syntax = new Command.Syntax(
                "Finds 3% changes.",
                "", List.of(new Command.Group("Options", List.of(option))), List.of("Try 2%."), false);
        assertThat(Parser.help("test", syntax, screen)).contains("Finds 3% changes.", "Like 5%, or 7%n.", "Try 2%.");
        for (String name : Cli.COMMANDS) {
            assertThat(Parser.help(name, Cli.command(name).syntax(), screen)).doesNotContain("%%");
        }
    }

    @Test
    void theHelpOffersOnlyTheReportsThatACommandFills() {
        for (String name : List.of("grade", "report")) {
            assertThat(offered(name)).contains("--gradebook", "--csv", "--feedback", "--markdown");
        }
        assertThat(offered("validate")).contains("--csv", "--markdown").doesNotContain("--gradebook", "--fail-fast");
        for (String name : List.of("generate", "stress", "mutate")) {
            assertThat(offered(name)).contains("--json", "--markdown").doesNotContain("--gradebook", "--csv");
        }
    }

    @Test
    void theCommonFlagsComeFirst() {
        assertThat(offered("grade"))
                .startsWith("--solution", "--command", "--solutions", "--time-limit")
                .containsSubsequence("--html", "--checker-protocol", "--slurm");
    }

    @Test
    void aFlagThatTheHelpLeavesOutIsStillAccepted() {
        Arguments arguments = Parser.parse("stress", Cli.command("stress").syntax(), List.of("--csv", "a.csv"))
                .orElseThrow();
        assertThat(arguments.words(option -> true)).containsExactly("--csv", "a.csv");
    }

    private List<String> offered(String command) {
        return Pattern.compile("(?m)^  (?:-\\w, |    )(--[a-z-]+)")
                .matcher(Parser.help(command, Cli.command(command).syntax(), screen))
                .results()
                .map(flag -> flag.group(1))
                .toList();
    }
}
