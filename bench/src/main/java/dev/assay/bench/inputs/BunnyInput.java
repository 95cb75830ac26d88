package dev.assay.bench.inputs;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A game of Bunny and Eggy.
 *
 * @param board the rows, with a black piece standing in for the empty square
 * @param gaps where the empty square starts and where it is after each move, as vertices of {@link #graph()}
 */
public record BunnyInput(List<String> board, List<Integer> gaps) {
    /** The contest's limit on the moves by each player. */
    public static final int MAX_ROUNDS = 1000;

    private static final int STARTS_TRIED = 30;

    /** The longest game found from several starts, up to {@code rounds} moves each. It may be unfinished. */
    public static BunnyInput longGame(BoardFamily family, int side, int rounds, Random random) {
        return play(family.board(side, side, random), 2 * rounds, false, random);
    }

    /** Like {@link #longGame}, but Eggy has won at the end. If the board has no such game, there are no moves. */
    public static BunnyInput finishedGame(BoardFamily family, int rows, int columns, Random random) {
        return play(family.board(rows, columns, random), 2 * MAX_ROUNDS, true, random);
    }

    private static BunnyInput play(List<String> board, int maxMoves, boolean finished, Random random) {
        Graph graph = graphOf(board);
        String squares = String.join("", board);
        List<Integer> longest = List.of(0);
        for (int i = 0; i < STARTS_TRIED && longest.size() <= maxMoves; i++) {
            int start = squares.indexOf('X', random.nextInt(squares.length()));
            if (start >= 0) {
                List<Integer> walk =
                        new DepthFirstTree(graph, start, maxMoves, random).longestEvenWalk(graph, finished);
                longest = walk.size() > longest.size() ? walk : longest;
            }
        }
        return new BunnyInput(board, longest);
    }

    /** A game written out: rows separated by spaces, and each move's row and column, counting from 1. */
    public static BunnyInput of(String rows, int... moves) {
        List<String> board = List.of(rows.replace('.', 'X').split(" "));
        List<Integer> gaps = new ArrayList<>(List.of(rows.replace(" ", "").indexOf('.')));
        for (int i = 0; i < moves.length; i += 2) {
            gaps.add((moves[i] - 1) * board.get(0).length() + moves[i + 1] - 1);
        }
        return new BunnyInput(board, gaps);
    }

    /** The number of moves by each player. */
    public int rounds() {
        return gaps.size() / 2;
    }

    /** The squares, with neighbours linked where their colours differ. */
    public Graph graph() {
        return graphOf(board);
    }

    private static Graph graphOf(List<String> board) {
        char[][] squares = Picture.characters(board);
        return new Graph(
                squares.length,
                squares[0].length,
                (row, column, otherRow, otherColumn) -> squares[row][column] != squares[otherRow][otherColumn]);
    }

    /** The game in the contest's format. */
    public String text() {
        char[][] squares = Picture.characters(board);
        int columns = squares[0].length;
        squares[gaps.get(0) / columns][gaps.get(0) % columns] = '.';
        var text = new StringBuilder(squares.length + " " + columns + "\n");
        text.append(String.join("\n", Picture.rows(squares))).append('\n');
        text.append(rounds()).append('\n');
        for (int gap : gaps.subList(1, gaps.size())) {
            text.append(gap / columns + 1).append(' ').append(gap % columns + 1).append('\n');
        }
        return text.toString();
    }
}
