package dev.assay.solver;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A board of Bunny and Eggy's game (NOI 2011) and the moves played on it.
 *
 * <p>Bunny slides a white piece into the one empty square, Eggy a black one, and whoever cannot move loses. Count the
 * empty square as black, and link neighbours of different colours. The gap then walks along links and never returns to
 * a square. In such a game the player to move wins exactly when the gap's square is in every maximum matching of the
 * squares not yet left behind.
 */
public final class BunnyGame {
    // A colour fills one half of a byte, and the margin's is 0. Each half has room for the four link bits.
    static final byte BLACK = 0x0F;
    static final byte WHITE = (byte) 0xF0;

    private static final int BOTH_HALVES = 0x11;

    private final Grid grid;
    private final byte[] colours;

    /** Where the gap starts, and where it is after each move. */
    private final int[] gaps;

    BunnyGame(Grid grid, byte[] colours, int[] gaps) {
        this.grid = grid;
        this.colours = colours;
        this.gaps = gaps;
    }

    /**
     * Reads a game in the contest's format: {@code n m}, n rows of {@code X}, {@code O} and one {@code .}, then {@code
     * k} and 2k moves {@code row column}. The board may be up to 2000 a side, and the game may be unfinished.
     *
     * @param in UTF-8, UTF-16 or UTF-32 text; read to its end and left open
     * @return the game
     * @throws InvalidInputException if the text is malformed, the board too large or a move illegal
     * @throws IOException if the stream fails
     */
    public static BunnyGame parse(InputStream in) throws IOException {
        return BunnyParser.parse(Tokens.decoding(in));
    }

    /**
     * Reads a game from a string, as {@link #parse(InputStream)} does from a stream.
     *
     * @param text the whole input
     * @return the game
     * @throws InvalidInputException if the text is malformed, the board too large or a move illegal
     */
    public static BunnyGame parse(String text) {
        try {
            return BunnyParser.parse(new Tokens(new StringReader(text)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Finds the moves before which Bunny could force a win, and after which Eggy can. This takes one maximum matching
     * and at most one search of the board a move.
     *
     * @return their numbers among Bunny's own moves, counting from 1, ascending; unmodifiable
     */
    public List<Integer> mistakes() {
        var matching = new ShrinkingMatching(grid, links());
        List<Integer> mistakes = new ArrayList<>();
        for (int round = 0; round < gaps.length / 2; round++) {
            boolean bunnyCouldWin = matching.remove(gaps[2 * round]);
            boolean eggyCanWin = matching.remove(gaps[2 * round + 1]);
            if (bunnyCouldWin && eggyCanWin) {
                mistakes.add(round + 1);
            }
        }
        return List.copyOf(mistakes);
    }

    /**
     * Computes a maximum matching of the board before the first move.
     *
     * @return the most disjoint pairs of neighbouring squares that differ in colour, the empty square counting as black
     */
    public int matchingSize() {
        return new GridMatching(grid, links()).size();
    }

    /** Links neighbours of different colours, without a branch that random boards would mispredict. */
    private byte[] links() {
        int stride = grid.stride();
        byte[] links = new byte[colours.length];
        for (int row = 0; row < grid.rows(); row++) {
            int end = grid.cell(row, grid.columns());
            for (int cell = grid.cell(row, 0); cell < end; cell++) {
                int around = (colours[cell - 1] & (Grid.LEFT * BOTH_HALVES))
                        | (colours[cell + 1] & (Grid.RIGHT * BOTH_HALVES))
                        | (colours[cell - stride] & (Grid.UP * BOTH_HALVES))
                        | (colours[cell + stride] & (Grid.DOWN * BOTH_HALVES));
                int opposite = around & ~colours[cell];
                links[cell] = (byte) ((opposite | (opposite >> 4)) & 0x0F);
            }
        }
        return links;
    }
}
