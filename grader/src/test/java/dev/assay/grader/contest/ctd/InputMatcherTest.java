package dev.assay.grader.contest.ctd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class InputMatcherTest {
    private static String check(String grammar, String input) {
        return check(grammar, input, Duration.ofSeconds(30));
    }

    private static String check(String grammar, String input, Duration limit) {
        return new InputMatcher(Grammar.parse(grammar), limit)
                .check(input.getBytes(StandardCharsets.ISO_8859_1), InputMatcher.Listener.NONE)
                .map(InputMatcher.Violation::message)
                .orElse("valid");
    }

    private static void assertLanguage(String grammar, List<String> valid, List<String> invalid) {
        valid.forEach(input -> assertThat(check(grammar, input)).as(input).isEqualTo("valid"));
        invalid.forEach(input -> assertThat(check(grammar, input)).as(input).startsWith("line "));
    }

    private static void assertMistake(String grammar, String message) {
        assertThatThrownBy(() -> check(grammar, ""))
                .isInstanceOf(GrammarException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aViolationNamesItsPlaceAndItsRule() {
        String grammar = "INT(1, 3, n) NEWLINE\nREP(n, SPACE)\n  INT(0, 10^2)\nEND NEWLINE";

        assertThat(check(grammar, "2\n7 101\n"))
                .isEqualTo("line 2, column 3: 101 is not in the range from 0 to 100 (rule INT(0, 10^2) on line 3)");
        assertThat(check(grammar, "2\n7\n"))
                .isEqualTo("line 2, column 2: expected \" \", but found \"\\n\" (rule SPACE on line 2)");
        assertThat(check(grammar, "1\n7\nx"))
                .isEqualTo("line 3, column 1: expected the end of the input, but found \"x\"");
    }

    @Test
    void numbersHaveOneSpelling() {
        assertLanguage(
                "INT(-5, 10^30)",
                List.of("0", "-5", "9223372036854775808", "1" + "0".repeat(30)),
                List.of("", "-0", "+1", "01", "-6", "1.0", "1" + "0".repeat(29) + "1", "9".repeat(200_000)));
        assertLanguage(
                "FLOAT(0.1, 20)",
                List.of("0.1", "20", "2e1", "1.5E-1"),
                List.of(".5", "5.", "05", "1e01", "0.0999999999999999999999", "1e99999999999"));
        assertLanguage("FLOATP(0, 99, 1, 2, x, FIXED)", List.of("1.5", "1.50"), List.of("1", "1.500", "1.5e0"));
        assertLanguage("FLOATP(0, 99, 1, 1, x, SCIENTIFIC)", List.of("1.5e1"), List.of("1.5", "15.0e0", "0.5e1"));
    }

    @Test
    void expressionsFollowTheLanguage() {
        for (String truth : List.of(
                "1 + 2 * 3 == 7",
                "(1 + 2) * 3 == 9",
                "7 - 2 - 1 == 4",
                "-2^2 == -4",
                "2^3^2 == 64",
                "-7 / 2 == -3 && -7 % 2 == -1",
                "1 / 2.0 == 0.5",
                "2^63 - 1 + 1 == 9223372036854775808",
                "3037000500 * 3037000500 == 9223372037000250000",
                "-(-9223372036854775808) > 0",
                "(-1)^(10^18 + 1) == -1",
                "!(1 == 1 || 1 == 1 && 1 == 2)",
                "1 == 1 || unset == 1",
                "\"ab\" < \"b\" && STRLEN(\"\\101\\n\\q\") == 4",
                "((ISEOF)) && !MATCH(\"x\")")) {
            assertThat(check("ASSERT(" + truth + ")", "")).as(truth).isEqualTo("valid");
            assertThat(check("ASSERT(!(" + truth + "))", "")).as(truth).contains("the condition is false");
        }
    }

    @Test
    void arraysLoopsAndBranches() {
        assertLanguage(
                "WHILEI(i, !ISEOF, SPACE) INT(0, 9, x[i]) STRING(\",\") FLOAT(0, 9, y[i]) END ASSERT(UNIQUE(x, y) && i < 3)",
                List.of("", "1,2 2,1", "1,1 1,1.5"),
                List.of("1,2 1,2.0", "1,1 2,2 3,3", "1,1 "));
        assertLanguage(
                "SET(a[2, 1] = 5, a[1] = 6, a[0] = 7) ASSERT(INARRAY(6, a)) SET(a[1] = 8) INT(0, 9, v) ASSERT(INARRAY(v, a))",
                List.of("5", "7", "8"),
                List.of("6"));
        assertLanguage(
                "IF(MATCH(\"ab\")) REGEX(\"a|ab\", s) STRING(s) ELSE REPI(i, 2) INT(i, i) SPACE END INT(i, i) END",
                List.of("aa", "abab", "0 1 2"),
                List.of("aba", "0 1 1"));
    }

    @Test
    void regularExpressionsArePosixAndTakeLargeCounts() {
        assertLanguage("REGEX(\"[][:digit:]\\\\-]+.\")", List.of("]1\\-\n"), List.of("a1", "1"));
        assertLanguage("REGEX(\"[a-z]{2,1000000}\\n\")", List.of("z".repeat(1_000_000) + "\n"), List.of("z\n"));
        assertLanguage(
                "REGEX(\"(a|bc){1001,5000}\")",
                List.of("a".repeat(1001), "bc".repeat(1251), "a".repeat(5000)),
                List.of("a".repeat(1000), "a".repeat(5001)));
        assertLanguage("REGEX(\"(a*)*b\")", List.of("aab"), List.of("a".repeat(10_000)));
    }

    @Test
    void regularExpressionsFindTheLongestMatch() {
        SplittableRandom random = new SplittableRandom(1);
        List<String> atoms = List.of("a", "b", "[ab]", "[^a]", ".", "(a|ab)", "(b|)", "(ab?)");
        List<String> counts = List.of("", "", "*", "+", "?", "{2}", "{1,3}", "{2,}");
        for (int round = 0; round < 1000; round++) {
            StringBuilder pattern = new StringBuilder();
            for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
                pattern.append(atoms.get(random.nextInt(atoms.size())));
                pattern.append(counts.get(random.nextInt(counts.size())));
            }
            String text = Integer.toBinaryString(random.nextInt(128))
                    .substring(1)
                    .replace('0', 'a')
                    .replace('1', 'b');
            int longest = text.length();
            while (longest >= 0 && !Pattern.matches(pattern.toString(), text.substring(0, longest))) {
                longest--;
            }
            RegexMatcher matcher = new RegexMatcher(Regex.parse(pattern.toString()));

            assertThat(matcher.match(text.getBytes(StandardCharsets.ISO_8859_1), 0, () -> {}))
                    .as(pattern + " on " + text)
                    .isEqualTo(longest);
        }
    }

    @Test
    void aMistakeInTheGrammarIsNotTheInputs() {
        assertMistake("SPACE\n  INT(1 2)", "line 2, column 9: expected \",\", but found \"2\"");
        assertMistake("REP(2) SPACE", "the END of REP(2) on line 1");
        assertMistake("STRING(\"a", "no closing quotation mark");
        assertMistake("SET(a = b[1, 2])", "the variable b[1, 2] has no value");
        assertMistake("SET(a = 1 / 0)", "divides by zero");
        assertMistake("INT(0.5, 2)", "an integer is needed");
        assertMistake("REP(-1) END", "a count must be");
        assertMistake("REGEX(\"\\d\")", "POSIX has no \\d");
    }

    @Test
    void sizesAndLoopsAreBounded() {
        assertMistake("SET(a = 10^(10^9))", "at most 100000 digits");
        assertMistake("SET(a = 10^10^9^9^9^9^9)", "at most 100000 digits");
        assertMistake("SET(a = 1.5^(10^18))", "exponent");
        assertMistake("SET(a = " + "(".repeat(50_000), "at most 100 levels");
        assertMistake("ASSERT(" + "!".repeat(50_000), "at most 100 levels");
        assertMistake("IF(ISEOF) ".repeat(50_000), "at most 100 levels");
        assertMistake("SET(a = b" + "+b".repeat(50_000) + ")", "at most 1000 operators");
        assertMistake("REGEX(\"" + "(".repeat(50_000) + "\")", "at most 50 groups");
        assertMistake("REGEX(\"((a{999}){999}){999}\")", "too large");
        assertMistake("WHILE(ISEOF) END", "never ends");
        assertThatThrownBy(() -> check("WHILEI(i, i >= 0) END", "", Duration.ofMillis(20)))
                .hasMessageContaining("did not end within");
    }

    @Test
    void aGrammarIsUtf8WithAnyLineEnds() throws IOException {
        String text = "# a comment\nSTRING(\"a\\\nb\nc\") NEWLINE\n";
        byte[] saved = ("\ufeff" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_8);

        assertThat(Grammar.parse(Grammar.text(ByteSource.of(saved)))).isEqualTo(Grammar.parse(text));
        assertThatThrownBy(() -> Grammar.text(ByteSource.of(text.getBytes(StandardCharsets.UTF_16))))
                .isInstanceOf(GrammarException.class)
                .hasMessageContaining("not UTF-8");
    }

    @Test
    void aDamagedGrammarRunsOrIsRefusedWithItsPlace() {
        List<String> words =
                List.of(("INT ( 1 , 10 ^ 2 , n ) NEWLINE REPI ( i , n , SPACE ) FLOATP ( - 1.5 , n , 0 , 2 , x [ i ] ,"
                                + " FIXED ) END IF ( ! ISEOF && ( n % 2 ) < 1 || UNIQUE ( x ) ) REGEX ( \"([^a-c]|b+){1,2}$\" , s )"
                                + " SET ( k = STRLEN ( s ) / n ) ELSE UNSET ( x ) END WHILE ( MATCH ( \"\\n\" ) ) NEWLINE END EOF")
                        .split(" ", -1));
        int ran = 0;
        for (int seed = 0; seed < 3000; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            String[] damaged = words.toArray(String[]::new);
            for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
                int at = random.nextInt(damaged.length);
                damaged[at] = random.nextBoolean()
                        ? words.get(random.nextInt(words.size()))
                        : new StringBuilder(damaged[at])
                                .insert(random.nextInt(damaged[at].length() + 1), (char) random.nextInt(130))
                                .toString();
            }
            try {
                check(String.join(" ", damaged), "2\n1.5 -1bb", Duration.ofSeconds(1));
                ran++;
            } catch (GrammarException e) {
                assertThat(e.getMessage()).as("seed " + seed).containsPattern("line [0-9]+");
            }
        }
        assertThat(ran).isBetween(30, 2000);
    }

    @Test
    void aNegationCoversAllThatFollowsIt() {
        assertLanguage(
                "INT(0, 9, a) SPACE INT(0, 9, b) ASSERT(!(a == 0) || b == 0)", List.of("1 1"), List.of("0 0", "1 0"));
        assertLanguage("INT(0, 9, a) SPACE INT(0, 9, b) ASSERT((!(a == 0)) || b == 0)", List.of("0 0"), List.of("0 1"));
    }

    @Test
    void anArrayThatNothingSetsIsAMistake() {
        assertMistake("REPI(i, 0) INT(0, 9, val[i]) END ASSERT(UNIQUE(vals))", "no command sets the array vals");
        assertMistake("ASSERT(!INARRAY(4, vals))", "no command sets the array vals");
        assertThat(check("REPI(i, 0) INT(0, 9, val[i]) END ASSERT(UNIQUE(val))", ""))
                .isEqualTo("valid");
    }

    @Test
    void aCarriageReturnEndsACommentAndALine() {
        assertThat(check("# a digit\rINT(0, 9)\r", "12")).endsWith("on line 2)");
    }
}
