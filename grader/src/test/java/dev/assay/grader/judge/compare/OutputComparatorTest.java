package dev.assay.grader.judge.compare;

import static dev.assay.grader.judge.compare.Comparing.ACCEPTED;
import static dev.assay.grader.judge.compare.Comparing.judge;
import static dev.assay.grader.judge.compare.Comparing.rules;
import static dev.assay.grader.judge.compare.Comparing.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputComparatorTest {
    private static final String EXACT = "--compare exact";
    private static final String LINES = "--compare lines";

    @Test
    void saysWhereTheOutputGoesWrong() {
        assertThat(judge("4\n", "3\n", "")).isEqualTo("line 1, token 1: expected 3, got 4");
        assertThat(judge("1\n\n2  34 5\n", "1 2 345", "")).isEqualTo("line 3, token 2: expected 345, got 34");
        assertThat(judge("1 2\n", "1 2\n3\n", "")).isEqualTo("line 2, token 1: expected 3, got the end of the output");
        assertThat(judge("1 2 3\n", "1 2\n", "")).isEqualTo("line 1, token 3: expected the end of the output, got 3");
        assertThat(judge("", "\n7\n", "")).isEqualTo("the output is empty; expected 7");
        assertThat(judge("1\n3\n", "1 2\n", LINES)).isEqualTo("line 1, token 2: expected 2, got the end of the line");
    }

    @Test
    void linesOverlooksBlanksAndTheEndButNoOtherLineBreak() {
        assertThat(judge(" 1\t2 \r\n\n3", "1 2\n\n3\n\n\n", LINES)).isEqualTo(ACCEPTED);
        assertThat(judge("1\n\n2\n", "1\n2\n", LINES)).startsWith("line 2, token 1: expected 2, got an empty line");
    }

    @ParameterizedTest
    @CsvSource({
        "1.1, 1.0, 0.1", "0.9, 1.0, 0.1", "1.3, 1, 0.3", "110.0, 100, 0.1", "-110, -100., 0.1", "1.000001, 1, 1e-6",
        "1e3, 1000, 0", "-0.0, 0, 0", "+007, 7, 0", ".5, 5E-1, 0", "5000001, 5000000.0, 1e-6", "1e-9999, 0, 1e-6",
        "inf, inf, 1e-6", "nan, nan, 1e-6", "1.1e300, 1e300, 0.1", "0e9999, 0, 0"
    })
    void acceptsNumbersUpToTheBoundary(String output, String answer, String tolerance) {
        assertThat(judge(output, answer, "--float-tolerance " + tolerance)).isEqualTo(ACCEPTED);
    }

    @ParameterizedTest
    @CsvSource({
        "nan, 2.5, 1e9",
        "NaN, 2.5, 1e9",
        "7, inf, 1e9",
        "Infinity, 1e308, 1e9",
        "7, 1e999, 1e9",
        "-inf, inf, 1",
        "1.1000000000000000000000001, 1.0, 0.1",
        "0.8999999999999999999999999, 1.0, 0.1",
        "5000001, 5000000, 1e-6",
        "1f, 1.0, 1",
        "1d, 1.0, 1",
        "0x1, 1.0, 1",
        "1e, 1.0, 1",
        "1e+, 1.0, 1",
        "., 0.0, 1",
        "-, 0.0, 1",
        "1.0.0, 1.0, 1",
        "1e99999999999, 1.0, 1",
        "1e-99999999999, 0.1, 0.1",
        "x1.0, x1.00, 1",
        "-1e308, 1e308, 1"
    })
    void rejectsWhatIsPastTheBoundaryOrNoNumber(String output, String answer, String tolerance) {
        assertThat(judge(output, answer, "--float-tolerance " + tolerance))
                .startsWith("line 1, token 1: expected " + answer + ", got " + output);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16, 19, 40, 307, 400, 999, 1000, 1023, 1024, 70_000})
    void keepsIntegersOfAnyLengthExact(int length) {
        String digits = "1".repeat(length);
        assertThat(judge(digits + "1", digits + "2", "--float-tolerance 0.5")).startsWith("line 1, token 1: expected ");
        assertThat(judge(" " + digits, digits, "--float-tolerance 0.5")).isEqualTo(ACCEPTED);
    }

    @Test
    void explainsWhyAToleranceDidNotHelp() {
        assertThat(judge("5000001", "5000000", "--float-tolerance 1e-6"))
                .endsWith("got 5000001 (the tolerance does not apply to two integers)");
    }

    @Test
    void readsNumbersUpToTheStatedLength() {
        String longest = "1." + "0".repeat(Decimal.MAX_LENGTH - 2);
        assertThat(judge(longest, "1", "--float-tolerance 0")).isEqualTo(ACCEPTED);
        assertThat(judge(longest + "0", "1", "--float-tolerance 0")).isNotEqualTo(ACCEPTED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "370d0a | line 1: expected a CRLF line end, got the end of the line",
                "efbbbf370a | line 1: the answer has a byte-order mark (BOM), and the output does not",
                "fffe37000d000a00 | line 1: the answer has UTF-16 encoding, and the output does not",
                "feff0037000a | line 1: the answer has UTF-16 encoding, and the output does not",
                "370a1a | line 2: the answer ends with Ctrl-Z, and the output does not",
                "371a | line 1: the answer ends with Ctrl-Z, and the output does not",
                "37 | line 1: the output ends with a newline, and the answer does not",
                "37200a | line 1: expected a space, got the end of the line",
                "370a0a | line 2: expected an empty line, got the end of the output"
            })
    void overlooksHowTheAnswerWasSavedUnlessExact(String hex, String message) {
        ByteSource answer = ByteSource.of(HexFormat.of().parseHex(hex));
        for (String flags : List.of("", LINES)) {
            assertThat(judge(text("7\n"), answer, rules(flags))).isEqualTo(ACCEPTED);
            assertThat(judge(text("8\n"), answer, rules(flags))).isEqualTo("line 1, token 1: expected 7, got 8");
            assertThat(judge(answer, answer, rules(flags))).isEqualTo(ACCEPTED);
        }
        assertThat(judge(answer, answer, rules(EXACT))).isEqualTo(ACCEPTED);
        assertThat(judge(text("7\n"), answer, rules(EXACT)))
                .isEqualTo(message + "; --compare lines would accept this output");
    }

    @Test
    void takesTheOutputAsItIsUnlessTheAnswerHasTheSameMark() {
        assertThat(judge("\ufeff7", "7", ""))
                .isEqualTo("line 1: the output has a byte-order mark (BOM), and the answer does not");
        assertThat(judge("7\032", "7", "")).isEqualTo("line 1, token 1: expected 7, got 7\\x1a");
        assertThat(judge("\ufeff7 8", "\ufeff7 9", "")).isEqualTo("line 1, token 2: expected 9, got 8");
        assertThat(judge("7 8\n\032", "7 9\n\032", "")).isEqualTo("line 1, token 2: expected 9, got 8");
    }

    @Test
    void namesTheFlagsThatWouldAcceptTheWholeOutput() {
        assertThat(judge("yes", "YES", ""))
                .isEqualTo("line 1, token 1: expected YES, got yes; --ignore-case would accept this output");
        assertThat(judge("1\n2", "1 2", LINES)).contains("; --compare tokens would");
        assertThat(judge("1\n2", "1 2", EXACT)).contains("; --compare tokens would");
        assertThat(judge("0.3333333", "0.333333333", "")).contains("; --float-tolerance 1e-6 would");
        assertThat(judge("3.14", "3.14159", "--float-tolerance 1e-6")).contains("; --float-tolerance 1e-3 would");
        assertThat(judge("a  1.0", "A 1", EXACT))
                .contains("; --compare lines --ignore-case --float-tolerance 1e-6 would");
        assertThat(judge("a 1.4", "A 1", "--float-tolerance 0.5")).contains("; --ignore-case would");
    }

    @Test
    void givesNoHintThatWouldNotHelp() {
        assertThat(judge("yes 1", "YES 2", "")).isEqualTo("line 1, token 1: expected YES, got yes");
        assertThat(judge("1.5", "1.0", "")).isEqualTo("line 1, token 1: expected 1.0, got 1.5");
        assertThat(judge("É", "é", "--ignore-case")).isEqualTo("line 1, token 1: expected é, got É");
        assertThat(judge("[", "{", "--ignore-case")).isEqualTo("line 1, token 1: expected {, got [");
    }

    @Test
    void judgesBytesAndShowsThemEscaped() {
        ByteSource latin = ByteSource.of(new byte[] {'a', (byte) 0xE9});
        assertThat(judge(latin, latin, rules(""))).isEqualTo(ACCEPTED);
        assertThat(judge(ByteSource.of(new byte[] {'a', (byte) 0xE8}), latin, rules("")))
                .endsWith("expected a\\xe9, got a\\xe8");
        assertThat(judge("7\0", "7", "")).endsWith("got 7\\x00");
        assertThat(judge("\033[31m7", "7", "")).endsWith("got \\x1b[31m7");
        assertThat(judge("1\u00a02", "1 2", "")).endsWith("got 1\\u{a0}2");
    }

    @Test
    void comparesATokenOfAHundredMegabytesInConstantMemory() {
        byte[] megabyte = "9".repeat(1_000_000).getBytes(UTF_8);
        var memory = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = memory.getCurrentThreadAllocatedBytes();
        assertThat(judge(longToken(megabyte, "1\n"), longToken(megabyte, "1"), rules("")))
                .isEqualTo(ACCEPTED);
        assertThat(judge(longToken(megabyte, "1"), longToken(megabyte, "2"), rules("--float-tolerance 1")))
                .matches("line 1, token 1: expected …9{47}2, got …9{47}1");
        // The bound leaves room for loading classes.
        assertThat(memory.getCurrentThreadAllocatedBytes() - before).isBetween(1L, 20_000_000L);
    }

    @Test
    void allocatesNoBufferForATinyOutput(@TempDir Path directory) throws IOException {
        ByteSource answer = ByteSource.of(Files.writeString(directory.resolve("1.ans"), "7\n"));
        CompareRules rules = rules("");
        var memory = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        assertThat(judge(text("7"), answer, rules)).isEqualTo(ACCEPTED);
        long before = memory.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 100; i++) {
            judge(text("7"), answer, rules);
        }
        assertThat((memory.getCurrentThreadAllocatedBytes() - before) / 100).isBetween(1L, 2_000L);
    }

    private static ByteSource longToken(byte[] megabyte, String end) {
        return () -> {
            List<InputStream> parts = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                parts.add(new ByteArrayInputStream(megabyte));
            }
            parts.add(text(end).open());
            return new SequenceInputStream(Collections.enumeration(parts));
        };
    }

    @Test
    void closesWhatItOpensAndPassesOnAnUnreadableAnswer(@TempDir Path directory) {
        var open = new AtomicInteger();
        ByteSource output = () -> {
            open.incrementAndGet();
            return new ByteArrayInputStream("a ".repeat(50_000).getBytes(UTF_8)) {
                @Override
                public void close() {
                    open.decrementAndGet();
                }
            };
        };
        assertThat(judge(output, text("\ufeffb"), rules(""))).endsWith("expected b, got a");
        assertThatThrownBy(() -> judge(output, ByteSource.of(directory.resolve("absent")), rules("")))
                .hasCauseInstanceOf(NoSuchFileException.class);
        assertThat(open).hasValue(0);
    }
}
