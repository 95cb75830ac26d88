package dev.assay.grader.judge.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Difference.Excerpt;
import dev.assay.grader.suite.CompareMode;
import dev.assay.grader.support.Drip;
import dev.assay.grader.support.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the streaming comparison against a twin that splits whole strings and computes exactly. */
class StreamingComparisonPropertyTest {
    private static final CompareMode[] SIDE_BY_SIDE = {CompareMode.TOKENS, CompareMode.LINES, CompareMode.EXACT};

    private static final String[] WORDS = {
        "a",
        "A",
        "ab",
        "aB",
        "é",
        "\0",
        "1",
        "01",
        "+1",
        "1.",
        "1.0",
        "1.1",
        "1.11",
        ".9",
        "0.89",
        "1e0",
        "1E0",
        "11e-1",
        "10",
        "11",
        "11.0",
        "-1",
        "-1.1",
        "0",
        "-0",
        "0.1",
        "nan",
        "1e",
        "-",
        "1.1000000000000000000001"
    };
    private static final String[] GAPS = {" ", " ", "\n", "\n", "  ", "\t", "\r\n", " \n", "\n\n", "\n ", "\r", "\f", ""
    };
    private static final Pattern PIECE = Pattern.compile("\\s+|\\S+");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,4})?");
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
    private static final BigDecimal ERROR = new BigDecimal("0.1");

    @Test
    void agreesWithTheTwinAndItsHintsHold() {
        int accepted = 0;
        int hinted = 0;
        for (int seed = 0; seed < 12_000; seed++) {
            var random = new SplittableRandom(seed);
            String[] texts = similarTexts(random, seed % 100 == 0 ? 900 : random.nextInt(5));
            CompareMode mode = SIDE_BY_SIDE[random.nextInt(3)];
            boolean ignoreCase = random.nextBoolean();
            boolean tolerant = random.nextBoolean();
            String flags = "--compare " + mode + (ignoreCase ? " --ignore-case" : "")
                    + (tolerant ? " --float-tolerance 0.1" : "");

            Optional<Mismatch> mismatch = compareDripping(texts, Comparing.rules(flags), random);

            assertThat(mismatch.isEmpty())
                    .as("seed %d", seed)
                    .isEqualTo(twin(texts[0], texts[1], mode, ignoreCase, tolerant));
            if (mismatch.isEmpty()) {
                accepted++;
                continue;
            }
            String message = mismatch.get().message();
            assertThat(message).as("seed %d", seed).isEqualTo(Comparing.judge(texts[0], texts[1], flags));
            assertQuotes(mismatch.get().difference().actual(), texts[0], seed);
            assertQuotes(mismatch.get().difference().expected(), texts[1], seed);
            if (message.contains("; --")) {
                hinted++;
                String hint = message.substring(message.indexOf("; --") + 1, message.indexOf(" would"));
                assertThat(Comparing.judge(texts[0], texts[1], flags + hint))
                        .as("seed %d", seed)
                        .isEqualTo(Comparing.ACCEPTED);
            }
        }
        assertThat(accepted).isBetween(3_000, 9_000);
        assertThat(hinted).isGreaterThan(1_000);
    }

    @Test
    void agreesWithTheTwinOnRunsOfNumbersLongerThanABuffer() {
        int accepted = 0;
        for (int seed = 0; seed < 60; seed++) {
            var random = new SplittableRandom(seed);
            int count = seed % 10 == 0 ? 15_000 : 600;
            int odd = random.nextInt(count);
            var output = new StringBuilder();
            var answer = new StringBuilder();
            for (int i = 0; i < count; i++) {
                String number = random.nextInt(1000) + "." + random.nextInt(10);
                String gap = random.nextBoolean() ? " " : "\n";
                boolean oddGap = i == odd && seed % 2 == 0;
                output.append(i == odd && !oddGap ? WORDS[random.nextInt(WORDS.length)] : number + random.nextInt(100));
                output.append(oddGap ? GAPS[random.nextInt(GAPS.length)] : gap);
                answer.append(i == odd && !oddGap ? "1" : number).append(gap);
            }
            CompareMode mode = SIDE_BY_SIDE[random.nextInt(3)];
            boolean same = twin(output.toString(), answer.toString(), mode, false, true);

            String message =
                    Comparing.judge(output.toString(), answer.toString(), "--float-tolerance 0.1 --compare " + mode);

            assertThat(message.equals(Comparing.ACCEPTED))
                    .as("seed %d: %s", seed, message)
                    .isEqualTo(same);
            accepted += same ? 1 : 0;
        }
        assertThat(accepted).isBetween(10, 50);
    }

    @Test
    void findsOneChangedByteAmongRespacedTokensWhereverItIs() {
        int accepted = 0;
        for (int seed = 0; seed < 400; seed++) {
            var random = new SplittableRandom(seed);
            boolean ignoreCase = random.nextBoolean();
            var output = new StringBuilder();
            var answer = new StringBuilder();
            for (int left = seed % 50 == 0 ? 30_000 : 1_500; left > 0; left--) {
                String word = WORDS[random.nextInt(WORDS.length)];
                output.append(ignoreCase ? word.replace('a', 'A') : word).append(gap(random));
                answer.append(word).append(gap(random));
            }
            int at = random.nextBoolean()
                    ? random.nextInt(output.length())
                    : WhitespaceFastPath.BLOCK + random.nextInt(-40, 40);
            output.replace(
                    at, at + random.nextInt(2), List.of("", " ", "\n", "A").get(random.nextInt(4)));
            String[] texts = {output.toString(), answer.toString()};
            CompareRules rules = Comparing.rules(ignoreCase ? "--ignore-case" : "");

            String message = Comparing.judge(texts[0], texts[1], rules);

            // Short reads never fill a block, so they take the byte-by-byte path.
            assertThat(message)
                    .as("seed %d", seed)
                    .isEqualTo(compareDripping(texts, rules, random)
                            .map(Mismatch::message)
                            .orElse(Comparing.ACCEPTED));
            boolean same = twin(texts[0], texts[1], CompareMode.TOKENS, ignoreCase, false);
            assertThat(message.equals(Comparing.ACCEPTED)).as("seed %d", seed).isEqualTo(same);
            accepted += same ? 1 : 0;
        }
        assertThat(accepted).isBetween(100, 350);
    }

    /** Never empty, and now and then longer than a block. */
    private static String gap(SplittableRandom random) {
        return GAPS[random.nextInt(GAPS.length - 1)].repeat(
                random.nextInt(3_000) == 0 ? 2 * WhitespaceFastPath.BLOCK : 1);
    }

    @Test
    void agreesWithReadingWholeLines() {
        CompareRules fcmp = CompareRules.testlib("fcmp").orElseThrow();
        for (int seed = 0; seed < 10_000; seed++) {
            var random = new SplittableRandom(seed);
            String start = lineEnds(random);
            String[] texts = seed % 4 == 0
                    ? similarTexts(random, random.nextInt(3))
                    : new String[] {start + lineEnds(random), start + lineEnds(random)};
            String output = texts[0].replace("\r\n", "\n");
            String lines = texts[1].replace("\r\n", "\n").replaceAll("\n+\\z", "");
            boolean same = output.startsWith(lines)
                    && output.substring(lines.length()).matches(lines.isEmpty() ? "\\s*" : "(\n\\s*)?");

            assertThat(compareDripping(texts, fcmp, random).isEmpty())
                    .as("seed %d: %s", seed, Text.quote(String.join("|", texts)))
                    .isEqualTo(same);
        }
    }

    @Test
    void decidesTheBoundaryExactlyAtEverySize() {
        for (int seed = 0; seed < 3_000; seed++) {
            var random = new SplittableRandom(seed);
            BigDecimal answer = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-280, 340));
            BigDecimal error = BigDecimal.valueOf(random.nextInt(1, 1000), random.nextInt(18));
            BigDecimal reach = error.multiply(answer.abs());
            int past = random.nextInt(-1, 2);
            BigDecimal distance =
                    reach.add(reach.movePointLeft(random.nextInt(1, 25)).multiply(BigDecimal.valueOf(past)));
            BigDecimal output = random.nextBoolean() ? answer.add(distance) : answer.subtract(distance);
            CompareRules rules = CompareRules.kattis(List.of("float_relative_tolerance", error.toString()));

            assertThat(Comparing.judge(output.toString(), answer.toString(), rules)
                            .equals(Comparing.ACCEPTED))
                    .as("seed %d", seed)
                    .isEqualTo(past <= 0 || answer.signum() == 0);
        }
    }

    private static String lineEnds(SplittableRandom random) {
        var text = new StringBuilder();
        for (int left = random.nextInt(4); left > 0; left--) {
            text.append("a \r\r\n\n".charAt(random.nextInt(6)));
        }
        return text.toString();
    }

    private static Optional<Mismatch> compareDripping(String[] texts, CompareRules rules, SplittableRandom random) {
        int most = 1 + random.nextInt(8);
        return Comparing.compare(
                Drip.of(texts[0].getBytes(UTF_8), most, random),
                Drip.of(texts[1].getBytes(UTF_8), most, random),
                rules);
    }

    /** An output and an answer that differ in a place or two. */
    private static String[] similarTexts(SplittableRandom random, int words) {
        var output = new StringBuilder();
        var answer = new StringBuilder();
        for (int i = 0; i <= 2 * words; i++) {
            String[] choices = i % 2 == 0 ? GAPS : WORDS;
            int choice = random.nextInt(choices.length);
            int shift = random.nextInt(words + 2) == 0 ? random.nextInt(1, i % 2 == 0 ? GAPS.length : 4) : 0;
            output.append(choices[choice]);
            answer.append(choices[(choice + shift) % choices.length]);
        }
        return random.nextBoolean()
                ? new String[] {output.toString(), answer.toString()}
                : new String[] {answer.toString(), output.toString()};
    }

    private static void assertQuotes(Excerpt excerpt, String text, int seed) {
        String[] lines = text.split("\n", -1);
        for (int i = 0; i < excerpt.lines().size(); i++) {
            assertThat(lines[(int) excerpt.firstLine() - 1 + i])
                    .as("seed %d", seed)
                    .contains(excerpt.lines().get(i).replace("…", ""));
        }
        int length = excerpt.markedLine() == excerpt.lines().size()
                ? 0
                : excerpt.lines().get(excerpt.markedLine()).length();
        assertThat(excerpt.markTo()).as("seed %d", seed).isBetween(excerpt.markFrom(), length);
    }

    private static boolean twin(String output, String answer, CompareMode mode, boolean ignoreCase, boolean tolerant) {
        List<String> actual = pieces(output, mode);
        List<String> expected = pieces(answer, mode);
        return actual.size() == expected.size()
                && IntStream.range(0, actual.size())
                        .allMatch(i -> actual.get(i).equals(expected.get(i))
                                || (ignoreCase && actual.get(i).equalsIgnoreCase(expected.get(i)))
                                || (tolerant && isClose(actual.get(i), expected.get(i))));
    }

    private static List<String> pieces(String text, CompareMode mode) {
        String plain = switch (mode) {
            case SUBSTRING, REGEX -> throw new IllegalArgumentException(mode + " is not streamed");
            case EXACT -> text;
            case TOKENS, CONTAINS -> text.replaceAll("\\s+", " ").strip();
            case LINES ->
                text.replaceAll("[\\s&&[^\n]]+", " ")
                        .replaceAll(" ?\n ?", "\n")
                        .replaceAll("^ ", "")
                        .stripTrailing();
        };
        return PIECE.matcher(plain).results().map(match -> match.group()).toList();
    }

    private static boolean isClose(String output, String answer) {
        if (!isNumber(output) || !isNumber(answer)) {
            return false;
        }
        BigDecimal expected = new BigDecimal(answer);
        boolean integers =
                INTEGER.matcher(output).matches() && INTEGER.matcher(answer).matches();
        BigDecimal allowed =
                integers ? BigDecimal.ZERO : ERROR.multiply(expected.abs().max(BigDecimal.ONE));
        return new BigDecimal(output).subtract(expected).abs().compareTo(allowed) <= 0;
    }

    private static boolean isNumber(String token) {
        return NUMBER.matcher(token).matches() && Double.isFinite(Double.parseDouble(token));
    }
}
