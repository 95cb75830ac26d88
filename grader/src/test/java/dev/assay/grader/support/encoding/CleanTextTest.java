package dev.assay.grader.support.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.support.Drip;
import dev.assay.grader.support.encoding.CleanText.Oddity;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CleanTextTest {
    private static final String[] PIECES = {"a", "7", " ", "\t", "\n", "\n", "\r", "\r\n", "\032", "é", "€", "😀", "\0"
    };

    @Test
    void namesEachOddityAlone() throws IOException {
        assertThat(oddities("")).isEmpty();
        assertThat(oddities("1 2\n\n3\n")).isEmpty();
        assertThat(oddities("1\r\n")).containsExactly(Oddity.CRLF);
        assertThat(oddities("\357\273\2771\n")).containsExactly(Oddity.BOM);
        assertThat(oddities("\377\3761\0\n\0")).containsExactly(Oddity.UTF_16);
        assertThat(oddities("1\n\032")).containsExactly(Oddity.CTRL_Z);
        assertThat(oddities("1 \n2\n")).containsExactly(Oddity.TRAILING_SPACE);
        assertThat(oddities("1\n\n")).containsExactly(Oddity.TRAILING_BLANK_LINES);
        assertThat(oddities("1")).containsExactly(Oddity.NO_FINAL_NEWLINE);
        assertThat(oddities("caf\351\n")).containsExactly(Oddity.NOT_UTF_8);
    }

    @Test
    void findsACharacterThatTheEndCutsShort() throws IOException {
        assertThat(oddities("\342\202")).contains(Oddity.NOT_UTF_8);
    }

    @Test
    void normalizesTheFirstFour() {
        assertThat(Oddity.values())
                .filteredOn(Oddity::isNormalized)
                .containsExactly(Oddity.CRLF, Oddity.BOM, Oddity.UTF_16, Oddity.CTRL_Z);
    }

    @Test
    void leavesOtherBytesAlone() throws IOException {
        byte[] bytes = "\377a\rb\032\0 \n\351\r".getBytes(ISO_8859_1);
        try (InputStream in = CleanText.open(ByteSource.of(bytes))) {
            assertThat(in.read()).isEqualTo(0xFF);
            assertThat(in.readAllBytes()).isEqualTo(Arrays.copyOfRange(bytes, 1, bytes.length));
            assertThat(in.read()).isEqualTo(-1);
        }
    }

    @Test
    void agreesWithCleaningTheWholeString() throws IOException {
        for (int seed = 0; seed < 3_000; seed++) {
            var random = new SplittableRandom(seed);
            boolean large = seed % 200 == 0;
            var pieces = new StringBuilder();
            for (int count = large ? 30_000 : random.nextInt(8); count > 0; count--) {
                pieces.append(PIECES[random.nextInt(PIECES.length)]);
            }
            String text = pieces.toString();
            Encoding encoding = Encoding.values()[random.nextInt(4)];
            byte[] saved = (encoding == Encoding.PLAIN ? text : "\ufeff" + text).getBytes(encoding.charset());
            ByteSource source = large ? ByteSource.of(saved) : Drip.of(saved, 3, random);
            String clean = text.replace("\r\n", "\n").replaceAll("\032\\z", "");

            try (InputStream in = CleanText.open(source)) {
                assertThat(in.readAllBytes()).as("seed %d", seed).isEqualTo(clean.getBytes(UTF_8));
            }
            assertThat(CleanText.oddities(source)).as("seed %d", seed).isEqualTo(naiveOddities(text, clean, encoding));
        }
    }

    private static Set<Oddity> naiveOddities(String text, String clean, Encoding encoding) {
        Set<Oddity> found = EnumSet.noneOf(Oddity.class);
        Map.of(
                        Oddity.CRLF, text.contains("\r\n"),
                        Oddity.BOM, encoding == Encoding.UTF_8_BOM,
                        Oddity.UTF_16, encoding.markLength() == 2,
                        Oddity.CTRL_Z, text.endsWith("\032"),
                        Oddity.TRAILING_SPACE,
                                Pattern.compile("[ \t](\n|\\z)").matcher(clean).find(),
                        Oddity.TRAILING_BLANK_LINES,
                                Pattern.compile("\n[ \t\n]+\\z").matcher(clean).find(),
                        Oddity.NO_FINAL_NEWLINE, !clean.isEmpty() && !clean.endsWith("\n"))
                .forEach((oddity, present) -> {
                    if (present) {
                        found.add(oddity);
                    }
                });
        return found;
    }

    private static Set<Oddity> oddities(String bytes) throws IOException {
        return CleanText.oddities(ByteSource.of(bytes.getBytes(ISO_8859_1)));
    }
}
