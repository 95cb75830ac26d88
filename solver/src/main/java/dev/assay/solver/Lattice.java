package dev.assay.solver;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;

/**
 * A position of Dots and Boxes (ICPC North America Qualifier 2016): a square lattice of dots in which some segments are
 * drawn and no unit square is closed. A {@link DotsAlgorithm} solves it.
 */
public final class Lattice {
    private final Grid squares;
    private final byte[] openings;
    private final int undrawnSegments;

    Lattice(Grid squares, byte[] openings, int undrawnSegments) {
        this.squares = squares;
        this.openings = openings;
        this.undrawnSegments = undrawnSegments;
    }

    /**
     * Reads a lattice in the contest's format: N, from 2 to 2000, then 2N - 1 rows of 2N - 1 characters. Dots are
     * {@code *}, drawn segments {@code -} and {@code |}, and all else is {@code .}.
     *
     * @param in UTF-8, UTF-16 or UTF-32 text; read to its end and left open
     * @return the lattice
     * @throws InvalidInputException if the text is malformed, the lattice too large or a square closed
     * @throws IOException if the stream fails
     */
    public static Lattice parse(InputStream in) throws IOException {
        return LatticeParser.parse(Tokens.decoding(in));
    }

    /**
     * Reads a lattice from a string, as {@link #parse(InputStream)} does from a stream.
     *
     * @param text the whole input
     * @return the lattice
     * @throws InvalidInputException if the text is malformed, the lattice too large or a square closed
     */
    public static Lattice parse(String text) {
        try {
            return LatticeParser.parse(new Tokens(new StringReader(text)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Gives the lattice's size.
     *
     * @return N, the number of dots on a side
     */
    public int size() {
        return squares.rows() + 1;
    }

    Grid squares() {
        return squares;
    }

    /** Each square's {@link Grid} links: its undrawn sides that another square shares. Callers only read it. */
    byte[] openings() {
        return openings;
    }

    int undrawnSegments() {
        return undrawnSegments;
    }
}
