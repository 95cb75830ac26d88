package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.support.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Types each walk-through's commands into one shell, and compares what they print with what the page shows. */
@Tag("slow")
@Tag("extended")
@Isolated("it measures times")
class WalkthroughTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(sh|text)\n(.*?)^```$");
    private static final Pattern QUANTITY = Pattern.compile("[\\d.]+ (?:[nµm]?s|[KMG]iB)\\b");

    /** A line with an interval, a commit's id or a count of undecided rows differs between runs in more than its times. */
    private static final Pattern MEASURED =
            Pattern.compile("\\d%(?! *$)|×|99% interval|\\b[0-9a-f]{7}\\b|inconclusive");

    /**
     * @param exitCodes those of the page's {@code assay} commands; every other command must succeed
     * @param conclusion a pattern for the output, since the page's lines with measurements are not compared
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class   | python3  | 1 0 1 | cem,6,10
            contest | python3  | 1 1 0 | saved as contest/sum/data/secret/stress-1.in
            gate    | valgrind | 1 1 1 | (?s)CPU time[^\\n]* regression.*% +is_prime.*First slow commit\\s+\\w+ Simplify the loop
            """)
    void thePageShowsWhatHappens(String name, String needs, String exitCodes, String conclusion, @TempDir Path home)
            throws Exception {
        Fixtures.assumeInstalled(needs);
        Fixtures.assumeSandbox(Fixtures.hasSupervisor(), "the supervisor");
        List<MatchResult> blocks = BLOCK.matcher(Files.readString(Path.of("../docs/walkthrough-" + name + ".md")))
                .results()
                .toList();
        Assay assay = new Assay(home.toRealPath());

        Assay.Run run = type(assay, blocks);

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(String.join(" ", Files.readAllLines(assay.path("exit-codes"))))
                .as(run.toString())
                .isEqualTo(exitCodes);
        assertThat(run.out()).containsPattern(conclusion);
        List<String> outputs = List.of(run.out().split("\0", -1));
        List<String> compared = new ArrayList<>();
        for (int i = 1; i < blocks.size(); i++) {
            if (blocks.get(i).group(1).equals("text")) {
                List<String> shown = blocks.get(i)
                        .group(2)
                        .lines()
                        .filter(line ->
                                !line.isBlank() && !MEASURED.matcher(line).find())
                        .map(WalkthroughTest::stable)
                        .toList();
                compared.addAll(shown);
                assertThat(shown).allSatisfy(assertThat(stable(outputs.get(i - 1)))::contains);
            }
        }
        assertThat(compared).isNotEmpty();
    }

    /** Each block's output ends with a NUL. The home directory stands for the checkout, with this build as its launcher. */
    private static Assay.Run type(Assay assay, List<MatchResult> blocks) throws Exception {
        ProcessBuilder shell = assay.with("TMPDIR", assay.path("")).process();
        shell.command().add(1, "-Dassay.command=assay");
        Path launcher = assay.write(
                "assay",
                "#!/bin/sh\n" + shell.command().stream().map(Shell::quote).collect(Collectors.joining(" "))
                        + " \"$@\"\necho $? >>"
                        + Shell.quote(assay.path("exit-codes").toString()) + "\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        String script = blocks.stream()
                .map(block -> (block.group(1).equals("sh") ? block.group(2) : "") + "printf '\\0'\n")
                .collect(Collectors.joining());
        shell.environment().keySet().removeIf(variable -> variable.startsWith("GIT_"));
        shell.environment().put("LC_ALL", "C.UTF-8");
        return assay.finish(shell.command("bash", "-ec", "exec 2>&1\n" + script).start());
    }

    private static String stable(String text) {
        return QUANTITY.matcher(text).replaceAll("#").replaceAll("\\s+", " ").strip();
    }
}
