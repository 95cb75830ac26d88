package dev.assay.bench.inputs;

import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;

/**
 * A position of Dots and Boxes.
 *
 * @param picture its 2N - 1 rows
 */
public record DotsInput(List<String> picture) {
    /** Draws the wanted segments, given by row and column in the picture, except those that would close a square. */
    public static DotsInput drawn(int n, BiPredicate<Integer, Integer> wanted) {
        char[][] picture = new char[2 * n - 1][];
        for (int y = 0; y < picture.length; y++) {
            picture[y] = (y % 2 == 0 ? "*." : "..")
                    .repeat(n)
                    .substring(0, picture.length)
                    .toCharArray();
        }
        for (int y = 0; y < picture.length; y++) {
            for (int x = 1 - y % 2; x < picture.length; x += 2) {
                int dy = 1 - y % 2;
                int dx = y % 2;
                if (wanted.test(y, x)
                        && hasSideToSpare(picture, y - dy, x - dx)
                        && hasSideToSpare(picture, y + dy, x + dx)) {
                    picture[y][x] = y % 2 == 0 ? '-' : '|';
                }
            }
        }
        return new DotsInput(Picture.rows(picture));
    }

    /** Segments fence in the corridors of a {@link Maze}. */
    public static DotsInput corridors(int n, Random random) {
        var maze = new Maze(n, n, random);
        return drawn(n, (y, x) -> maze.isWall((y - 1) / 2, (x - 1) / 2) != maze.isWall(y / 2, x / 2));
    }

    private static boolean hasSideToSpare(char[][] picture, int y, int x) {
        if (Math.min(y, x) < 0 || Math.max(y, x) >= picture.length) {
            return true;
        }
        String sides = "" + picture[y - 1][x] + picture[y + 1][x] + picture[y][x - 1] + picture[y][x + 1];
        return sides.indexOf('.') != sides.lastIndexOf('.');
    }

    /** The squares, with neighbours linked where the segment between them is undrawn. */
    public Graph graph() {
        int side = picture.size() / 2;
        return new Graph(
                side,
                side,
                (row, column, otherRow, otherColumn) ->
                        picture.get(row + otherRow + 1).charAt(column + otherColumn + 1) == '.');
    }

    /** The problem's answer, given the size of a maximum matching of {@link #graph()}. */
    public int answer(int matchingSize) {
        int n = picture.size() / 2 + 1;
        long drawn = text().chars().filter(c -> c == '-' || c == '|').count();
        int keptUndrawn = (n - 1) * (n - 1) - matchingSize;
        return 2 * n * (n - 1) - (int) drawn - keptUndrawn + 1;
    }

    /** The position in the contest's format. */
    public String text() {
        return (picture.size() / 2 + 1) + "\n" + String.join("\n", picture) + "\n";
    }
}
