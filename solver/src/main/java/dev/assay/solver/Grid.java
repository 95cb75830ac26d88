package dev.assay.solver;

/**
 * Numbers the cells of a rectangle for flat arrays. A margin surrounds it, so every cell has four neighbours in the
 * array. The stride is odd, so neighbours differ in parity: even and odd numbers are the two sides of a bipartite graph.
 */
record Grid(int rows, int columns) {
    /** The most rows or columns that an input may have. */
    static final int MAX_SIDE = 2000;

    // A cell's links are a set of these bits.
    static final int LEFT = 1;
    static final int RIGHT = 2;
    static final int UP = 4;
    static final int DOWN = 8;

    /** The distance from a cell to the one below it. */
    int stride() {
        return (columns + 1) | 1;
    }

    /** At index i, the distance to the neighbour whose link is bit i. */
    int[] steps() {
        return new int[] {-1, 1, -stride(), stride()};
    }

    /** The length of an array with a place for every cell and the margin. */
    int length() {
        return (rows + 2) * stride();
    }

    /** The number of a cell, whose row and column count from 0. */
    int cell(int row, int column) {
        return (row + 1) * stride() + column;
    }

    /** The cell's row and column as inputs write them, counting from 1. */
    String describe(int cell) {
        return "(" + cell / stride() + ", " + (cell % stride() + 1) + ")";
    }
}
