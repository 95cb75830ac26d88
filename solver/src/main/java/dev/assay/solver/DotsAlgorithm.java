package dev.assay.solver;

/**
 * The ways to solve Dots and Boxes.
 *
 * <p>Every square must keep a side undrawn, and an undrawn inner segment can serve two squares. So with S squares, F
 * undrawn segments and a maximum matching of M pairs of squares across undrawn segments, F - (S - M) segments can still
 * be drawn. The algorithms find M in unrelated ways, so each checks the other.
 */
public enum DotsAlgorithm {
    /** Builds a maximum matching. Exact, and the faster by far. */
    MATCHING(Grid.MAX_SIDE),

    /**
     * Sweeps the lattice with a dynamic program whose state is a linear subspace, in O(N<sup>4</sup>) time and
     * O(N<sup>2</sup>) space. It draws fresh random numbers on every call. Its answer is never too high, and is too low
     * with probability under N<sup>2</sup> / 2<sup>62</sup>, whatever the lattice.
     */
    FRONTIER(500);

    private final int maxSize;

    DotsAlgorithm(int maxSize) {
        this.maxSize = maxSize;
    }

    /**
     * Gives the limit that keeps this algorithm from running for minutes.
     *
     * @return the largest {@link Lattice#size()} that it accepts
     */
    public int maxSize() {
        return maxSize;
    }

    /**
     * Counts the moves by which a square is sure to have been closed.
     *
     * @param lattice the position
     * @return one more than the most segments that can be added without closing a square
     * @throws IllegalArgumentException if the lattice is larger than {@link #maxSize()}
     */
    public int solve(Lattice lattice) {
        if (lattice.size() > maxSize) {
            throw new IllegalArgumentException("this algorithm takes up to " + maxSize
                    + " dots on a side, but the lattice has " + lattice.size() + "; use the matching algorithm");
        }
        Grid squares = lattice.squares();
        int pairs = this == MATCHING
                ? new GridMatching(squares, lattice.openings()).size()
                : FrontierDp.rank(squares, lattice.openings());
        return lattice.undrawnSegments() - (squares.rows() * squares.columns() - pairs) + 1;
    }
}
