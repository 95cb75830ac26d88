package dev.assay.solver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParsingTest {
    private static final String GAME = "4 4\nOOXX\nOXXO\nOO.O\nXXXO\n2\n3 2\n2 2\n1 2\n1 3\n";
    private static final String LATTICE = "3\n*-*.*\n|.|.|\n*.*-*\n|...|\n*.*.*\n";

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void readsFilesAsPeopleSaveThem(String encoding) throws IOException {
        for (int variant = 0; variant < untidy(GAME).size(); variant++) {
            for (String mark : List.of("", "\uFEFF")) {
                byte[] game = (mark + untidy(GAME).get(variant)).getBytes(Charset.forName(encoding));
                byte[] lattice = (mark + untidy(LATTICE).get(variant)).getBytes(Charset.forName(encoding));

                assertThat(BunnyGame.parse(new ByteArrayInputStream(game)).mistakes())
                        .containsExactly(1, 2);
                assertThat(DotsAlgorithm.MATCHING.solve(Lattice.parse(new ByteArrayInputStream(lattice))))
                        .isEqualTo(3);
            }
        }
    }

    private static List<String> untidy(String text) {
        return List.of(
                text,
                text.strip(),
                text.replace("\n", "\r\n"),
                text.replace("\n", "\r"),
                text.replace("\n", " \t\n"),
                text.replace(' ', '\u00A0'),
                "\n" + text.replace("\n", "\n".repeat(3000)),
                text + "\u001A");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            '';                          1; ends before the number of rows
            2001 5;                      1; rows must be a whole number from 1 to 2000, but is "2001"
            5 99999999999999999999;      1; columns must be a whole number from 1 to 2000
            -1 5;                        1; but is "-1"
            2 3/XO.;                     2; ends after 1 of 2 rows
            2 3/XO./XO;                  3; row 2 of 2 must be 3 characters
            1 3/X O .;                   2; no spaces between them
            1 3/X0./0;                   2; character 2 must be "X", "O" or ".", but is "0"
            1 3/X\u041E./0;              2; but is "<U+041E>"
            2 3/XO.//.OX/0;              4; a second empty square at (2, 1)
            1 3/XOX/0;                   2; no empty square
            1 3/XO.;                     2; ends before the number of moves
            1 3/XO./2000000000;          3; from 0 to 1
            1 3/XO./1/1 2;               4; ends after 1 of 2 moves
            1 3/XO./1/1 2/1;             5; ends before a move's column
            1 3/XO./1/1 4;               4; column must be a whole number from 1 to 3
            1 3/XO./1/1 1;               4; Bunny's move 1 is illegal: (1, 1) is not next to the empty square at (1, 3)
            2 2/X./OX/1/2 1;             5; is not next to
            1 3/OX./1/1 2;               4; Bunny's move 1 is illegal: (1, 2) holds a black piece
            1 3/XO./1/1 2/1 3;           5; Eggy's move 1 is illegal: (1, 3) holds a white piece
            1 3/XO./1/1 2/1 1/1 2;       6; unexpected "1" after the 2 moves
            """)
    void namesTheLineAndCauseOfABadGame(String input, int line, String cause) {
        assertThatExceptionOfType(InvalidInputException.class)
                .isThrownBy(() -> BunnyGame.parse(input.replace("/", "\r\n")))
                .withMessageContainingAll("line " + line + ": ", cause)
                .matches(e -> e.line() == line);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1/*;               1; from 2 to 2000, but is "1"
            2001;              1; from 2 to 2000
            2/*.*/...;         3; ends after 2 of 3 rows
            2/*.*/..../*.*;    3; "...." has 4
            2/*|*/.../*.*;     2; character 2 must be "-" or "."
            2/*.*/..-/*.*;     3; character 3 must be "|" or "."
            2/*.*/.*./*.*;     3; character 2 must be "."
            2/*.*/.../*..;     4; character 3 must be "*"
            2/*-*/|.|/*-*;     4; the square above character 2 is closed
            2/*.*/.../*.*/2;   5; unexpected "2"
            """)
    void namesTheLineAndCauseOfABadLattice(String input, int line, String cause) {
        assertThatExceptionOfType(InvalidInputException.class)
                .isThrownBy(() -> Lattice.parse(input.replace('/', '\n')))
                .withMessageContainingAll("line " + line + ": ", cause);
    }

    @Test
    void refusesAnOverlongWordWithoutReadingItAll() {
        InputStream in = new ByteArrayInputStream("0".repeat(1_000_000).getBytes(UTF_8));

        assertThatExceptionOfType(InvalidInputException.class)
                .isThrownBy(() -> Lattice.parse(in))
                .withMessageEndingWith("\"00000000000000000000\"...");
        assertThat(in).isNotEmpty();
    }

    @Test
    void damagedInputIsSolvedOrRefusedButNeverCrashes() {
        var random = new Random(1);
        for (int round = 0; round < 4_000; round++) {
            boolean bunny = round % 2 == 0;
            byte[] bytes = (bunny ? GAME : LATTICE).getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? bytes[random.nextInt(bytes.length)] : (byte) random.nextInt();
            var in = new ByteArrayInputStream(bytes);

            Throwable thrown = catchThrowable(
                    bunny
                            ? () -> BunnyGame.parse(in).mistakes()
                            : () -> DotsAlgorithm.MATCHING.solve(Lattice.parse(in)));

            if (thrown != null) {
                assertThat(thrown).as("round %d", round).isInstanceOf(InvalidInputException.class);
            }
        }
    }
}
