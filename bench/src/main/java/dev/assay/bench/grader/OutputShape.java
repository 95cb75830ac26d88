package dev.assay.bench.grader;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.assay.grader.judge.compare.CompareRules;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import java.util.Random;

/** The ways in which a right output is related to its answer. */
public enum OutputShape {
    /** Numbers of 1 to 9 digits, byte for byte the same. */
    EQUAL,
    /** One digit a token, with two spaces against one: regular, so the easiest text for a word counter. */
    DIGITS,
    /** Tokens of 1 to 3 digits, with gaps chosen at random against single spaces. */
    SHORT_TOKENS,
    /** Tokens of 50 to 150 digits, with gaps chosen at random against single spaces. */
    LONG_TOKENS,
    /** A number of 1 to 9 digits on each line, with CRLF against LF. */
    CRLF,
    /** Numbers with nine decimals against the same rounded to six, at a tolerance of 1e-6. */
    DECIMALS,
    /** Digits without a gap. */
    ONE_TOKEN;

    private static final long SEED = 2011;
    private static final String[] GAPS = {" ", "  ", "\n", "\t", " \n", "\r\n"};

    /** Two texts that still match when each is repeated the same number of times. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Texts(byte[] output, byte[] answer) {}

    /** The same texts on every call, with an answer of at least {@code size} bytes. */
    Texts texts(int size) {
        var random = new Random(SEED);
        var output = new StringBuilder();
        var answer = new StringBuilder();
        while (answer.length() < size) {
            String[] pair = next(random);
            output.append(pair[0]);
            answer.append(pair[1]);
        }
        return new Texts(output.toString().getBytes(US_ASCII), answer.toString().getBytes(US_ASCII));
    }

    CompareRules rules() {
        return CompareRules.of(this == DECIMALS ? Settings.NONE.with(Setting.FLOAT_TOLERANCE, 1e-6) : Settings.NONE);
    }

    /** A token and what follows it, in the output and in the answer. */
    private String[] next(Random random) {
        return switch (this) {
            case EQUAL -> pair(digits(random, 1, 9), "\n", "\n");
            case DIGITS -> pair(digits(random, 1, 1), "  ", " ");
            case SHORT_TOKENS -> pair(digits(random, 1, 3), GAPS[random.nextInt(GAPS.length)], " ");
            case LONG_TOKENS -> pair(digits(random, 50, 150), GAPS[random.nextInt(GAPS.length)], " ");
            case CRLF -> pair(digits(random, 1, 9), "\r\n", "\n");
            case DECIMALS -> {
                String start = digits(random, 1, 4) + "." + digits(random, 5, 5);
                int last = random.nextInt(8500);
                yield pair(start, Integer.toString(10_000 + last).substring(1) + "\n", (last + 500) / 1000 + "\n");
            }
            case ONE_TOKEN -> pair(digits(random, 9, 9), "", "");
        };
    }

    private static String[] pair(String start, String outputEnd, String answerEnd) {
        return new String[] {start + outputEnd, start + answerEnd};
    }

    private static String digits(Random random, int least, int most) {
        var digits = new StringBuilder();
        for (int left = random.nextInt(least, most + 1); left > 0; left--) {
            digits.append(random.nextInt(10));
        }
        return digits.toString();
    }
}
