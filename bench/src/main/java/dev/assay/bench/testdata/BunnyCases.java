package dev.assay.bench.testdata;

import static dev.assay.bench.inputs.BoardFamily.CHECKERBOARD;
import static dev.assay.bench.inputs.BoardFamily.CORRIDORS;
import static dev.assay.bench.inputs.BoardFamily.FLIPPED_15;
import static dev.assay.bench.inputs.BoardFamily.FLIPPED_5;
import static dev.assay.bench.inputs.BoardFamily.RANDOM;

import dev.assay.bench.inputs.BoardFamily;
import dev.assay.bench.inputs.BunnyInput;
import dev.assay.bench.reference.GrowingMatching;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The suite for Bunny and Eggy's game: boards up to 40 a side, and finished games that Eggy wins. */
final class BunnyCases {
    private static final int ATTEMPTS = 40;

    private final List<TestCase> cases = new ArrayList<>();

    private BunnyCases() {}

    static List<TestCase> all() {
        var suite = new BunnyCases();
        suite.addWritten();
        suite.addPlayed(1, 20, FLIPPED_5, FLIPPED_15);
        suite.addPlayed(20, 1, FLIPPED_15);
        suite.addPlayed(3, 4, CHECKERBOARD, FLIPPED_15);
        suite.addPlayed(4, 4, CHECKERBOARD, FLIPPED_15, RANDOM);
        suite.addPlayed(4, 5, CHECKERBOARD, FLIPPED_15, RANDOM);
        suite.addPlayed(3, 7, FLIPPED_5, FLIPPED_15);
        suite.addPlayed(2, 17, FLIPPED_5, FLIPPED_15);
        suite.addPlayed(2, 40, CHECKERBOARD, FLIPPED_5, FLIPPED_15, RANDOM);
        suite.addPlayed(40, 2, FLIPPED_5);
        suite.addPlayed(16, 16, BoardFamily.values());
        suite.addPlayed(39, 39, CHECKERBOARD, FLIPPED_5, CORRIDORS);
        suite.addPlayed(39, 40, CHECKERBOARD, FLIPPED_5, FLIPPED_15, CORRIDORS);
        suite.addPlayed(40, 40, BoardFamily.values());
        return suite.cases;
    }

    private void addWritten() {
        add("sample-1", BunnyInput.of("XO.OXO", 1, 2, 1, 1));
        add("sample-2", BunnyInput.of("XOX O.O XOX", 2, 3, 1, 3, 1, 2, 1, 1, 2, 1, 3, 1, 3, 2, 3, 3));
        add("sample-3", BunnyInput.of("OOXX OXXO OO.O XXXO", 3, 2, 2, 2, 1, 2, 1, 3));
        add("corner-smallest-row", BunnyInput.of(".OX", 1, 2, 1, 3));
        add("corner-smallest-column", BunnyInput.of("X O .", 2, 1, 1, 1));
        add("corner-smallest-mistake", BunnyInput.of("O.OX", 1, 3, 1, 4));
        add("corner-last-move-mistake", BunnyInput.of(".OXOX XOOOX", 1, 2, 1, 3, 1, 4, 1, 5));
        add("corner-rows-do-not-wrap", BunnyInput.of("XXO. OXOX", 1, 3, 1, 2));
        add("corner-longest-game", zigzag());
    }

    /** Visits all but one square of the largest board. */
    private static BunnyInput zigzag() {
        List<String> board = new ArrayList<>();
        List<Integer> gaps = new ArrayList<>();
        for (int row = 0; row < 40; row++) {
            board.add((row % 2 == 0 ? "XO" : "OX").repeat(20));
            for (int column = 0; column < 40; column++) {
                gaps.add(40 * row + (row % 2 == 0 ? column : 39 - column));
            }
        }
        board.set(39, "X" + board.get(39).substring(1));
        return new BunnyInput(board, gaps.subList(0, gaps.size() - 1));
    }

    /** Adds a game for each family, with a mistake in it if one of several attempts has any. */
    private void addPlayed(int rows, int columns, BoardFamily... families) {
        for (BoardFamily family : families) {
            String name = String.format(Locale.ROOT, "%02dx%02d-%s", rows, columns, family)
                    .toLowerCase(Locale.ROOT)
                    .replace('_', '-');
            Random random = TestCase.randomFor(name);
            BunnyInput game = BunnyInput.finishedGame(family, rows, columns, random);
            for (int i = 1;
                    game.rounds() == 0
                            || (i < ATTEMPTS && GrowingMatching.mistakes(game).isEmpty());
                    i++) {
                game = BunnyInput.finishedGame(family, rows, columns, random);
            }
            add(name, game);
        }
    }

    private void add(String name, BunnyInput game) {
        List<Integer> mistakes = GrowingMatching.mistakes(game);
        var expected = new StringBuilder(mistakes.size() + "\n");
        mistakes.forEach(mistake -> expected.append(mistake).append('\n'));
        cases.add(new TestCase(name, game.text(), expected.toString(), game.graph()));
    }
}
