package dev.assay.bench.inputs;

import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;

/** Kinds of board for Bunny and Eggy's game. Each is a checkerboard with some squares flipped to the other colour. */
public enum BoardFamily {
    CHECKERBOARD(0),
    FLIPPED_5(5),
    FLIPPED_15(15),
    /** The flipped squares are the walls of a {@link Maze}. */
    CORRIDORS(0),
    /** Breaks into tiny components, so its games are short and its matchings easy. */
    RANDOM(50);

    private final int percentFlipped;

    BoardFamily(int percentFlipped) {
        this.percentFlipped = percentFlipped;
    }

    /** The rows of a full board, with no empty square yet. */
    List<String> board(int rows, int columns, Random random) {
        BiPredicate<Integer, Integer> flipped = this == CORRIDORS
                ? new Maze(rows, columns, random)::isWall
                : (row, column) -> random.nextInt(100) < percentFlipped;
        char[][] board = new char[rows][columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                board[row][column] = ((row + column) % 2 == 0) ^ flipped.test(row, column) ? 'X' : 'O';
            }
        }
        return Picture.rows(board);
    }
}
