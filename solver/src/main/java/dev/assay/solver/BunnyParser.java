package dev.assay.solver;

import static dev.assay.solver.BunnyGame.BLACK;
import static dev.assay.solver.BunnyGame.WHITE;

import java.io.IOException;

/** Reads a {@link BunnyGame}, and replays it to check that every move is legal. */
final class BunnyParser {

    private static final int NO_GAP = 0;

    private final Tokens tokens;
    private final Grid grid;
    private final byte[] colours;
    private int gap = NO_GAP;

    private BunnyParser(Tokens tokens, Grid grid) {
        this.tokens = tokens;
        this.grid = grid;
        colours = new byte[grid.length()];
    }

    static BunnyGame parse(Tokens tokens) throws IOException {
        int rows = tokens.number("the number of rows", 1, Grid.MAX_SIDE);
        int columns = tokens.number("the number of columns", 1, Grid.MAX_SIDE);
        var parser = new BunnyParser(tokens, new Grid(rows, columns));
        parser.readBoard();
        return new BunnyGame(parser.grid, parser.colours, parser.readMoves());
    }

    private void readBoard() throws IOException {
        char[] text = new char[grid.columns()];
        for (int row = 0; row < grid.rows(); row++) {
            tokens.row(text, row, grid.rows());
            readRow(text, grid.cell(row, 0));
        }
        if (gap == NO_GAP) {
            throw tokens.error("the board has no empty square; mark one with \".\"");
        }
    }

    private void readRow(char[] text, int firstCell) {
        for (int column = 0; column < text.length; column++) {
            char c = text[column];
            // A branch on the colour could not be predicted. Of the three valid characters only "O" is odd.
            colours[firstCell + column] = (byte) (BLACK + (WHITE - BLACK) * (c & 1));
            if ((c - 'X') * (c - 'O') != 0) {
                if (c != '.') {
                    throw tokens.wrongCharacter(column, "\"X\", \"O\" or \".\"");
                }
                if (gap != NO_GAP) {
                    throw tokens.error("a second empty square at " + grid.describe(firstCell + column)
                            + "; the board must have only one, and the first is at " + grid.describe(gap));
                }
                gap = firstCell + column;
            }
        }
    }

    private int[] readMoves() throws IOException {
        // The gap never returns to a square, which bounds the length of a legal game.
        int rounds = tokens.number("the number of moves by each player", 0, (grid.rows() * grid.columns() - 1) / 2);
        int[] gaps = new int[2 * rounds + 1];
        gaps[0] = gap;
        byte[] board = colours.clone();
        for (int turn = 0; turn < 2 * rounds; turn++) {
            if (tokens.atEnd()) {
                throw tokens.error("the input ends after " + turn + " of " + 2 * rounds + " moves");
            }
            int row = tokens.number("a move's row", 1, grid.rows());
            int column = tokens.number("a move's column", 1, grid.columns());
            slide(board, turn, grid.cell(row - 1, column - 1));
            gaps[turn + 1] = gap;
        }
        tokens.expectEnd("the " + 2 * rounds + " moves that the input announces");
        return gaps;
    }

    private void slide(byte[] board, int turn, int piece) {
        int distance = Math.abs(piece - gap);
        if (distance != 1 && distance != grid.stride()) {
            throw illegal(turn, piece, "is not next to the empty square at " + grid.describe(gap));
        }
        if (board[piece] != (turn % 2 == 0 ? WHITE : BLACK)) {
            throw illegal(turn, piece, board[piece] == WHITE ? "holds a white piece" : "holds a black piece");
        }
        board[gap] = board[piece];
        gap = piece;
    }

    private InvalidInputException illegal(int turn, int piece, String reason) {
        return tokens.error((turn % 2 == 0 ? "Bunny" : "Eggy") + "'s move " + (turn / 2 + 1) + " is illegal: "
                + grid.describe(piece) + " " + reason);
    }
}
