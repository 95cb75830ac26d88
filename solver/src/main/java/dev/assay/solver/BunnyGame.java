package dev.assay.solver;

import static dev.assay.solver.BunnyParser.BLACK;
import static dev.assay.solver.BunnyParser.WHITE;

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

    private byte[] links() {
        int stride = grid.stride();
        byte[] links = new byte[colours.length];
        for (int cell = stride; cell < colours.length - stride; cell++) {
            int colour = colours[cell];
            links[cell] = (byte) (opposite(colour, colours[cell - 1]) * Grid.LEFT
                    | opposite(colour, colours[cell + 1]) * Grid.RIGHT
                    | opposite(colour, colours[cell - stride]) * Grid.UP
                    | opposite(colour, colours[cell + stride]) * Grid.DOWN);
        }
        return links;
    }

    /** 1 for a black and a white square, else 0, without a branch that random boards would mispredict. */
    private static int opposite(int first, int second) {
        return ((first | second) + 1) / (BLACK + WHITE + 1);
    }
}
