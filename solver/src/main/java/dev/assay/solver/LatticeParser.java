package dev.assay.solver;

import java.io.IOException;

/** Reads a {@link Lattice}, holding three rows of text at a time. */
final class LatticeParser {
    private final Tokens tokens;
    private final Grid squares;
    private final byte[] openings;
    private int undrawn;

    private LatticeParser(Tokens tokens, int size) {
        this.tokens = tokens;
        squares = new Grid(size - 1, size - 1);
        openings = new byte[squares.length()];
    }

    static Lattice parse(Tokens tokens) throws IOException {
        return new LatticeParser(tokens, tokens.number("the number of dots on a side", 2, Grid.MAX_SIDE)).read();
    }

    private Lattice read() throws IOException {
        int width = 2 * squares.rows() + 1;
        char[] above = new char[width];
        char[] beside = new char[width];
        char[] below = new char[width];
        readRow(above, 0);
        for (int row = 0; row < squares.rows(); row++) {
            readRow(beside, 2 * row + 1);
            readRow(below, 2 * row + 2);
            addSquares(row, above, beside, below);
            System.arraycopy(below, 0, above, 0, width);
        }
        tokens.expectEnd("the " + width + " rows of the lattice");
        return new Lattice(squares, openings, undrawn);
    }

    private void readRow(char[] text, int index) throws IOException {
        tokens.row(text, index, text.length);
        boolean hasDots = index % 2 == 0;
        char fixed = hasDots ? '*' : '.';
        for (int column = hasDots ? 0 : 1; column < text.length; column += 2) {
            if (text[column] != fixed) {
                throw tokens.wrongCharacter(column, "\"" + fixed + "\"");
            }
        }
        char segment = hasDots ? '-' : '|';
        for (int column = hasDots ? 1 : 0; column < text.length; column += 2) {
            // One test for both valid characters, since a branch on which it is could not be predicted.
            if ((text[column] - segment) * (text[column] - '.') != 0) {
                throw tokens.wrongCharacter(column, "\"" + segment + "\" or \".\"");
            }
            undrawn += isUndrawn(text[column]);
        }
    }

    private void addSquares(int row, char[] above, char[] beside, char[] below) {
        int last = squares.rows() - 1;
        int first = squares.cell(row, 0);
        int border = (row == 0 ? Grid.UP : 0) | (row == last ? Grid.DOWN : 0);
        for (int column = 0; column <= last; column++) {
            int open = isUndrawn(beside[2 * column]) * Grid.LEFT
                    | isUndrawn(beside[2 * column + 2]) * Grid.RIGHT
                    | isUndrawn(above[2 * column + 1]) * Grid.UP
                    | isUndrawn(below[2 * column + 1]) * Grid.DOWN;
            if (open == 0) {
                throw tokens.error("the square above character " + (2 * column + 2)
                        + " is closed; every square must have an undrawn side");
            }
            openings[first + column] = (byte) (open & ~border);
        }
        openings[first] &= ~Grid.LEFT;
        openings[first + last] &= ~Grid.RIGHT;
    }

    /** 1 for "." and 0 for "-" or "|", which lack its second bit. */
    private static int isUndrawn(char segment) {
        return (segment >> 1) & 1;
    }
}
