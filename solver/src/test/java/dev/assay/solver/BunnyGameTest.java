package dev.assay.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BunnyGameTest {
    @ParameterizedTest
    @CsvSource({
        "1 6/XO.OXO/1/1 2/1 1, [1]",
        "3 3/XOX/O.O/XOX/4/2 3/1 3/1 2/1 1/2 1/3 1/3 2/3 3, []",
        "4 4/OOXX/OXXO/OO.O/XXXO/2/3 2/2 2/1 2/1 3, '[1, 2]'",
        "1 1/./0, []"
    })
    void answersKnownGames(String input, String mistakes) {
        assertThat(BunnyGame.parse(input.replace('/', '\n')).mistakes()).hasToString(mistakes);
    }

    @Test
    void countsTheEmptySquareAsBlackInTheMatching() {
        assertThat(BunnyGame.parse("1 4\nXO.O\n0").matchingSize()).isEqualTo(2);
        assertThat(BunnyGame.parse("1 4\nXO.X\n0").matchingSize()).isEqualTo(1);
    }

    @Test
    void agreesWithExhaustiveSearchOnFinishedAndUnfinishedGames() {
        int mistakesSeen = 0;
        for (int seed = 0; seed < 4_000; seed++) {
            var random = new Random(seed);
            var board = new SlidingBoard(1 + random.nextInt(5), 1 + random.nextInt(5), random);
            String picture = board.toString();
            List<String> moves = new ArrayList<>();
            List<Boolean> moverWon = new ArrayList<>();
            for (char piece = 'O'; !board.movable(piece).isEmpty(); piece = other(piece)) {
                moverWon.add(board.wins(piece));
                List<Integer> choices = board.movable(piece);
                int square = choices.get(random.nextInt(choices.size()));
                board.slide(square);
                moves.add((square / board.columns + 1) + " " + (square % board.columns + 1));
            }
            int rounds = Math.max(0, moves.size() / 2 - random.nextInt(2));
            List<Integer> expected = new ArrayList<>();
            for (int round = 0; round < rounds; round++) {
                if (moverWon.get(2 * round) && moverWon.get(2 * round + 1)) {
                    expected.add(round + 1);
                }
            }
            String input = picture + rounds + "\n" + String.join("\n", moves.subList(0, 2 * rounds));

            assertThat(BunnyGame.parse(input).mistakes()).as("seed %d", seed).isEqualTo(expected);
            mistakesSeen += expected.size();
        }
        assertThat(mistakesSeen).isGreaterThan(200);
    }

    private static char other(char piece) {
        return piece == 'O' ? 'X' : 'O';
    }

    /** The game by its rules alone, with no graph theory. */
    private static final class SlidingBoard {
        private final int columns;
        private final char[] squares;
        private int gap;

        SlidingBoard(int rows, int columns, Random random) {
            this.columns = columns;
            squares = new char[rows * columns];
            gap = random.nextInt(squares.length);
            int percentFlipped = random.nextInt(40);
            for (int square = 0; square < squares.length; square++) {
                squares[square] = distanceToGap(square) % 2 == 1 ^ random.nextInt(100) < percentFlipped ? 'O' : 'X';
            }
            squares[gap] = '.';
        }

        private int distanceToGap(int square) {
            return Math.abs(square / columns - gap / columns) + Math.abs(square % columns - gap % columns);
        }

        List<Integer> movable(char piece) {
            List<Integer> movable = new ArrayList<>();
            for (int square = 0; square < squares.length; square++) {
                if (squares[square] == piece && distanceToGap(square) == 1) {
                    movable.add(square);
                }
            }
            return movable;
        }

        void slide(int square) {
            squares[gap] = squares[square];
            squares[square] = '.';
            gap = square;
        }

        boolean wins(char piece) {
            int home = gap;
            for (int square : movable(piece)) {
                slide(square);
                boolean replyWins = wins(other(piece));
                slide(home);
                if (!replyWins) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public String toString() {
            var text = new StringBuilder(squares.length / columns + " " + columns + "\n");
            for (int start = 0; start < squares.length; start += columns) {
                text.append(squares, start, columns).append('\n');
            }
            return text.toString();
        }
    }
}
