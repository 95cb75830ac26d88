package dev.assay.solver;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Finds the size of a maximum matching as the rank of a matrix, without building a matching.
 *
 * <p>The matrix has a row for each even square, a column for each odd one, and a random entry modulo a prime wherever
 * the two are linked. A minor is a polynomial in those entries, with one term for each perfect matching of its squares.
 * So the rank never exceeds the size M of a maximum matching, and falls short only if the entries are a root of a
 * polynomial of degree M: with probability at most M / (2^61 - 2), by the Schwartz-Zippel lemma.
 *
 * <p>Invariant: the basis spans the combinations of earlier rows that are zero in all columns behind the frontier. It
 * is in echelon form, and only such combinations can cancel a later row. For a lattice of side N there are about N
 * columns in reach, so a row takes O(N^2) time. The sweep goes by diagonals, most of which are shorter than a
 * side; that halves the work of going row by row.
 */
final class FrontierDp {
    /** The most columns from a square's upper neighbour to its lower one, inclusive. */
    private final int band;

    /** At {@code p % band}, the basis row that starts in column p: its entries from p on, scaled to start with -1. */
    private final long[][] basis;

    /** How many entries each basis row has; 0 where none starts. */
    private final int[] lengths;

    /** The row being reduced, from the frontier's first column on. All zero between rows. */
    private final long[] row;

    /** The first column that a later row can reach. */
    private int frontier;

    private final SplittableRandom random = new SplittableRandom();

    private FrontierDp(int band) {
        this.band = band;
        basis = new long[band][band];
        lengths = new int[band];
        row = new long[band];
    }

    /** The grid must be square. Diagonal d holds the squares whose row and column add up to d. */
    static int rank(Grid grid, byte[] links) {
        int side = grid.rows();
        var dp = new FrontierDp(side + 3);
        int rank = 0;
        // Odd squares are numbered down each diagonal in turn. This is the first on the previous diagonal.
        int previous = 1;
        for (int diagonal = 0; diagonal < 2 * side - 1; diagonal += 2) {
            int previousTop = topRow(diagonal - 1, side);
            int previousLength = Math.min(diagonal, side) - previousTop;
            int right = previousLength + 1 + previousTop - topRow(diagonal + 1, side);
            for (int y = topRow(diagonal, side); y <= Math.min(diagonal, side - 1); y++) {
                dp.advanceTo(previous + y - 1 - previousTop);
                if (dp.addRow(links[grid.cell(y, diagonal - y)], right)) {
                    rank++;
                }
            }
            previous += previousLength;
        }
        return rank;
    }

    private static int topRow(int diagonal, int side) {
        return Math.max(0, diagonal - side + 1);
    }

    /** Drops the basis rows that start before this column. */
    private void advanceTo(int column) {
        for (; frontier < column; frontier++) {
            lengths[frontier % band] = 0;
        }
    }

    /**
     * Adds the row of a square whose upper neighbour is at the frontier, and whose right one is {@code right} columns
     * further on. Tells whether it was independent of the rows before it.
     */
    private boolean addRow(int links, int right) {
        int firstSlot = frontier % band;
        int end = 0;
        end = weigh(links & Grid.UP, 0, end);
        end = weigh(links & Grid.LEFT, 1, end);
        end = weigh(links & Grid.RIGHT, right, end);
        end = weigh(links & Grid.DOWN, right + 1, end);
        for (int column = 0; column < end; column++) {
            if (Mersenne61.isZero(row[column])) {
                continue;
            }
            int slot = firstSlot + column < band ? firstSlot + column : firstSlot + column - band;
            if (lengths[slot] == 0) {
                store(slot, column, end);
                Arrays.fill(row, 0);
                return true;
            }
            eliminate(basis[slot], lengths[slot], column);
            end = Math.max(end, column + lengths[slot]);
        }
        Arrays.fill(row, 0);
        return false;
    }

    /** Puts a random entry in the column if there is a link, and returns where the row now ends. */
    private int weigh(int link, int column, int end) {
        if (link == 0) {
            return end;
        }
        row[column] = random.nextLong(1, Mersenne61.PRIME);
        return column + 1;
    }

    private void eliminate(long[] pivotRow, int length, int column) {
        long factor = row[column];
        for (int i = 1; i < length; i++) {
            row[column + i] = Mersenne61.multiplyAdd(factor, pivotRow[i], row[column + i]);
        }
    }

    private void store(int slot, int column, int end) {
        long scale = Mersenne61.negatedInverse(row[column]);
        for (int i = column; i < end; i++) {
            basis[slot][i - column] = Mersenne61.multiply(scale, row[i]);
        }
        lengths[slot] = end - column;
    }
}
