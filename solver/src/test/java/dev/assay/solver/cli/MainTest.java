package dev.assay.solver.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    private record Outcome(int status, String out, String err) {}

    @TempDir
    Path directory;

    @Test
    void printsTheCountAndThenEachMistake() {
        assertThat(run("bunny", "4 4 OOXX OXXO OO.O XXXO 2 3 2 2 2 1 2 1 3"))
                .isEqualTo(new Outcome(0, "2\n1\n2\n", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"dots", "dots --algorithm matching", "dots --algorithm frontier", "dots --algorithm=frontier"})
    void solvesDots(String args) {
        assertThat(run(args, "2\n*.*\n...\n*.*\n")).isEqualTo(new Outcome(0, "4\n", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "rabbit", "dots --algorithm", "dots --algorithm magic", "bunny input.txt"})
    void wrongUsageExitsWith2(String args) {
        Outcome outcome = run(args, "");

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("Usage:");
    }

    @Test
    void helpGoesToStandardOutput() {
        assertThat(run("dots --help", "").out()).startsWith("Usage:");
    }

    @Test
    void badInputGetsOneLineAndStatus2() throws Exception {
        assertThat(runInSmallJvm("dots", "2\n*.*\n"))
                .isEqualTo(new Outcome(2, "", "assay-solver: line 2: the input ends after 1 of 3 rows"));
    }

    /** A full board of even area is always won for Bunny, and a zigzag leaves a board that dominoes still tile. */
    @Test
    void theLargestBoardAndALongGameFitIn256MiB() throws Exception {
        var input = new StringBuilder("2000 2000\n.O" + "XO".repeat(999) + "\n");
        for (int row = 1; row < 2000; row++) {
            input.append((row % 2 == 0 ? "XO" : "OX").repeat(1000)).append('\n');
        }
        input.append("50000\n");
        for (int step = 1; step <= 100_000; step++) {
            int row = step / 2000;
            input.append(row + 1).append(' ');
            input.append(row % 2 == 0 ? step % 2000 + 1 : 2000 - step % 2000).append('\n');
        }

        assertThat(runInSmallJvm("bunny", input.toString())).isEqualTo(new Outcome(0, "0", ""));
    }

    /** Each square of the empty lattice keeps one side, and all but one square share theirs. */
    @Test
    void theLargestLatticeFitsIn256MiB() throws Exception {
        String dots = "*.".repeat(1999) + "*\n";
        String input = "2000\n" + (dots + ".".repeat(3999) + "\n").repeat(1999) + dots;
        int moves = 2 * 2000 * 1999 - (1999 * 1999 + 1) / 2 + 1;

        assertThat(runInSmallJvm("dots", input)).isEqualTo(new Outcome(0, Integer.toString(moves), ""));
    }

    private static Outcome run(String args, String input) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int status = Main.run(
                args.isEmpty() ? List.of() : List.of(args.split(" ")),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private Outcome runInSmallJvm(String problem, String input) throws Exception {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path classes = Path.of(
                Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Path out = directory.resolve("out");
        Path err = directory.resolve("err");
        var builder = new ProcessBuilder(
                        java.toString(), "-Xmx256m", "-cp", classes.toString(), Main.class.getName(), problem)
                .redirectInput(Files.writeString(directory.resolve("in"), input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // The JVM announces options from the environment on stderr.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        int status = builder.start().waitFor();
        return new Outcome(
                status, Files.readString(out).strip(), Files.readString(err).strip());
    }
}
